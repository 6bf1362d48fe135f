//! The word before a quote may say what the quote is (the message "Saved") or whose value it is (Total "7,300").
//! It is the latter where the page has it as a label.

use rowcall_core::{Check, Claim, Kind, Predicate, Reading, Target, Value};

use super::page::Page;
use crate::scan;
use crate::words::{Meaning, Noun, Word};

pub fn attach(page: &Page, claim: Claim) -> Claim {
    match claim.check().and_then(|check| labelled(page, check, &claim.source.text)) {
        Some(check) => Claim { reading: Reading::Check(Box::new(check)), ..claim },
        None => claim,
    }
}

fn labelled(page: &Page, check: &Check, sentence: &str) -> Option<Check> {
    let subject = &check.subject;
    let (value, holder) = match (&check.predicate, subject.kind) {
        (Predicate::Says(Value::Quoted(value)), Some(Kind::Page)) if subject.name.is_none() => {
            (value, subject.within.clone())
        }
        (Predicate::Says(Value::Quoted(value)), Some(Kind::Row | Kind::Dialog)) => {
            (value, Some(Box::new(subject.clone())))
        }
        (Predicate::Shown, Some(Kind::Button | Kind::Link)) if subject.quoted => {
            (subject.name.as_ref()?, subject.within.clone())
        }
        _ => return None,
    };
    let quote = scan::quotes(sentence).find(|quote| quote.inside == value && !check.negated)?;
    let is_named_after = Noun::at_start(quote.after).is_some();
    let lead: Vec<&str> = quote.before.rsplit([',', '"', '\'', ']']).next()?.split_whitespace().collect();
    let mut labels = (lead.len().saturating_sub(3)..lead.len()).map(|start| lead[start..].join(" "));
    let is_a_label =
        |label: &String| page.has_written(label) && Noun::at_end(label).is_none() && !Word::Record.is(label);
    let label = labels.find(is_a_label).filter(|_| !is_named_after)?;
    let subject = Target { within: holder, ..Target::named(label) };
    Some(Check { subject, predicate: Predicate::Says(Value::Quoted(value.clone())), ..check.clone() })
}
