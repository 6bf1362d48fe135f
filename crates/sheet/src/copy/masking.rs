//! Takes passwords out of a workbook's cells and comments.

use std::sync::LazyLock;

use quick_xml::escape::{escape, unescape};
use regex::{Captures, Regex};

type Mask<'a> = &'a dyn Fn(&mut String);

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a fixed pattern")
}

/// A shared or inline string, or a comment.
static STRING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?s)<(?:\w+:)?(?:si|is|text)>.*?</(?:\w+:)?(?:si|is|text)>"));
static RUN: LazyLock<Regex> = LazyLock::new(|| pattern(r"(<(?:\w+:)?(?:t|text)(?: [^<>/]*)?>)([^<]+)"));
/// A cell with a value of its own: its prefix, its attributes, and that value.
static CELL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"<(\w+:)?c( [^<>/]*)?>\s*(?:<(?:\w+:)?f\b[^<>]*>(?:[^<]*</(?:\w+:)?f>)?\s*)?<(?:\w+:)?v>([^<]+)</(?:\w+:)?v>\s*</(?:\w+:)?c>",
    )
});
static CELL_TYPE: LazyLock<Regex> = LazyLock::new(|| pattern(r#" t="(\w+)""#));

pub fn masked(xml: &str, mask: Mask) -> String {
    let xml = STRING.replace_all(xml, |string: &Captures| masked_string(&string[0], mask));
    CELL.replace_all(&xml, |cell: &Captures| masked_value(cell, mask).unwrap_or_else(|| cell[0].into())).into()
}

fn changed(written: &str, mask: Mask) -> Option<String> {
    let plain = unescape(written).unwrap_or_default();
    let mut text = plain.to_string();
    mask(&mut text);
    (text != plain).then(|| escape(text).into())
}

/// A password may lie across runs of different looks, so all of the text goes into the first.
fn masked_string(string: &str, mask: Mask) -> String {
    let whole: String = RUN.captures_iter(string).map(|run| run.extract::<2>().1[1]).collect();
    let Some(mut text) = changed(&whole, mask) else { return string.into() };
    RUN.replace_all(string, |run: &Captures| format!("{}{}", &run[1], std::mem::take(&mut text))).into()
}

/// A formula's text, or a number that is a password and nothing more, becomes plain text.
fn masked_value(cell: &Captures, mask: Mask) -> Option<String> {
    let [prefix, attributes] = [1, 2].map(|group| cell.get(group).map_or("", |found| found.as_str()));
    let text = changed(&cell[3], mask)?;
    let is_a_password = match CELL_TYPE.captures(attributes).map_or("n", |kind| kind.extract::<1>().1[0]) {
        "str" => true,
        "n" => !text.contains(|letter: char| letter.is_ascii_digit()),
        _ => false,
    };
    let attributes = CELL_TYPE.replace(attributes, "");
    is_a_password.then(|| {
        format!(
            r#"<{prefix}c{attributes} t="inlineStr"><{prefix}is><{prefix}t>{text}</{prefix}t></{prefix}is></{prefix}c>"#
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_goes_however_the_cell_holds_it() {
        let masked = |xml| masked(xml, &|text| *text = text.replace("481516", "*"));
        let inline = r#"<c r="A1" s="2" t="inlineStr"><is><t>*</t></is></c>"#;
        assert_eq!(masked(r#"<c r="A1" s="2"><v>481516</v></c>"#), inline);
        assert_eq!(masked(r#"<c r="A1" s="2" t="str"><f>B1&amp;C1</f><v>481516</v></c>"#), inline);
        assert_eq!(
            masked("<si><r><t>&lt;481</t></r><r><t>516</t></r></si>"),
            "<si><r><t>&lt;*</t></r><r><t></t></r></si>"
        );
        assert_eq!(
            masked("<comment><text><t>PW 481516</t></text></comment>"),
            "<comment><text><t>PW *</t></text></comment>"
        );
        assert_eq!(masked("<threadedComment><text>481516</text>"), "<threadedComment><text>*</text>");
        for other in [r#"<c r="A1"><v>0.94815162</v></c>"#, r#"<c r="A1" t="s"><v>481516</v></c>"#] {
            assert_eq!(masked(other), other);
        }
    }
}
