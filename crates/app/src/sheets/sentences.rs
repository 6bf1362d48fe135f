//! Lays a plan's steps and claims beside the sentences that they were read from.

use rowcall_core::{Action, Case, Claim, Item, Plan, Session, Source, Step, say};
use rowcall_lang::{Part, describe_action, describe_reading, suggest_rewrite};

use crate::view::{Readiness, Reading, ReadingKind, Sentence, Text};

const PRECONDITION: usize = 0;
const STEPS: usize = 1;
const EXPECTED: usize = 3;

/// One thing that was read out of the sheet.
struct Piece<'a> {
    source: &'a Source,
    reading: Reading,
    unread: Option<&'a String>,
    /// The section in which such a piece is usually written.
    home: usize,
}

pub fn readiness(plan: &Plan) -> Readiness {
    let actions = plan.all_steps().map(|step| action_kind(&step.action));
    let kinds: Vec<_> = actions.chain(plan.claims.iter().map(|claim| claim_kind(&claim.reading))).collect();
    let has = |kind| kinds.contains(&kind);
    if has(ReadingKind::Unread) {
        Readiness::Unread
    } else if has(ReadingKind::Vague) || has(ReadingKind::OffScreen) || !has(ReadingKind::Check) {
        Readiness::Manual
    } else {
        Readiness::Ready
    }
}

/// The precondition, steps, data and expected result, in that order. A reworded case is shown as it was written.
pub fn of(written: &Case, reworded: Option<&Case>, plan: &Plan) -> [Vec<Sentence>; 4] {
    let mut sections = beside(reworded.unwrap_or(written), plan);
    for (sentences, items) in sections.iter_mut().zip(cells(written)).filter(|_| reworded.is_some()) {
        sentences.iter_mut().zip(items).for_each(|(sentence, item)| sentence.text.clone_from(&item.text));
    }
    sections
}

fn cells(case: &Case) -> [&Vec<Item>; 4] {
    [&case.precondition, &case.steps, &case.data, &case.expected]
}

fn beside(case: &Case, plan: &Plan) -> [Vec<Sentence>; 4] {
    let mut sections =
        cells(case).map(|items| items.iter().map(|item| sentence(&item.cell, &item.text)).collect::<Vec<_>>());
    for (item, sentence) in case.precondition.iter().zip(&mut sections[PRECONDITION]) {
        sentence.readings.extend(session_reading(item));
    }
    let pieces = pieces(plan);
    for (index, piece) in pieces.iter().enumerate() {
        let alike = |other: &&Piece| other.source == piece.source && other.home == piece.home;
        let (earlier, all) = (pieces[..index].iter().filter(alike).count(), pieces.iter().filter(alike).count());
        let candidates = candidates(&sections, piece);
        // A sentence that is written twice takes its share of the pieces each time.
        let (section, at) = candidates.get(earlier * candidates.len() / all).copied().unwrap_or_else(|| {
            // It was read from elsewhere, such as the title of a case that has no steps.
            sections[piece.home].push(sentence(&piece.source.cell, &piece.source.text));
            (piece.home, sections[piece.home].len() - 1)
        });
        piece.add_to(&mut sections[section][at]);
    }
    sections
}

pub fn read_step(Step { action, by_model, .. }: &Step) -> Reading {
    let text = Text::from_fn(|language| describe_action(action, language));
    Reading { kind: action_kind(action), text, by_model: by_model.map(Into::into), taught: None }
}

pub fn read_claim(Claim { reading, by_model, taught, .. }: &Claim) -> Reading {
    let text = Text::from_fn(|language| describe_reading(reading, language));
    Reading { kind: claim_kind(reading), text, by_model: by_model.map(Into::into), taught: taught.map(|_| true) }
}

fn action_kind(action: &Action) -> ReadingKind {
    match action {
        Action::Unread(_) => ReadingKind::Unread,
        Action::OffScreen => ReadingKind::OffScreen,
        _ => ReadingKind::Step,
    }
}

