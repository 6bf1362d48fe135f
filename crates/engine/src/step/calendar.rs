//! Picks a day in an open calendar.

use rowcall_browser::{Attempt, Input, MouseButton};
use rowcall_core::Obstacle;
use rowcall_screen::words::{has_term, mentions};
use rowcall_screen::{Date, Element, LayerKind, Role};

use crate::case::driver::{Done, Driver, Spot};

const MOST_MONTHS_TURNED: u32 = 120;

impl Driver<'_, '_> {
    pub async fn pick_date(&mut self, date: Date) -> Done {
        let missing = || Obstacle::Missing { name: format!("{}-{:02}-{:02}", date.year, date.month, date.day) };
        let mut seen = Vec::new();
        for _ in 0..MOST_MONTHS_TURNED {
            // Arrows that were misread lead back to a month that has been shown.
            let shown =
                self.screen.layers_of(LayerKind::Calendar).next_back().map(|month| month.element.text().to_owned());
            if seen.contains(&shown) {
                break;
            }
            seen.push(shown);
            let (control, months_to_go) = self.next_move(date).ok_or_else(missing)?;
            self.press(&control).await?;
            if months_to_go == 0 {
                return Ok(());
            }
            self.keep_turning(&control, months_to_go, date).await?;
        }
        Err(missing().into())
    }

    /// An arrow that has shown how far it turns is pressed the rest of the way, without reading each month.
    async fn keep_turning(&mut self, pressed: &Spot, months_before: i32, date: Date) -> Done {
        let is_the_same = |arrow: &Spot| self.again(pressed).is_some_and(|now| now.element() == arrow.element());
        let Some((arrow, months)) = self.next_move(date).filter(|(arrow, _)| is_the_same(arrow)) else { return Ok(()) };
        let presses = months.checked_div(months_before - months).unwrap_or_default();
        if presses < 2 {
            return Ok(());
        }
        for _ in 0..presses {
            let click = Input::Click { node: arrow.element().id(), button: MouseButton::Left, count: 1 };
            if self.lane.act(click).await? != Attempt::Done {
                break;
            }
        }
        self.settle().await
    }

    /// What to press next, and how many months away the day is.
    fn next_move(&self, date: Date) -> Option<(Spot, i32)> {
        let calendar = self.screen.layers_of(LayerKind::Calendar).next_back()?.element;
        // The month and the year may be shown in selects.
        let shown = |part: Element| match part.role() {
            Role::Text => Some(part.text().to_owned()),
            role => {
                (role.is_field() && part.is_seen()).then(|| part.value()).filter(|value| Date::parse(value).is_none())
            }
        };
        let caption: Vec<String> = calendar
            .subtree()
            .filter_map(shown)
            .filter(|text| !text.is_empty())
            .take_while(|text| text.parse::<u8>().is_err())
            .collect();
        let (year, month) = Date::parse_month(&caption.join(" "))?;
        let months_to_go = i32::from(date.year - year) * 12 + i32::from(date.month - month);
        let direction = match months_to_go.cmp(&0) {
            std::cmp::Ordering::Equal => return self.day_of_month(date.day).map(|day| (day, 0)),
            std::cmp::Ordering::Greater => "next",
            std::cmp::Ordering::Less => "previous",
        };
        let turns = |button: &Element| {
            button.is_seen()
                && !button.control().unwrap_or(*button).text().contains(|character: char| character.is_ascii_digit())
                && (button.role().is_pressable() || button.is_icon())
                && (button.means(direction) || mentions(&button.title(), direction))
        };
        let turns_a_year = |button: &Element| has_term("years", &button.title());
        // A range shows two months side by side, and the first one's caption is the one that was read.
        let caption = calendar.region().runs().find(|run| run.text().contains(&year.to_string()));
        let around = caption.unwrap_or(calendar).rect();
        let middle = around.left() + around.width() / 2;
        // The month's arrow stands inside the year's. Days of the next month are marked as "next" too, but have digits.
        let button = calendar.subtree().filter(turns).min_by_key(|button| {
            (turns_a_year(button) != (months_to_go.abs() >= 12), (button.rect().left() - middle).abs())
        })?;
        (turns_a_year(&button) || months_to_go.unsigned_abs() < MOST_MONTHS_TURNED)
            .then(|| (self.spot(button), months_to_go))
    }

    /// The days before the first are the end of the month before.
    pub fn day_of_month(&self, day: i8) -> Option<Spot> {
        let calendar = self.screen.layers_of(LayerKind::Calendar).next_back()?.element;
        let found =
            calendar.region().runs().skip_while(|run| run.text() != "1").find(|run| run.text().parse() == Ok(day))?;
        Some(self.spot(found))
    }
}
