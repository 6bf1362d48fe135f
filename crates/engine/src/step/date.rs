//! Gives a date, or a range of two, to a field that may have a format and a calendar of its own.

use rowcall_core::Action;
use rowcall_screen::{Amount, Date, Element, LayerKind};

use crate::case::driver::{Done, Driver, Spot, Stop};
use crate::target::words::{is_listed, listed};

/// A day and nothing else.
pub fn day_of(text: &str) -> Option<Date> {
    Date::parse(text).filter(|date| date.seconds.is_none() && text.chars().count() <= 20)
}

/// "20", "day 20", "the 20th" or 20일.
pub fn day_number(text: &str) -> Option<i8> {
    let amount = Amount::parse(text)?;
    (amount.unit.is_empty() || is_listed("days", &amount.unit)).then_some(amount.number as i8)
}

pub fn range_of(text: &str) -> Option<[&str; 2]> {
    let mut halves = listed("until").iter().filter_map(|mark| text.split_once(mark.as_str()));
    halves.find(|(from, to)| day_of(from).is_some() && day_of(to).is_some()).map(|(from, to)| [from.trim(), to.trim()])
}

/// The date as a placeholder such as `DD/MM/YYYY` asks for it.
fn in_format(date: Date, placeholder: &str) -> Option<String> {
    let format = placeholder.to_lowercase();
    let is_one = ["yyyy", "mm", "dd"].iter().all(|part| format.contains(part)) && format.len() <= 14;
    let filled = format.replace("yyyy", &date.year.to_string()).replace("mm", &format!("{:02}", date.month));
    is_one.then(|| filled.replace("dd", &format!("{:02}", date.day)))
}

fn is_drawn_by_the_page(field: Element) -> bool {
    field.tag() != "select"
        && !field.is_editor()
        && matches!(field.node().input_type.as_str(), "" | "text" | "button" | "tel")
}

impl Driver<'_, '_> {
    /// Types the date as the sheet has it, and turns to the calendar if the field does not take it so. Tells whether
    /// the text was a date for a field that needs such care.
    pub async fn put_date(&mut self, field: &Spot, text: &str) -> Done<bool> {
        let Some(date) = day_of(text).filter(|_| range_of(text).is_none() && field.element().takes_text()) else {
            return self.choose_date(field, text).await;
        };
        if !is_drawn_by_the_page(field.element()) {
            return Ok(false);
        }
        // 2031-03-09 is how sheets write a day, whatever the app's format. Any other way of writing it may be the test.
        let node = field.element().node();
        let is_neutral = in_format(date, "yyyy-mm-dd").as_deref() == Some(text);
        let takes_it_so = node.placeholder.to_lowercase().contains("yyyy-mm-dd")
            || day_of(&node.value).and_then(|held| in_format(held, "yyyy-mm-dd")).as_ref() == Some(&node.value);
        if is_neutral && !takes_it_so && !self.goes_on_in_the_calendar() {
            return self.choose_date(field, text).await;
        }
        self.type_into(field, text).await?;
        let has_calendar = self.shows_a_calendar();
        self.leave_calendar().await?;
        let holds_it = self
            .again(field)
            .is_none_or(|now| now.element().value() == text || Date::parse(&now.element().value()) == Some(date));
        if !holds_it && (has_calendar || in_format(date, &field.element().node().placeholder).is_some()) {
            self.choose_date(field, text).await?;
        }
        Ok(true)
    }