fn claim_kind(reading: &rowcall_core::Reading) -> ReadingKind {
    match reading {
        rowcall_core::Reading::Check(_) => ReadingKind::Check,
        rowcall_core::Reading::Note => ReadingKind::Note,
        rowcall_core::Reading::Vague => ReadingKind::Vague,
        rowcall_core::Reading::OffScreen => ReadingKind::OffScreen,
        rowcall_core::Reading::Unread(_) => ReadingKind::Unread,
    }
}

fn sentence(cell: &str, text: &str) -> Sentence {
    Sentence { cell: cell.into(), text: text.into(), readings: Vec::new(), unread: Vec::new(), rewrite: None }
}

/// A plan does not say which sentence gave its session, so the sentence is read by itself.
fn session_reading(item: &Item) -> Option<Reading> {
    match rowcall_lang::read(&Case { precondition: vec![item.clone()], ..Case::default() }).session {
        Session::Unstated => None,
        Session::SignedIn(words) => Some(read_step(&Step::new(Source::default(), Action::SignIn(words)))),
        Session::SignedOut => {
            let text = Text::from_fn(|language| say!(language, "로그아웃 상태로 시작", "Start signed out"));
            Some(Reading { kind: ReadingKind::Step, text, by_model: None, taught: None })
        }
    }
}

fn pieces(plan: &Plan) -> Vec<Piece<'_>> {
    let steps = plan.setup.iter().map(|step| (step, PRECONDITION)).chain(plan.steps.iter().map(|step| (step, STEPS)));
    let steps = steps.map(|(step, home)| Piece {
        source: &step.source,
        reading: read_step(step),
        unread: if let Action::Unread(words) = &step.action { Some(words) } else { None },
        home,
    });
    let assumed = plan.assumed.iter().map(|source| {
        let text = Text::from_fn(|language| say!(language, "맞다고 가정", "Taken as true"));
        Piece {
            source,
            reading: Reading { kind: ReadingKind::Assumed, text, by_model: None, taught: None },
            unread: None,
            home: PRECONDITION,
        }
    });
    let claims = plan.claims.iter().map(|claim| Piece {
        source: &claim.source,
        reading: read_claim(claim),
        unread: if let rowcall_core::Reading::Unread(words) = &claim.reading { Some(words) } else { None },
        home: EXPECTED,
    });
    steps.chain(assumed).chain(claims).filter(|piece| !piece.source.text.is_empty()).collect()
}

/// The sentences that fit a piece's source equally well, as section and index.
fn candidates(sections: &[Vec<Sentence>; 4], piece: &Piece) -> Vec<(usize, usize)> {
    let Source { cell, text } = piece.source;
    let mut ranked = Vec::new();
    for (section, sentences) in sections.iter().enumerate() {
        for (at, sentence) in sentences.iter().enumerate().filter(|(_, sentence)| sentence.cell == *cell) {
            // The source is the sentence, a clause of it, or the sentence with the lines under it.
            let fits = [sentence.text == *text, sentence.text.contains(text), text.starts_with(&sentence.text)];
            ranked.extend(fits.iter().position(|&fit| fit).map(|fit| ((fit, section != piece.home), (section, at))));
        }
    }
    let best = ranked.iter().map(|&(rank, _)| rank).min();
    ranked.into_iter().filter(|&(rank, _)| Some(rank) == best).map(|(_, place)| place).collect()
}

impl Piece<'_> {
    fn add_to(&self, sentence: &mut Sentence) {
        sentence.readings.push(self.reading.clone());
        sentence.unread.extend(self.unread.cloned());
        if matches!(self.reading.kind, ReadingKind::Unread | ReadingKind::Vague) && sentence.rewrite.is_none() {
            let part = if self.home == EXPECTED { Part::Expectation } else { Part::Step };
            let rewrite = Text::from_fn(|language| suggest_rewrite(&sentence.text, part, language).unwrap_or_default());
            sentence.rewrite = Some(rewrite).filter(|rewrite| !rewrite.ko.is_empty() && !rewrite.en.is_empty());
        }
    }
}
