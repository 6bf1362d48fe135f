//! Approving a held case, comparing later runs of it with what was approved, and revoking.

use rowcall_core::say;
use rowcall_judge::baseline::Difference;
use rowcall_store::{BaselineRow, Evidence, NewBaseline, blocking};
use serde::{Deserialize, Serialize};

use crate::results::OpenResult;
use crate::results::record::{Record, Shelf};
use crate::sheets::OpenSheet;
use crate::view::{
    ApprovalInput, Baseline, BaselinePage, CaseHeading, Change, Drift, Paging, Rect, Screenshot, Text, local_day,
};
use crate::{App, Error, Missing, Mistake, Result};

const MASKS: usize = 50;
const LISTED_CHANGES: usize = 200;

#[derive(Serialize, Deserialize)]
struct Details {
    heading: CaseHeading,
    masks: Vec<Rect>,
    screenshot: Option<Screenshot>,
}

/// What a baseline says about a held case that ran as written.
pub enum Comparison {
    Same,
    Drifted(Text),
}

impl App {
    pub async fn approve(&self, run: i64, position: u32, ApprovalInput { masks }: ApprovalInput) -> Result<Baseline> {
        let open = self.open_result(run, position).await?;
        if let Some(refusal) = self.approval_bar(&open).await? {
            return Err(refusal);
        }
        let OpenResult { run: row, row: case, evidence, record } = open;
        let (record, hash) = record.ok_or(Missing::Evidence)?;
        let shelf = Shelf { sheet: row.sheet, run: None, record: &hash };
        let screenshot = record.last_screen().and_then(|screen| record.screenshot(screen, shelf));
        check_masks(&masks, screenshot.as_ref())?;
        blocking(move || record.keep(&evidence, &hash)).await?;
        let details = Details { heading: serde_json::from_str(&case.heading)?, masks, screenshot };
        let id = self.store.approve(&NewBaseline { run, position, details }).await?.ok_or(Error::Stale)?;
        self.confirm_decided(run, position).await?;
        let approved = self.store.baseline(id).await?.ok_or(Missing::Baseline)?;
        self.baseline_view(&self.open_sheet(row.sheet).await?, approved)
    }

    pub async fn revoke(&self, id: i64) -> Result<()> {
        let BaselineRow { sheet, environment, key, record, .. } =
            self.store.baseline(id).await?.ok_or(Missing::Baseline)?;
        self.unconfirm(sheet, environment, &key, &record).await?;
        Ok(self.store.revoke(id).await?)
    }

    pub async fn baselines(&self, sheet: i64, paging: Paging) -> Result<BaselinePage> {
        let open = self.open_sheet(sheet).await?;
        let (total, rows) = self.store.baselines(sheet, paging.offset(), paging.limit()).await?;
        Ok(BaselinePage {
            total,
            baselines: rows.into_iter().map(|row| self.baseline_view(&open, row)).collect::<Result<_>>()?,
        })
    }

    /// How the result differs from the baseline that its case has now.
    pub async fn drift(&self, run: i64, position: u32) -> Result<Vec<Drift>> {
        let open = self.open_result(run, position).await?;
        let baseline = self.baseline_of(&open).await?.ok_or(Missing::Baseline)?;
        let (now, hash) = open.record.ok_or(Missing::Evidence)?;
        blocking(move || {
            let (was, differences) = differences(&baseline, &now, &open.evidence)?;
            let was_shelf = Shelf { sheet: baseline.sheet, run: None, record: &baseline.record };
            let now_shelf = Shelf { run: Some(run), record: &hash, ..was_shelf };
            let drift = |difference: Difference| {
                let change = |change: &rowcall_judge::baseline::Change| {
                    let (record, screen) = if change.added { (&now, difference.now) } else { (&was, difference.was) };
                    let rect =
                        screen.zip(change.rect).and_then(|(screen, rect)| record.on_picture_from_corner(screen, rect));
                    Change { added: change.added, text: change.text.clone(), rect }
                };
                Drift {
                    was: difference.was.and_then(|screen| was.screenshot(screen, was_shelf)),
                    now: difference.now.and_then(|screen| now.screenshot(screen, now_shelf)),
                    changes: difference.changes.iter().take(LISTED_CHANGES).map(change).collect(),
                    total_changes: difference.changes.len() as u32,
                    regions: difference
                        .regions
                        .iter()
                        .filter_map(|&rect| now.on_picture_from_corner(difference.now?, rect))
                        .collect(),
                }
            };
            Ok(differences.into_iter().map(drift).collect())
        })
        .await
    }

