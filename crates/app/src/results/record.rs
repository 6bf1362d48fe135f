//! A result's evidence file: all that showing the case, or judging it again, takes.

use rowcall_core::{Case, CaseResult, Job, Judgement, Plan, Secrets, Trace};
use rowcall_judge::baseline::{Difference, Showing};
use rowcall_store::Evidence;
use serde::{Deserialize, Serialize};

use crate::view::{Rect, Screenshot};
use crate::{Missing, Result};

#[derive(Serialize, Deserialize)]
pub struct Record {
    pub case: Case,
    pub plan: Plan,
    pub judgement: Judgement,
    pub trace: Trace,
    pub pictures: Vec<Picture>,
}

#[derive(Serialize, Deserialize)]
pub struct Picture {
    /// Index into the trace's screens.
    pub screen: usize,
    pub hash: String,
    pub width: i32,
    pub height: i32,
}

type Fetch<'a> = &'a dyn Fn(&str) -> Option<Vec<u8>>;

/// Where a record's files are served from. With no run, they are among those that stay.
#[derive(Clone, Copy)]
pub struct Shelf<'a> {
    pub sheet: i64,
    pub run: Option<i64>,
    pub record: &'a str,
}

impl Record {
    pub fn of(Job { case, plan, .. }: &Job, result: CaseResult, pictures: Vec<Picture>, of_project: &Secrets) -> Self {
        let secrets = of_project.and(rowcall_lang::passwords_given(case, plan));
        Self {
            case: masked(case, &secrets),
            plan: result.plan,
            judgement: result.judgement,
            trace: result.trace,
            pictures,
        }
    }

    /// If it has a password that the project was given since the run: a copy without that, and without pictures.
    pub fn masked_anew(&self, secrets: &Secrets) -> Option<Self> {
        let case = masked(&self.case, secrets);
        (case != self.case || secrets.are_in(&(&self.trace, &self.plan, &self.judgement))).then(|| Self {
            case,
            plan: secrets.mask(self.plan.clone()),
            judgement: secrets.mask(self.judgement.clone()),
            trace: secrets.mask(self.trace.clone()),
            pictures: Vec::new(),
        })
    }

    pub fn load(evidence: &Evidence, hash: &str) -> Result<Self> {
        Ok(evidence.get_json(hash)?.ok_or(Missing::Evidence)?)
    }

    /// The hashes of the record, which is stored under `hash`, and of its pictures.
    pub fn files(&self, hash: &str) -> Vec<String> {
        self.pictures.iter().map(|picture| picture.hash.clone()).chain([hash.to_owned()]).collect()
    }

    /// Makes it outlast its run.
    pub fn keep(&self, evidence: &Evidence, hash: &str) -> Result<()> {
        Ok(self.files(hash).iter().try_for_each(|file| evidence.keep(file))?)
    }

    /// `fetch` gives a picture by its hash.
    pub fn showing<T>(&self, fetch: Fetch, look: impl FnOnce(Showing) -> T) -> T {
        let picture = |screen| fetch(&self.picture(screen)?.hash);
        look(Showing { plan: &self.plan, trace: &self.trace, judgement: &self.judgement, picture: &picture })
    }

    /// The masks are parts of the approved record's last picture.
    pub fn differences_from(&self, approved: &Self, masks: &[Rect], fetch: Fetch) -> Vec<Difference> {
        let masks: Vec<_> = masks.iter().filter_map(|mask| approved.in_viewport(*mask)).collect();
        approved.showing(fetch, |was| self.showing(fetch, |now| now.differences_from(was, &masks)))
    }

    pub fn picture(&self, screen: usize) -> Option<&Picture> {
        self.pictures.iter().find(|picture| picture.screen == screen)
    }

    pub fn last_screen(&self) -> Option<usize> {
        self.pictures.last().map(|picture| picture.screen).or(self.trace.screens.len().checked_sub(1))
    }

    /// A screen's screenshot, or else a drawing of it.
    pub fn screenshot(&self, screen: usize, Shelf { sheet, run, record }: Shelf) -> Option<Screenshot> {
        let (picture, (width, height)) = (self.picture(screen), self.size(screen)?);
        let path = picture
            .map_or_else(|| format!("drawings/{record}/{screen}"), |picture| format!("screenshots/{}", picture.hash));
        let src = format!("/api/sheets/{sheet}/{path}{}", run.map(|run| format!("?run={run}")).unwrap_or_default());
        Some(Screenshot {
            src,
            drawn: picture.is_none(),
            width,
            height,
            page_url: self.trace.screens[screen].url.clone(),
        })
    }

