//! What one screen says about one predicate.

use rowcall_core::{Check, Finding, Rect};
use rowcall_screen::Element;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Yes,
    /// Good enough to bear a claim out, not to refute its opposite.
    Likely,
    No,
    Maybe,
}

impl Answer {
    /// Of several answers to one claim, the one that is worst for it counts.
    pub fn worst_first(is_negated: bool) -> [Self; 4] {
        match is_negated {
            true => [Self::Yes, Self::Likely, Self::Maybe, Self::No],
            false => [Self::No, Self::Maybe, Self::Likely, Self::Yes],
        }
    }
}

impl From<bool> for Answer {
    fn from(is_so: bool) -> Self {
        if is_so { Self::Yes } else { Self::No }
    }
}

#[derive(Clone, Debug)]
pub struct Sighting {
    pub answer: Answer,
    pub finding: Finding,
    pub rect: Option<Rect>,
    /// One mark for each piece of evidence. A mark that the screen before did not have shows that something happened.
    pub marks: Vec<String>,
}

impl Sighting {
    pub fn new(answer: Answer, finding: Finding) -> Self {
        Self { answer, finding, rect: None, marks: vec![String::new()] }
    }

    pub fn yes(finding: Finding) -> Self {
        Self::new(Answer::Yes, finding)
    }

    pub fn likely(finding: Finding) -> Self {
        Self::new(Answer::Likely, finding)
    }

    pub fn no(finding: Finding) -> Self {
        Self::new(Answer::No, finding)
    }

    pub fn maybe(finding: Finding) -> Self {
        Self::new(Answer::Maybe, finding)
    }

    pub fn when(is_so: bool, finding: Finding) -> Self {
        Self::new(is_so.into(), finding)
    }

    pub fn at(self, element: Element) -> Self {
        let drawn = if element.role().is_field() { element.widget() } else { element };
        Self { rect: Some(drawn.rect()), ..self }
    }

    pub fn marked(self, marks: impl IntoIterator<Item = String>) -> Self {
        Self { marks: marks.into_iter().collect(), ..self }
    }

    pub fn touches(&self, element: Element) -> bool {
        self.rect.is_some_and(|rect| element.distance(rect) == 0)
    }

    pub fn is_yes(&self) -> bool {
        matches!(self.answer, Answer::Yes | Answer::Likely)
    }

    pub fn adds_to(&self, before: &Self) -> bool {
        let count = |sighting: &Self, mark| sighting.marks.iter().filter(|other| *other == mark).count();
        !before.is_yes() || self.marks.iter().any(|mark| count(self, mark) > count(before, mark))
    }
}

/// One line of at most 160 characters. Half a password would not be masked, so no word of ASCII is cut in two.
pub fn excerpt(text: &str) -> String {
    let line = text.trim().replace('\n', " ");
    match line.char_indices().nth(160) {
        Some((end, _)) => format!("{}…", line[..end].trim_end_matches(|letter: char| letter.is_ascii_graphic())),
        None => line,
    }
}

/// Tells this very element, with this text, from any other.
pub fn identity(element: Element) -> String {
    format!("{}/{}/{}", element.screen().observation().document, element.id(), element.text())
}

/// What was seen, or else what the claim calls it.
pub fn subject_of(sighting: &Sighting, check: &Check) -> String {
    match &sighting.finding {
        Finding::Shows(text) | Finding::Opened(text) | Finding::OnPage(text) | Finding::Value(text) => text.clone(),
        _ => check.subject.label(),
    }
}