    pub(crate) async fn approval_bar(&self, open: &OpenResult) -> Result<Option<Error>> {
        let OpenResult { run, row, evidence, record } = open;
        let Some((record, _)) = record else { return Ok(Some(Missing::Evidence.into())) };
        if let Some(bar) = record.showing(&|hash| evidence.get(hash).ok()?, |showing| showing.bar()) {
            return Ok(Some(Error::CannotApprove(bar)));
        }
        let is_current = row.result.as_ref().is_some_and(|result| result.decision.is_none())
            && self.store.is_standing(run.sheet, &row.key, run.id).await?
            && self.is_in_force(&self.open_sheet(run.sheet).await?, &row.key, run.environment, run.profile.as_deref());
        Ok((!is_current).then_some(Error::Stale))
    }

    pub(crate) async fn baseline_view_of(&self, open: &OpenResult) -> Result<Option<Baseline>> {
        let Some(row) = self.baseline_of(open).await? else { return Ok(None) };
        self.baseline_view(&self.open_sheet(row.sheet).await?, row).map(Some)
    }

    async fn baseline_of(&self, OpenResult { run, row, .. }: &OpenResult) -> Result<Option<BaselineRow>> {
        let profile = run.profile.as_deref().unwrap_or_default();
        Ok(self.store.baselines_for(run.sheet, run.environment, profile, &[&row.key]).await?.pop())
    }

    fn baseline_view(&self, sheet: &OpenSheet, row: BaselineRow) -> Result<Baseline> {
        let Details { heading, masks, screenshot } = serde_json::from_str(&row.details)?;
        let in_force = self.is_in_force(sheet, &row.key, row.environment, Some(&row.profile));
        Ok(Baseline {
            id: row.id,
            heading,
            environment: row.environment,
            approved_at: row.approved_at,
            masks,
            screenshot,
            in_force,
        })
    }

    /// Whether the next run would have this case, and see the app in the same way.
    fn is_in_force(&self, sheet: &OpenSheet, key: &str, environment: u32, profile: Option<&str>) -> bool {
        let today = self.destination(None, &sheet.settings, environment, Some(sheet.row.id));
        sheet.catalog.find(key).is_some() && today.is_ok_and(|today| Some(today.profile.as_str()) == profile)
    }
}

/// There is none where the baseline cannot stand in, or its recording cannot be read: the case stays held. Blocks.
pub fn compare(baseline: &BaselineRow, record: &Record, evidence: &Evidence) -> Option<Comparison> {
    if record.showing(&|hash| evidence.get(hash).ok()?, |showing| showing.bar()).is_some() {
        return None;
    }
    let day = local_day(&baseline.approved_at);
    Some(match differences(baseline, record, evidence).ok()?.1.is_empty() {
        true => Comparison::Same,
        false => Comparison::Drifted(Text::from_fn(|language| {
            say!(
                language,
                "{day}에 승인한 화면과 다릅니다. 달라진 곳을 보고 다시 승인하거나 실패로 기록하세요.",
                "The screen differs from the baseline approved on {day}. Look at what changed, and approve it again or fail it."
            )
        })),
    })
}

fn differences(baseline: &BaselineRow, now: &Record, evidence: &Evidence) -> Result<(Record, Vec<Difference>)> {
    let was = Record::load(evidence, &baseline.record)?;
    let differences = now.differences_from(&was, &masks_of(baseline)?, &|hash| evidence.get(hash).ok()?);
    Ok((was, differences))
}

pub fn masks_of(baseline: &BaselineRow) -> Result<Vec<Rect>> {
    Ok(serde_json::from_str::<Details>(&baseline.details)?.masks)
}

/// An approval that hides most of the screen would pass whatever is on it.
fn check_masks(masks: &[Rect], picture: Option<&Screenshot>) -> Result<()> {
    let (width, height) = picture.map_or((0, 0), |picture| (picture.width, picture.height));
    let fits = |start: i32, length: i32, limit: i32| start >= 0 && length > 0 && start.saturating_add(length) <= limit;
    let area = |width: i32, height: i32| i64::from(width) * i64::from(height);
    let is_sound = masks.len() <= MASKS
        && masks.iter().all(|mask| fits(mask.x, mask.width, width) && fits(mask.y, mask.height, height))
        && masks.iter().map(|mask| area(mask.width, mask.height)).sum::<i64>() * 2 <= area(width, height);
    if is_sound { Ok(()) } else { Err(Mistake::Masks.into()) }
}
