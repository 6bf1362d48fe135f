//! A baseline is a recording that a person approved. It stands in for the claims that no machine could decide, for as
//! long as the case shows the same again.

mod lines;
mod pixels;
#[cfg(test)]
mod tests;
mod volatile;

use std::collections::BTreeSet;

use rowcall_core::{
    Claim, ClaimResult, Finding, Judgement, Language, Outcome, Plan, Predicate, Reading, Reason, Rect, Say, Timing,
    Trace, Verdict, say,
};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use self::lines::{Line, View};
use self::volatile::Volatile;

/// One run of a case.
#[derive(Clone, Copy)]
pub struct Showing<'a> {
    pub plan: &'a Plan,
    pub trace: &'a Trace,
    pub judgement: &'a Judgement,
    /// The JPEG of one of the trace's screens.
    pub picture: &'a dyn Fn(usize) -> Option<Vec<u8>>,
}

/// Why no baseline can stand in for a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bar {
    NotHeld,
    DidNotRun,
    Unaccepted,
    OffScreen,
    NoPicture,
}

/// How one screen differs from the approved one. Indexes are into each trace's screens.
#[derive(Debug)]
pub struct Difference {
    pub was: Option<usize>,
    pub now: Option<usize>,
    pub changes: Vec<Change>,
    /// Where the pixels differ, from the viewport's corner.
    pub regions: Vec<Rect>,
}

#[derive(Debug, PartialEq)]
pub struct Change {
    pub added: bool,
    pub text: String,
    /// From the viewport's corner.
    pub rect: Option<Rect>,
}

/// A moment of a case that is compared.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Scene {
    After(usize),
    Before(usize),
    LoadedAnew,
}

impl<'a> Showing<'a> {
    pub fn bar(self) -> Option<Bar> {
        let is_in_doubt = |(_, result): (&Claim, &ClaimResult)| {
            use Finding::{FailedRequest, Guessed, NotRun, NotTheIntendedPage, SeenByModel, Unsettled};
            matches!(
                result.observed,
                FailedRequest(_) | Guessed { .. } | NotRun | NotTheIntendedPage(_) | SeenByModel(_) | Unsettled
            )
        };
        let ran_as_written = matches!(self.judgement.reason, Reason::Undecided { .. } | Reason::NoClaim)
            && self.trace.stopped.is_none()
            && self.trace.steps.len() == self.plan.steps.len()
            && !self.undecided().any(is_in_doubt);
        let lacks_a_picture =
            |scene: &Scene| matches!(scene, Scene::After(_)) && self.screen(*scene).and_then(self.picture).is_none();
        match () {
            () if self.judgement.verdict != Verdict::NeedsReview => Some(Bar::NotHeld),
            () if self.undecided().any(|(claim, _)| claim.reading == Reading::OffScreen) => Some(Bar::OffScreen),
            () if matches!(self.judgement.reason, Reason::Unaccepted { .. }) => Some(Bar::Unaccepted),
            () if !ran_as_written => Some(Bar::DidNotRun),
            () => (self.is_about_looks() && self.scenes().iter().any(lacks_a_picture)).then_some(Bar::NoPicture),
        }
    }

    /// Words that were not understood may be about looks too.
    pub fn is_about_looks(self) -> bool {
        let is_of_looks =
            |claim: &Claim| claim.check().is_none_or(|check| matches!(check.predicate, Predicate::Coloured(_)));
        self.judgement.reason == Reason::NoClaim || self.undecided().any(|(claim, _)| is_of_looks(claim))
    }

    /// How this showing differs from the approved one, outside the masks. None means that the approval holds.
    pub fn differences_from(self, approved: Showing, masks: &[Rect]) -> Vec<Difference> {
        let sentences = self.undecided().chain(approved.undecided()).map(|(claim, _)| claim.source.text.as_str());
        let volatile = Volatile::apart_from(sentences);
        let compares_pixels = self.is_about_looks() || approved.is_about_looks();
        let differ = |scene: Scene| {
            let [was, now] = [approved, self].map(|showing| showing.view(scene, volatile, masks));
            let changes = changes(&was.lines, &now.lines);
            let hidden = [masks, &was.changed_since(&now), &now.changed_since(&was)].concat();
            let [was_at, now_at] = [approved, self].map(|showing| showing.screen(scene));
            let regions = match compares_pixels && matches!(scene, Scene::After(_)) {
                true => pixels::differing(
                    was_at.and_then(approved.picture),
                    now_at.and_then(self.picture),
                    now.viewport,
                    &hidden,
                ),
                false => Vec::new(),
            };
            (!changes.is_empty() || !regions.is_empty()).then_some(Difference {
                was: was_at,
                now: now_at,
                changes,
                regions,
            })
        };
        self.scenes().union(&approved.scenes()).copied().filter_map(differ).collect()
    }

