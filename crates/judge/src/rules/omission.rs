//! "All paid orders are listed" says more than that each listed order is paid.

use rowcall_core::{Check, Finding, Kind, Pick, Predicate};
use rowcall_screen::words::has_term;

use crate::locate::listing::has_other_pages;
use crate::locate::reading::read;
use crate::moment::Moment;

/// A row that the list had before it was filtered, with a value like those that are left, is gone.
pub fn doubt(moment: &Moment, check: &Check) -> Option<Finding> {
    let is_of_a_column = check.subject.pick == Some(Pick::All)
        && check.subject.kind == Some(Kind::Column)
        && matches!(check.predicate, Predicate::Is(_) | Predicate::Says(_));
    if !is_of_a_column || !has_term("every_one", &moment.claim.source.text) || has_other_pages(moment) {
        return None;
    }
    // A second condition, or a change of data, may be why.
    if moment.entries().len() > 1 || moment.has_written() && moment.last_touched()?.may_commit() {
        return None;
    }
    let previous = moment.previous().filter(|previous| previous.screen.path() == moment.screen.path())?;
    let (now, before) = (read(moment, &check.subject).ok()?, read(&previous, &check.subject).ok()?);
    let alike: Vec<_> = before.iter().filter(|old| now.iter().any(|kept| kept.value == old.value)).collect();
    let listed: Vec<&str> = now.iter().filter_map(|kept| Some(moment.screen.record_of(kept.element)?.key())).collect();
    let mut keys = alike.iter().filter_map(|old| Some(previous.screen.record_of(old.element)?.key()));
    let missing = keys.find(|key| !listed.contains(key)).filter(|_| alike.len() > now.len())?;
    Some(Finding::Lacks { text: missing.into(), instead: None })
}
