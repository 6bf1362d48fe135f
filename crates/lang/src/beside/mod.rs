//! Reads a case again once the page's own words are known.
//!
//! No grammar can tell where unquoted copy ends: in `11-20 of 32 is shown`, "of" belongs to the label. The page can. So
//! what the page really wrote is put in quotes, in results that were not plainly understood and steps that stopped.

mod labels;
mod page;

use page::{Page, bare, bracket};
use rowcall_core::text::{contents, tidy};
use rowcall_core::{Case, Check, Claim, Item, ItemKind, Plan, Predicate, Reading, Source, Target, Value};

use crate::audit::{Rigour, audit};
use crate::gist;

/// The plan with its claims read beside the page's lines and labels. Its steps have run, and stay as they are.
pub fn read_beside(case: &Case, plan: &Plan, page_words: &[String]) -> Plan {
    let (page, first) = (Page::new(page_words), audit(plan.claims.clone(), Rigour::Usual));
    let expected: Vec<Item> =
        case.expected.iter().map(|item| Item { text: quote(&page, item, &first), ..item.clone() }).collect();
    let again = (expected != case.expected).then(|| crate::read(&Case { expected, ..case.clone() }));
    let has_same_steps =
        |again: &Plan| again.steps.iter().map(|step| &step.action).eq(plan.steps.iter().map(|step| &step.action));

    let again = again.filter(has_same_steps).map(|again| audit(again.claims, Rigour::Strict));
    let has_no_brackets = |claims: &Vec<Claim>| !contents(claims).contains('⟦');
    let claims = again.filter(|again| unread(again) <= unread(&first) && has_no_brackets(again)).unwrap_or(first);
    let claims = claims.chunk_by(|a, b| a.source == b.source).flat_map(|clause| or_its_gist(&page, clause));
    let claims = claims.map(|claim| labels::attach(&page, claim)).collect();
    Plan { claims, ..plan.clone() }
}

/// The labels that a step which stopped may have cut in two, such as the link `Soups of the Garden`.
pub fn labels_in_step(case: &Case, stopped: &Source, page_words: &[String]) -> Vec<String> {
    let page = Page::new(page_words);
    let items = case.precondition.iter().chain(&case.steps).map(|item| tidy(&item.text));
    let has_the_step = |text: &String| stopped.text.split(' ').all(|word| text.contains(bare(word)));
    let labels = items.filter(has_the_step).flat_map(|text| {
        let spans = page.spans(&text, 2).into_iter();
        spans.map(|span| text[span].to_owned()).collect::<Vec<_>>()
    });
    labels.filter(|label| page.has_written(label) && !label.contains('"')).collect()
}

/// The case with these labels quoted in its precondition and its steps.
pub fn with_labels_quoted(case: &Case, labels: &[String]) -> Case {
    let page = Page::new(labels);
    let quote = |item: &Item| {
        let text = tidy(&item.text);
        let marked = page.mark(&text, 2);
        Item {
            text: if marked == text { item.text.clone() } else { marked.replace(['⟦', '⟧'], "\"") }, ..item.clone()
        }
    };
    let quote_all = |items: &[Item]| items.iter().map(quote).collect();
    Case { precondition: quote_all(&case.precondition), steps: quote_all(&case.steps), ..case.clone() }
}

fn or_its_gist(page: &Page, clause: &[Claim]) -> Vec<Claim> {
    let has_details = clause.iter().filter_map(Claim::check).any(|check| match &check.predicate {
        Predicate::Says(text) | Predicate::Is(text) => {
            text.literal().is_some_and(|text| !clause[0].source.text.contains(text))
        }
        _ => check.subject.name.as_ref().is_some_and(|name| !clause[0].source.text.contains(name)),
    });
    let is_its_own =
        |claim: &&Claim| matches!(&claim.reading, Reading::Unread(words) if claim.source.text.contains(words));
    let unread: Vec<&Claim> = clause.iter().filter(|claim| claim.check().is_none()).collect();
    let unread = unread.first().filter(|_| !has_details && unread.iter().all(is_its_own));
    unread.and_then(|claim| gist::of(claim, |text| page.mark(text, 1))).unwrap_or_else(|| clause.to_vec())
}

fn unread(claims: &[Claim]) -> usize {
    claims.iter().filter(|claim| claim.check().is_none()).count()
}

fn quote(page: &Page, item: &Item, claims: &[Claim]) -> String {
    let text = tidy(&item.text);
    let own =
        || claims.iter().filter(|claim| claim.source.cell == item.cell && text.contains(bare(&claim.source.text)));
    let is_plain = own().count() > 0 && own().all(|claim| claim.check().is_some_and(|check| has_names_of(page, check)));
    if is_plain || item.kind != ItemKind::Main || item.text.contains('\n') {
        return item.text.clone();
    }
    // "25 rows" and "User is deleted" stay requirements, even where the page happens to say so too.
    let is_a_requirement = |copy: &str| {
        own().filter_map(|claim| Some((bare(&claim.source.text), claim.check()?))).any(|(clause, check)| {
            match check.predicate {
                Predicate::Count(_, count) | Predicate::Total(count) => {
                    copy.split(' ').count() == 2 && copy.contains(&count.to_string())
                }
                Predicate::Says(_) | Predicate::Shown | Predicate::Mentions(_) => false,
                _ => clause.eq_ignore_ascii_case(copy),
            }
        })
    };
    let spans = page.spans(&text, 2).into_iter().filter(|span| !is_a_requirement(&text[span.clone()]));
    let marked = bracket(&text, spans);
    if marked == text { item.text.clone() } else { marked }
}

/// Every name and value of the check is quoted, or is a whole line or label of the page.
fn has_names_of(page: &Page, check: &Check) -> bool {
    let is_written = |text: &str| page.has_written(text);
    let has_name = |target: &Target| target.name.is_none() || target.quoted || target.spellings().any(is_written);
    let has_value = match &check.predicate {
        Predicate::Says(Value::Text(text)) | Predicate::Is(Value::Text(text)) => is_written(text),
        Predicate::Mentions(_) => false,
        _ => true,
    };
    let mut places = check.subject.places();
    has_value && places.all(has_name)
}
