//! What a step was seen to do, as proofs to choose from. Only what the judge finds to hold is offered.

use rowcall_core::{ClaimResult, Outcome, Output, Place, Plan, Proof, ProofKind, Topic, Trace};
use rowcall_judge::{acting_step, judge};
use rowcall_screen::{Case, Date, Element, LayerKind, Screen, contains_phrase};

use crate::identifier::{self, Identifier};
use crate::lessons::prove;
use crate::needs::undecided;
use crate::topic::key;

const MOST_OF_A_KIND: usize = 5;
const LONGEST_LINE: usize = 160;

pub struct Change {
    pub proof: Proof,
    pub place: Option<Place>,
    /// For an identifier.
    pub output: Option<Output>,
}

/// The point of a recording at which a proof is wanted.
pub struct Occasion<'a> {
    plan: &'a Plan,
    trace: &'a Trace,
    /// The claims that the proof would stand for.
    claims: Vec<usize>,
    step: usize,
}

impl<'a> Occasion<'a> {
    pub fn of(topic: &Topic, plan: &'a Plan, trace: &'a Trace, results: &[ClaimResult]) -> Option<Self> {
        let (claims, _) = undecided(plan, trace, results).into_iter().find(|(_, asked)| key(asked) == key(topic))?;
        let step = claims.first().map_or(plan.steps.len() - 1, |first| plan.claims[*first].step);
        Some(Self { plan, trace, claims, step })
    }

    pub(crate) fn at_the_end(plan: &'a Plan, trace: &'a Trace) -> Option<Self> {
        Some(Self { plan, trace, claims: Vec::new(), step: trace.steps.len().checked_sub(1)? })
    }

    pub fn screen(&self) -> usize {
        self.trace.steps[self.step].after
    }

    /// The sentence names nothing to check, so the proof says nothing of any other case that has it.
    pub fn is_vague(&self) -> bool {
        self.claims.iter().all(|at| self.plan.claims[*at].reading == rowcall_core::Reading::Vague)
    }

    /// Where it holds, if all of it does.
    pub fn place_of(&self, proof: &[Proof]) -> Option<Option<Place>> {
        let mut plan = self.plan.clone();
        let (first, others) =
            (self.claims.first().copied().unwrap_or(plan.claims.len()), plan.claims.len() - self.claims.len());
        prove(&mut plan, &self.claims, proof);
        let results = judge(&plan, self.trace).claims;
        let own = &results[first..first + plan.claims.len() - others];
        own.iter().all(|result| result.outcome == Outcome::Holds).then_some(own.first()?.place)
    }

    /// What pointing at an element proves: that the sentence is true of it, or else its value. After a step that acts on
    /// the page, a value that was there before proves nothing.
    pub fn proof_by(&self, element: Element) -> Option<Proof> {
        let (print, value) = (element.fingerprint_of_value(), value_of(element));
        let pinned = |kind, text: &str| Proof { kind, text: text.into(), element: Some(print.clone()) };
        let is_read = !self.claims.is_empty() && self.claims.iter().all(|at| self.plan.claims[*at].check().is_some());
        // The same words in another row, or elsewhere on the page, must not stand in for these.
        let of_a_text = |anywhere: Proof, in_place: ProofKind| {
            let is_unique = element.screen().all().occurrences(&value, Case::Matters).len() <= 1;
            let mut proofs = vec![pinned(in_place, &value)];
            if is_unique {
                proofs.insert(usize::from(print.row.as_ref().is_some_and(|row| *row != value)), anywhere);
            }
            proofs
        };
        let candidates = match () {
            () if is_read => vec![pinned(ProofKind::IsAbout, "")],
            () if element.role().is_field() && self.before().is_none() => vec![pinned(ProofKind::Holds, &value)],
            () if element.role().is_field() => vec![pinned(ProofKind::ChangesTo, &value)],
            () if self.before().is_none() => of_a_text(Proof::new(ProofKind::Shows, &value), ProofKind::Holds),
            () => of_a_text(Proof::new(ProofKind::Appears, &value), ProofKind::ChangesTo),
        };
        candidates.into_iter().find(|proof| self.place_of(std::slice::from_ref(proof)).is_some())
    }

    fn before(&self) -> Option<usize> {
        Some(self.trace.steps[acting_step(self.plan, self.trace, self.step)?].before)
    }

    /// What tells of the business first, and what any step does last.
    pub fn changes(&self) -> Vec<Change> {
        let screen = |index: usize| Screen::new(self.trace.screens[index].clone());
        let after = screen(self.screen());
        let mut proofs: Vec<(Proof, Option<Output>)> = Vec::new();
        match self.before().map(screen) {
            Some(before) => {
                let passing = self.passing_texts();
                let told = format!("{}\n{}", after.all().text(), passing.join("\n"));
                let identifiers = identifier::new_in(&told, &self.known_text());
                let of_identifier = |found: &Identifier| {
                    (Proof::new(ProofKind::Identifier, &found.output.pattern), Some(found.output.clone()))
                };
                proofs.extend(identifiers.iter().take(MOST_OF_A_KIND).map(of_identifier));
                let will_recur = |proof: &Proof| {
                    identifiers.iter().all(|found| !proof.text.contains(found.text))
                        && !is_dated(&proof.text)
                        && proof.text.chars().count() <= LONGEST_LINE
                };
                proofs.extend(
                    self.differences(&before, &after, passing)
                        .into_iter()
                        .filter(will_recur)
                        .map(|proof| (proof, None)),
                );
            }
            None => proofs.extend(sights(&after).into_iter().map(|proof| (proof, None))),
        }
        let mut changes: Vec<Change> = Vec::new();
        for (proof, output) in proofs {
            let is_wanted = changes.iter().all(|known| known.proof != proof)
                && changes.iter().filter(|known| known.proof.kind == proof.kind).count() < MOST_OF_A_KIND;
            if let Some(place) = is_wanted.then(|| self.place_of(std::slice::from_ref(&proof))).flatten() {
                changes.push(Change { proof, place, output });
            }
        }
        changes
    }

