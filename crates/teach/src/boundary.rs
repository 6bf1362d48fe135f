//! Values at the edges of what a field takes, for the columns of a data row that were typed into it.

use rowcall_core::{Case, Language, Limits, Node, Say, Trace, Trait, say};

/// Longer text is not worth a row of its own in a table.
const LONGEST_TEXT: u32 = 2000;

#[derive(Debug, PartialEq)]
pub struct Boundary {
    pub column: String,
    pub value: String,
    edge: Edge,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Edge {
    Empty,
    Longest(u32),
    TooLong(u32),
    Shortest(u32),
    TooShort(u32),
    Least,
    BelowLeast,
    Most,
    AboveMost,
    Zero,
    Negative,
    Signs,
}

pub fn boundaries(case: &Case, trace: &Trace) -> Vec<Boundary> {
    let touches: Vec<_> = trace.records().flat_map(|record| &record.touches).collect();
    let of_column = |(column, value): (&String, &String)| {
        let touch = touches.iter().find(|touch| touch.entered.as_ref() == Some(value) && !value.is_empty())?;
        let field = trace.screens[touch.screen].nodes.iter().find(|node| node.id == touch.node)?;
        let is_typed = matches!(field.tag.as_str(), "input" | "textarea") && !field.is(Trait::Masked);
        let column = column.clone();
        is_typed.then(|| {
            edges(field, value).into_iter().map(move |(edge, value)| Boundary { column: column.clone(), value, edge })
        })
    };
    case.values.iter().filter_map(of_column).flatten().collect()
}

fn edges(field: &Node, sample: &str) -> Vec<(Edge, String)> {
    let Limits { min_length, max_length, min, max } = field.limits.as_deref().cloned().unwrap_or_default();
    let of_length = |length: u32| {
        sample.chars().filter(|letter| !letter.is_whitespace()).cycle().take(length as usize).collect::<String>()
    };
    let mut edges = vec![(Edge::Empty, String::new())];
    if let Some(most) = max_length.filter(|most| (1..LONGEST_TEXT).contains(most)) {
        edges.extend([(Edge::Longest(most), of_length(most)), (Edge::TooLong(most), of_length(most + 1))]);
    }
    if let Some(least) = min_length.filter(|least| (2..LONGEST_TEXT).contains(least)) {
        edges.extend([(Edge::Shortest(least), of_length(least)), (Edge::TooShort(least), of_length(least - 1))]);
    }
    // A number with a leading zero is a code.
    if field.input_type == "number" || sample.parse::<f64>().is_ok() && !sample.starts_with('0') {
        let lower = min.map_or([(Edge::Zero, 0.0), (Edge::Negative, -1.0)], |min| {
            [(Edge::Least, min), (Edge::BelowLeast, min - 1.0)]
        });
        let upper = max.into_iter().flat_map(|max| [(Edge::Most, max), (Edge::AboveMost, max + 1.0)]);
        edges.extend(lower.into_iter().chain(upper).map(|(edge, number)| (edge, number.to_string())));
    } else if matches!(field.input_type.as_str(), "" | "text" | "search") {
        edges.push((Edge::Signs, r#"<b>'"&"#.into()));
    }
    edges.retain(|(_, value)| value != sample);
    edges
}

impl Say for Boundary {
    fn say(&self, language: Language) -> String {
        match self.edge {
            Edge::Empty => say!(language, "빈 값", "Empty"),
            Edge::Longest(most) => say!(language, "최대 길이 {most}자", "The most that it takes, {most} characters"),
            Edge::TooLong(most) => {
                say!(language, "최대 {most}자보다 한 자 많음", "One more than its {most} characters")
            }
            Edge::Shortest(least) => {
                say!(language, "최소 길이 {least}자", "The least that it takes, {least} characters")
            }
            Edge::TooShort(least) => {
                say!(language, "최소 {least}자보다 한 자 적음", "One fewer than its {least} characters")
            }
            Edge::Least => say!(language, "최솟값", "Its minimum"),
            Edge::BelowLeast => say!(language, "최솟값보다 1 작음", "One below its minimum"),
            Edge::Most => say!(language, "최댓값", "Its maximum"),
            Edge::AboveMost => say!(language, "최댓값보다 1 큼", "One above its maximum"),
            Edge::Zero => say!(language, "영", "Zero"),
            Edge::Negative => say!(language, "음수", "Negative"),
            Edge::Signs => say!(language, "특수 문자", "Special characters"),
        }
    }
}
