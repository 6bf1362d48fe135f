//! What one demonstration came to.

use rowcall_core::{Act, Lookup, Move, Output, Plan, Proof, ProofKind, Source, Step, StepRecord, Trace, Work};
use rowcall_screen::{Case, Screen, contains_phrase};
use url::Url;

use crate::changes::{Change, Occasion};
use crate::routine::action_of;
use crate::topic::without_ids;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Take {
    pub steps: Vec<Move>,
    /// The best first.
    pub changes: Vec<Proof>,
    pub outputs: Vec<Output>,
    pub signs: Vec<String>,
    pub writes: bool,
    pub already_there: Option<Lookup>,
}

impl Take {
    /// The trace has one step for each move that is no check.
    pub fn of(steps: Vec<Move>, trace: &Trace) -> Self {
        let acts = steps.iter().filter(|step| step.act != Act::Expect);
        let plan =
            Plan { steps: acts.map(|step| Step::new(Source::default(), action_of(step))).collect(), ..Plan::default() };
        let Some(end) = Occasion::at_the_end(&plan, trace) else { return Self::default() };
        let commits = |record: &StepRecord| {
            let pressed = record.touches.last().filter(|touch| touch.entered.is_none());
            record.activity.requests.iter().any(|request| request.may_write())
                || pressed.is_some_and(|touch| {
                    let screen = Screen::new(trace.screens[touch.screen].clone());
                    screen
                        .element(touch.node)
                        .is_some_and(|element| element.role().is_pressable() && element.may_commit())
                })
        };
        let (writes, changes) = (trace.steps.iter().any(commits), end.changes());
        let [first, last] =
            [trace.steps[0].before, end.screen()].map(|index| Screen::new(trace.screens[index].clone()));
        Self {
            steps,
            outputs: changes.iter().filter_map(|change| change.output.clone()).take(1).collect(),
            already_there: writes
                .then(|| lookup(&last, &end.entries()).or_else(|| is_at_its_end(&first, &changes)))
                .flatten(),
            changes: changes.into_iter().map(|change| change.proof).collect(),
            signs: signs(&trace.steps, trace),
            writes,
        }
    }
}

/// Where the work ended up, if that is elsewhere, and what it sent that may write.
pub fn signs(records: &[StepRecord], trace: &Trace) -> Vec<String> {
    let path = |address: &str| Url::parse(address).ok().map(|url| without_ids(url.path(), '/'));
    let page = |screen: usize| path(&trace.screens.get(screen)?.url);
    let (first, last) =
        (records.first().and_then(|first| page(first.before)), records.last().and_then(|last| page(last.after)));
    let requests = records.iter().flat_map(|record| &record.activity.requests).filter(|request| request.may_write());
    let mut signs: Vec<String> =
        requests.filter_map(|request| Some(format!("{} {}", request.method, path(&request.url)?))).collect();
    signs.extend(last.filter(|last| Some(last) != first.as_ref()));
    signs.dedup();
    signs
}

/// What was typed is looked for in the list that it ended up in, or in the one that its own page links back to.
fn lookup(screen: &Screen, entries: &[(String, String)]) -> Option<Lookup> {
    let (_, typed) = entries.iter().find(|(_, typed)| contains_phrase(screen.all().text(), typed, Case::Matters))?;
    let is_listed = screen
        .main_list()
        .is_some_and(|list| list.has_headers() && contains_phrase(list.element().text(), typed, Case::Matters));
    let above = || {
        let path = screen.path();
        let (list, _) = path.trim_end_matches('/').rsplit_once('/').filter(|(list, _)| !list.is_empty())?;
        let leads_there = |href: &str| Url::parse(href).is_ok_and(|url| url.path().trim_end_matches('/') == list);
        screen.all().elements().any(|link| leads_there(&link.node().href)).then(|| list.to_owned())
    };
    let address = if is_listed { screen.route() } else { above()? };
    Some(Lookup {
        work: Work::Steps { steps: vec![Move::new(Act::Open, address, None)] },
        proof: vec![Proof::new(ProofKind::Shows, typed)],
    })
}

/// Work that only finishes what earlier steps began is done already if the page is the one that it leads to.
fn is_at_its_end(start: &Screen, changes: &[Change]) -> Option<Lookup> {
    let is_a_new_page = |proof: &&Proof| {
        proof.kind == ProofKind::PageOpens && !contains_phrase(start.all().text(), &proof.text, Case::Matters)
    };
    let opened = changes.iter().map(|change| &change.proof).find(is_a_new_page)?;
    Some(Lookup { work: Work::Steps { steps: Vec::new() }, proof: vec![Proof::new(ProofKind::Shows, &opened.text)] })
}
