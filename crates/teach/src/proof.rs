//! A proof as the checks that the judge knows.

use rowcall_core::{
    Case, Check, Comparison, Item, Kind, Language, Pick, Predicate, Proof, ProofKind, Reading, Target, Timing, Value,
    say,
};
use rowcall_lang::{audited, describe_element, describe_reading, read};

/// `written` is what the rules read in the sentence that the proof is for. What cannot be checked comes out unread.
pub fn checks(proof: &Proof, of_a_reply: bool, written: &[Reading]) -> Vec<Reading> {
    use ProofKind::*;
    let Proof { kind, text, element } = proof;
    let check =
        |subject, predicate, timing| Some(Reading::Check(Check { subject, predicate, negated: false, timing }.into()));
    let words = Some(text.clone()).filter(|text| !text.trim().is_empty());
    let called = |kind| Target { name: words.clone(), quoted: words.is_some(), kind, ..Target::default() };
    let place = Target::of(if of_a_reply { Kind::Reply } else { Kind::Page });
    let says = |timing| check(place.clone(), Predicate::Says(Value::Quoted(words.clone()?)), timing);
    let pinned = element.clone().map(Target::pinned);
    let value = words.clone().map_or(Predicate::Empty, |text| Predicate::Is(Value::Quoted(text)));
    let rows = |predicate| check(Target::of(Kind::List), predicate, Timing::Plain);
    let reading = match kind {
        Shows => says(Timing::Plain),
        Identifier if words.is_none() || rowcall_judge::pattern(text).is_err() => None,
        Identifier => check(place.clone(), Predicate::Matches(text.clone()), Timing::Becomes),
        _ if of_a_reply => None,
        Sentence => return read_result(text),
        IsAbout => return written.iter().map(|reading| about(reading, pinned.clone())).collect(),
        Appears => says(Timing::Becomes),
        Disappears => words.as_ref().and_then(|_| check(called(None), Predicate::Gone, Timing::Plain)),
        EntryAppears => check(place.clone(), Predicate::Says(Value::Entered { field: words.clone() }), Timing::Becomes),
        RowsHaveEntry => {
            let rows = Target { pick: Some(Pick::All), ..Target::of(Kind::Row) };
            check(rows, Predicate::Says(Value::Entered { field: None }), Timing::Plain)
        }
        PageOpens => words.as_ref().and_then(|_| check(called(Some(Kind::Page)), Predicate::Shown, Timing::Becomes)),
        DialogOpens => check(called(Some(Kind::Dialog)), Predicate::Shown, Timing::Becomes),
        DialogCloses => check(Target::of(Kind::Dialog), Predicate::Gone, Timing::Plain),
        Rows => text.parse().ok().and_then(|count| rows(Predicate::Count(Comparison::Exactly, count))),
        RowAdded | RowRemoved => rows(Predicate::Moves { up: *kind == RowAdded, by: Some(1.0) }),
        Holds => pinned.and_then(|subject| check(subject, value, Timing::Plain)),
        ChangesTo => pinned.and_then(|subject| check(subject, value, Timing::Becomes)),
    };
    vec![reading.unwrap_or(Reading::Unread(text.clone()))]
}

fn about(reading: &Reading, subject: Option<Target>) -> Reading {
    match (reading, subject) {
        (Reading::Check(check), Some(subject)) => Reading::Check(Check { subject, ..(**check).clone() }.into()),
        _ => reading.clone(),
    }
}

/// A sentence that would do something, or checks nothing, is no proof.
fn read_result(text: &str) -> Vec<Reading> {
    let plan =
        audited(&read(&Case { expected: vec![Item { text: text.into(), ..Item::default() }], ..Case::default() }));
    let only_looks = plan.all_steps().all(|step| matches!(step.action, rowcall_core::Action::Look(_)));
    match plan.claims.iter().all(|claim| claim.check().is_some()) && !plan.claims.is_empty() && only_looks {
        true => plan.claims.into_iter().map(|claim| claim.reading).collect(),
        false => vec![Reading::Unread(text.into())],
    }
}

pub fn is_readable(proof: &Proof, of_a_reply: bool) -> bool {
    let readings = checks(proof, of_a_reply, &[]);
    !readings.is_empty() && readings.iter().all(|reading| matches!(reading, Reading::Check(_)))
}

pub fn describe_proof(proof: &Proof, language: Language) -> String {
    use ProofKind::*;
    let text = &proof.text;
    let it = proof.element.as_ref().map(|element| describe_element(element, language)).unwrap_or_default();
    match proof.kind {
        Shows => say!(language, "“{text}” 표시", "“{text}” is shown"),
        Appears => say!(language, "“{text}” 나타남", "“{text}” appears"),
        Disappears => say!(language, "“{text}” 사라짐", "“{text}” disappears"),
        EntryAppears => say!(language, "“{text}”에 입력한 값이 나타남", "What was entered in “{text}” appears"),
        RowsHaveEntry => say!(language, "모든 행에 입력한 값이 있음", "Every row has what was entered"),
        Identifier => say!(language, "{text} 꼴의 새 식별자가 나타남", "A new identifier like {text} appears"),
        PageOpens => say!(language, "“{text}” 화면 열림", "The “{text}” page opens"),
        RowAdded => say!(language, "목록에 한 행이 늘어남", "The list gains a row"),
        RowRemoved => say!(language, "목록에서 한 행이 줄어듦", "The list loses a row"),
        ChangesTo if text.is_empty() => say!(language, "{it} 비워짐", "{it} is emptied"),
        ChangesTo => say!(language, "{it}: “{text}”(으)로 바뀜", "{it} changes to “{text}”"),
        IsAbout => say!(language, "문장은 {it}에 관한 것", "The sentence is about {it}"),
        Sentence | DialogOpens | DialogCloses | Rows | Holds => {
            let readings = checks(proof, false, &[]).into_iter().map(|reading| describe_reading(&reading, language));
            readings.collect::<Vec<_>>().join("; ")
        }
    }
}