    fn undecided(self) -> impl Iterator<Item = (&'a Claim, &'a ClaimResult)> {
        self.plan.claims.iter().zip(&self.judgement.claims).filter(|(_, result)| result.outcome == Outcome::Unknown)
    }

    fn scenes(self) -> BTreeSet<Scene> {
        // "It goes up" is as much about the screen before.
        let is_about_a_change = |claim: &&Claim| {
            claim.check().is_some_and(|check| {
                check.timing == Timing::Becomes
                    || matches!(check.predicate, Predicate::Gone | Predicate::Changed | Predicate::Moves { .. })
            })
        };
        let claims = || self.undecided().map(|(claim, _)| claim);
        let after = claims().map(|claim| claim.step).chain(self.trace.steps.len().checked_sub(1)).map(Scene::After);
        let before = claims().filter(is_about_a_change).map(|claim| Scene::Before(claim.step));
        after.chain(before).chain(self.trace.afterwards.as_ref().map(|_| Scene::LoadedAnew)).collect()
    }

    fn screen(self, scene: Scene) -> Option<usize> {
        match scene {
            Scene::After(step) => Some(self.trace.steps.get(step)?.after),
            Scene::Before(step) => Some(self.trace.steps.get(step)?.before),
            Scene::LoadedAnew => Some(self.trace.afterwards.as_ref()?.after),
        }
    }

    fn view(self, scene: Scene, volatile: Volatile, masks: &[Rect]) -> View {
        let Some(screen) = self.screen(scene).and_then(|index| self.trace.screens.get(index)) else {
            return View::default();
        };
        // A step that only looks sees what the ones before it brought up.
        let steps = match scene {
            Scene::After(step) => &self.trace.steps[..=step],
            _ => &[],
        };
        View::of(screen, steps.iter().map(|step| &step.activity), volatile, masks)
    }
}

fn changes(was: &[Line], now: &[Line]) -> Vec<Change> {
    fn shapes(lines: &[Line]) -> Vec<&str> {
        lines.iter().map(|line| line.shape.as_str()).collect()
    }
    let change = |added| move |line: &Line| Change { added, text: line.text.clone(), rect: line.rect };
    let edits = capture_diff_slices(Algorithm::Myers, &shapes(was), &shapes(now));
    let edits = edits.iter().filter(|edit| edit.tag() != DiffTag::Equal);
    edits
        .flat_map(|edit| {
            was[edit.old_range()].iter().map(change(false)).chain(now[edit.new_range()].iter().map(change(true)))
        })
        .collect()
}

impl Say for Bar {
    fn say(&self, language: Language) -> String {
        match self {
            Self::NotHeld => say!(
                language,
                "검토 필요인 케이스만 승인할 수 있습니다. 판정이 다르다면 수동 결과를 기록하세요.",
                "Only a case that needs review can be approved. If you see it otherwise, record a manual result."
            ),
            Self::Unaccepted => say!(
                language,
                "수락되지 않은 모델의 해석에 기댄 결과라 승인할 수 없습니다. 해석을 수락하거나, 고치거나 버린 뒤 다시 실행하세요.",
                "It rests on a model's reading that nobody has accepted. Accept that, or change it and run the case again."
            ),
            Self::DidNotRun => say!(
                language,
                "적힌 대로 끝까지 실행되지 않아 승인할 수 없습니다. 원인을 고쳐 다시 실행하거나 수동 결과를 기록하세요.",
                "It did not run as written, so it cannot be approved. Fix the cause and run it again, or record a manual result."
            ),
            Self::OffScreen => say!(
                language,
                "브라우저 밖의 결과는 화면으로 승인할 수 없습니다. 직접 확인하고 수동 결과를 기록하세요.",
                "No screen can stand for what happens outside the browser. Check it yourself, and record a manual result."
            ),
            Self::NoPicture => say!(
                language,
                "비교할 스크린샷이 없어 승인할 수 없습니다(비밀번호나 비밀 값이 보이는 화면은 찍지 않습니다). 수동 결과를 기록하세요.",
                "It cannot be approved without a screenshot, and none is taken of a screen that shows a password or secret. Record a manual result."
            ),
        }
    }
}
