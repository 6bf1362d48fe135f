//! A run in a few lines, for a chat. No text of a sheet or a page can mention anyone or become a link with other words.

use rowcall_core::Verdict;
use serde_json::{Value, json};

use crate::{Report, word};

const LISTED_CASES: usize = 10;
const LONGEST_LINE: usize = 200;

pub fn slack(report: &Report) -> Value {
    let text = lines(report).join("\n").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    json!({ "text": text, "mrkdwn": false, "unfurl_links": false })
}

pub fn teams(report: &Report) -> Value {
    // A TextBlock would be read as Markdown, and a TextRun is not.
    let block = |line: String| json!({ "type": "RichTextBlock", "inlines": [{ "type": "TextRun", "text": line }] });
    let card = json!({ "type": "AdaptiveCard", "version": "1.2", "body": lines(report).into_iter().map(block).collect::<Vec<_>>() });
    json!({ "type": "message", "attachments": [{ "contentType": "application/vnd.microsoft.card.adaptive", "content": card }] })
}

pub fn plain(report: &Report) -> Value {
    let count = |verdict| report.count(Some(verdict));
    json!({
        "text": lines(report).join("\n"),
        "sheet": report.title,
        "problem": report.problem,
        "totals": {
            "pass": count(Verdict::Pass),
            "fail": count(Verdict::Fail),
            "needs_review": count(Verdict::NeedsReview),
            "error": count(Verdict::Error),
            "not_run": report.count(None),
        },
    })
}

fn lines(report: &Report) -> Vec<String> {
    let troubled =
        report.trouble_first().into_iter().filter(|case| case.verdict.is_some_and(|verdict| verdict != Verdict::Pass));
    let cases =
        troubled.take(LISTED_CASES).map(|case| format!("• {}: {}", word(case.verdict, report.language), case.label()));
    let facts = report.facts.iter().take(2).map(|(label, value)| format!("{label}: {value}"));
    let lines = [format!("Rowcall · {} · {}", report.title, report.tally())]
        .into_iter()
        .chain(facts)
        .chain(report.problem.clone())
        .chain(cases);
    lines
        .map(|line| {
            line.chars().map(|letter| if letter.is_control() { ' ' } else { letter }).take(LONGEST_LINE).collect()
        })
        .collect()
}