    /// Picks the date or the range in the field's calendar, and types it where there is none.
    pub async fn choose_date(&mut self, field: &Spot, text: &str) -> Done<bool> {
        let ends = range_of(text).map_or(vec![text], Vec::from);
        let days: Option<Vec<Date>> = ends.iter().map(|end| day_of(end)).collect();
        let Some(days) = days.filter(|_| field.element().tag() != "select" && !field.element().is_editor()) else {
            return Ok(false);
        };
        let other_end = self.other_end(field).filter(|_| days.len() == 2);
        if is_drawn_by_the_page(field.element()) && self.open_calendar(field).await? {
            self.note(field, Some(text));
            match self.pick_days(&days, other_end.as_ref()).await {
                // A day that the calendar does not offer can still be typed.
                Err(Stop::Step(_)) if field.element().takes_text() => {}
                picked => return picked.map(|()| true),
            }
        }
        if !field.element().takes_text() {
            return Ok(false);
        }
        let Some(other_end) = other_end else {
            let typed = in_format(days[0], &field.element().node().placeholder).filter(|_| days.len() == 1);
            self.type_into(field, typed.as_deref().unwrap_or(text)).await?;
            return self.leave_calendar().await.map(|()| true);
        };
        for (field, end) in [field, &other_end].into_iter().zip(ends) {
            Box::pin(self.choose_date(field, end)).await?;
        }
        Ok(true)
    }

    async fn pick_days(&mut self, days: &[Date], other_end: Option<&Spot>) -> Done {
        for (position, &day) in days.iter().enumerate() {
            if let Some(other_end) = other_end.filter(|_| position == 1 && !self.shows_a_calendar()) {
                self.open_calendar(other_end).await?;
            }
            self.pick_date(day).await?;
        }
        self.confirm_popup().await
    }

    /// A picker takes what was typed only when the focus leaves it.
    async fn leave_calendar(&mut self) -> Done {
        if self.shows_a_calendar() && !self.goes_on_in_the_calendar() {
            self.click_away().await?;
        }
        Ok(())
    }

    pub fn shows_a_calendar(&self) -> bool {
        self.screen.layers_of(LayerKind::Calendar).next().is_some()
    }

    fn goes_on_in_the_calendar(&self) -> bool {
        self.upcoming.first().is_some_and(|next| {
            let target = next.action.target().and_then(|target| self.look_up(target).spot());
            matches!(next.action, Action::Press { .. })
                || target.and_then(|target| target.element().layer().map(|layer| layer.kind))
                    == Some(LayerKind::Calendar)
        })
    }

    /// By a click on the field, or else on the icon beside it.
    async fn open_calendar(&mut self, field: &Spot) -> Done<bool> {
        let is_its_own =
            self.screen.layers_of(LayerKind::Calendar).any(|calendar| calendar.element.contains(field.element()))
                || self.focus.has_touched(field.element());
        if self.shows_a_calendar() && is_its_own {
            return Ok(true);
        }
        match self.press(field).await {
            Err(Stop::Step(_)) | Ok(()) => {}
            Err(stop) => return Err(stop),
        }
        let is_its_icon = |icon: &Element| {
            icon.is_seen() && icon.is_icon() && icon.means("calendar") && icon.distance(field.element().rect()) < 60
        };
        let icon = self.screen.front().elements().find(is_its_icon).map(|icon| self.spot(icon));
        if let Some(icon) = icon.filter(|_| !self.shows_a_calendar()) {
            self.press(&icon).await?;
        }
        Ok(self.shows_a_calendar())
    }

    /// The second box of a range, right after the first.
    fn other_end(&self, field: &Spot) -> Option<Spot> {
        let first = self.screen.element(field.element().id())?;
        let next = self.screen.all().fields().find(|next| first.precedes(*next) && next.tag() == "input")?;
        let is_its_pair = next.distance(first.rect()) < 90
            && (next.title() == first.title()
                || !next.is_labelled()
                || first.kinship(next) + 3 >= first.ancestors().count());
        is_its_pair.then(|| self.spot(next))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_is_two_days() {
        assert_eq!(range_of("2031-03-01 ~ 2031-03-09"), Some(["2031-03-01", "2031-03-09"]));
        assert_eq!(range_of("03/01/2031 - 03/09/2031"), Some(["03/01/2031", "03/09/2031"]));
        assert_eq!(range_of("2031-03-01"), None);
        assert_eq!(range_of("Trip to 2031-03-01"), None);
    }

    #[test]
    fn a_placeholder_gives_the_format() {
        let date = Date::parse("2031-03-09").unwrap();
        assert_eq!(in_format(date, "DD/MM/YYYY").as_deref(), Some("09/03/2031"));
        assert_eq!(in_format(date, "Pick a date"), None);
    }
}