    /// Where a part of the page is on the screen's picture.
    pub fn on_picture(&self, screen: usize, rect: rowcall_core::Rect) -> Option<Rect> {
        let (width, height) = self.size(screen)?;
        on_picture(rect, self.trace.screens[screen].viewport, width, height)
    }

    /// The same, for a part that is measured from the viewport's corner.
    pub fn on_picture_from_corner(&self, screen: usize, rect: rowcall_core::Rect) -> Option<Rect> {
        let viewport = self.trace.screens.get(screen)?.viewport;
        self.on_picture(screen, rowcall_core::Rect(rect.0 + viewport.left(), rect.1 + viewport.top(), rect.2, rect.3))
    }

    /// Turns a part of the last picture into CSS pixels from the viewport's corner.
    fn in_viewport(&self, rect: Rect) -> Option<rowcall_core::Rect> {
        let screen = self.last_screen()?;
        let (width, height) = self.size(screen)?;
        let css = |pixels: i32| {
            (f64::from(pixels) / scale(self.trace.screens[screen].viewport, width, height)).round() as i32
        };
        Some(rowcall_core::Rect(css(rect.x), css(rect.y), css(rect.width), css(rect.height)))
    }

    pub fn size(&self, screen: usize) -> Option<(i32, i32)> {
        let viewport = self.trace.screens.get(screen)?.viewport;
        Some(
            self.picture(screen)
                .map_or((viewport.width(), viewport.height()), |picture| (picture.width, picture.height)),
        )
    }
}

/// A short password may occur in an id or a hash by chance, and these must stay whole.
fn masked(case: &Case, secrets: &Secrets) -> Case {
    Case { id: case.id.clone(), hash: case.hash.clone(), ..secrets.mask(case.clone()) }
}

/// A scroll bar is in the picture and not in the viewport, so the side without one gives the scale.
fn scale(viewport: rowcall_core::Rect, width: i32, height: i32) -> f64 {
    let ratio = |pixels: i32, css: i32| f64::from(pixels) / f64::from(css.max(1));
    ratio(width, viewport.width()).min(ratio(height, viewport.height()))
}

/// Turns page coordinates into the pixels of a picture of `viewport`.
fn on_picture(rect: rowcall_core::Rect, viewport: rowcall_core::Rect, width: i32, height: i32) -> Option<Rect> {
    let scale = scale(viewport, width, height);
    let span = |start: i32, length: i32, origin: i32, limit: i32| {
        let pixel = |css: f64| (((css - f64::from(origin)) * scale).round() as i32).clamp(0, limit);
        let (from, to) = (pixel(start.into()), pixel(f64::from(start) + f64::from(length)));
        (to > from).then_some((from, to - from))
    };
    let (x, width) = span(rect.left(), rect.width(), viewport.left(), width)?;
    let (y, height) = span(rect.top(), rect.height(), viewport.top(), height)?;
    Some(Rect { x, y, width, height })
}

#[cfg(test)]
mod tests {
    use rowcall_core::Rect as PageRect;

    use super::*;

    #[test]
    fn a_place_is_scrolled_scaled_and_clipped_onto_its_picture() {
        let viewport = PageRect(0, 500, 1280, 720);
        let at = |rect, width, height| on_picture(rect, viewport, width, height).map(|r| [r.x, r.y, r.width, r.height]);
        assert_eq!(at(PageRect(100, 600, 50, 20), 1280, 720), Some([100, 100, 50, 20]));
        assert_eq!(at(PageRect(100, 600, 50, 20), 2560, 1440), Some([200, 200, 100, 40]));
        assert_eq!(at(PageRect(100, 600, 50, 20), 1295, 720), Some([100, 100, 50, 20]));
        assert_eq!(at(PageRect(1200, 400, 200, 200), 1280, 720), Some([1200, 0, 80, 100]));
        assert_eq!(at(PageRect(100, 100, 50, 20), 1280, 720), None);
    }
}