    fn differences(&self, before: &Screen, after: &Screen, passing: Vec<String>) -> Vec<Proof> {
        use ProofKind::*;
        let entries = self.entries();
        let is_typed = |text: &str| entries.iter().any(|(_, typed)| contains_phrase(text, typed, Case::Ignored));
        let messages = after
            .messages()
            .into_iter()
            .map(|message| message.element.text().to_owned())
            .filter(|text| !before.all().text().contains(text));
        let mut proofs: Vec<Proof> =
            passing.into_iter().chain(messages).map(|text| Proof::new(Appears, text)).collect();
        // A list that was not narrowed says nothing of its filter.
        let rows = |screen: &Screen| screen.main_list().map(|list| list.element().text().to_owned());
        proofs.extend((rows(before) != rows(after)).then(|| Proof::new(RowsHaveEntry, "")));
        proofs.extend(entries.iter().map(|(field, _)| Proof::new(EntryAppears, field)));
        proofs.extend([Proof::new(RowAdded, ""), Proof::new(RowRemoved, "")]);
        let changed = after.all().fields().filter(|field| {
            !field.is(rowcall_core::Trait::Masked)
                && !self.trace.steps[self.step].touches.iter().any(|touch| touch.node == field.id())
                && before.element(field.id()).is_some_and(|was| value_of(was) != value_of(*field))
        });
        proofs.extend(changed.map(|field| Proof {
            element: Some(field.fingerprint_of_value()),
            ..Proof::new(ChangesTo, value_of(field))
        }));
        proofs
            .extend(lines_only_on(after, before).filter(|line| !is_typed(line)).map(|line| Proof::new(Appears, line)));
        proofs.extend(after.headings().first().map(|heading| Proof::new(PageOpens, heading.text())));
        proofs.extend(
            after
                .front_dialog()
                .map(|dialog| Proof::new(DialogOpens, dialog.titles().first().copied().unwrap_or_default())),
        );
        proofs.extend(before.front_dialog().map(|_| Proof::new(DialogCloses, "")));
        if before.is_same_document(after) && before.path() == after.path() && before.front_dialog().is_none() {
            proofs.extend(lines_only_on(before, after).map(|line| Proof::new(Disappears, line)));
        }
        proofs
    }

    /// Toasts that came and went, and what the browser's own dialogs said.
    fn passing_texts(&self) -> Vec<String> {
        let acting = acting_step(self.plan, self.trace, self.step).unwrap_or(self.step);
        let activities = self.trace.steps[acting..=self.step].iter().map(|record| &record.activity);
        let texts = activities.flat_map(|activity| {
            let alerts = activity.dialogs.iter().filter(|dialog| dialog.kind == rowcall_core::NativeDialogKind::Alert);
            activity.flashes.iter().map(|flash| flash.text.clone()).chain(alerts.map(|dialog| dialog.message.clone()))
        });
        texts.collect()
    }

    /// Each text field that was typed into, by name, with its text.
    pub(crate) fn entries(&self) -> Vec<(String, String)> {
        let touches = self.trace.steps[..=self.step].iter().flat_map(|record| &record.touches);
        let entry = |touch: &rowcall_core::Touch| {
            let typed = touch.entered.clone().filter(|text| text.chars().count() > 2)?;
            let screen = Screen::new(self.trace.screens[touch.screen].clone());
            let field = screen
                .element(touch.node)
                .filter(|field| field.takes_text() && !field.is(rowcall_core::Trait::Masked))?;
            Some((field.own_name()?, typed))
        };
        touches.filter_map(entry).collect()
    }

    fn known_text(&self) -> String {
        let screens = self.trace.screens[..=self.before().unwrap_or(0)].iter().flat_map(|screen| &screen.nodes);
        screens
            .flat_map(|node| [node.text.as_str(), node.value.as_str()])
            .filter(|text| !text.is_empty())
            .collect::<Vec<_>>()
            .join("\n")
    }
}

/// A case that only looks has no change to offer.
fn sights(screen: &Screen) -> Vec<Proof> {
    let rows = screen.main_list().map(|list| Proof::new(ProofKind::Rows, list.len().to_string()));
    screen.headings().iter().map(|heading| Proof::new(ProofKind::Shows, heading.text())).chain(rows).collect()
}

fn lines_only_on<'s>(screen: &'s Screen, other: &'s Screen) -> impl Iterator<Item = &'s str> {
    let is_content = |run: &Element| {
        run.control().is_none()
            && !run.is_navigation()
            && run.layer().is_none_or(|layer| layer.kind != LayerKind::Tooltip)
    };
    let lines = screen.all().runs().filter(is_content).map(Element::text);
    lines
        .filter(|line| line.contains(char::is_alphabetic) && !contains_phrase(other.all().text(), line, Case::Matters))
        .take(4 * MOST_OF_A_KIND)
}

fn is_dated(text: &str) -> bool {
    let is_a_time = |word: &str| {
        word.split_once(':').is_some_and(|(hour, rest)| {
            hour.parse::<u8>().is_ok() && rest.starts_with(|digit: char| digit.is_ascii_digit())
        })
    };
    Date::parse(text).is_some() || text.split(' ').any(|word| Date::parse(word).is_some() || is_a_time(word))
}

fn value_of(element: Element) -> String {
    if element.role().is_field() { element.value() } else { element.text().to_owned() }
}
