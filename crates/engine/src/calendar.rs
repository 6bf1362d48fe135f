//! Picks a day in an open calendar.

use rowcall_core::Obstacle;
use rowcall_screen::words::{has_term, mentions};
use rowcall_screen::{Date, Element, LayerKind};

use crate::driver::{Done, Driver, Spot};

const MOST_MONTHS_TURNED: usize = 120;

impl Driver<'_, '_> {
    pub async fn pick_date(&mut self, date: Date) -> Done {
        let missing = || Obstacle::Missing { name: format!("{}-{:02}-{:02}", date.year, date.month, date.day) };
        for _ in 0..MOST_MONTHS_TURNED {
            let (control, is_the_day) = self.next_move(date).ok_or_else(missing)?;
            self.press(&control).await?;
            if is_the_day {
                return Ok(());
            }
        }
        Err(missing().into())
    }

    fn next_move(&self, date: Date) -> Option<(Spot, bool)> {
        let calendar = self.screen.layers_of(LayerKind::Calendar).next_back()?.element;
        let caption: Vec<&str> = calendar
            .region()
            .runs()
            .map(Element::text)
            .take_while(|text| *text != "1")
            .take(12)
            .filter(|text| text.parse::<u8>().is_err())
            .collect();
        let direction = match Date::parse_month(&caption.join(" "))?.cmp(&(date.year, date.month)) {
            std::cmp::Ordering::Equal => return self.day_of_month(date.day).map(|day| (day, true)),
            std::cmp::Ordering::Less => "next",
            std::cmp::Ordering::Greater => "previous",
        };
        let turns = |button: &Element| {
            button.is_seen()
                && button.role().is_pressable()
                && (button.means(direction) || mentions(&button.title(), direction))
        };
        let turns_a_year = |button: &Element| has_term("years", &button.title());
        let middle = calendar.rect().left() + calendar.rect().width() / 2;
        // The month's arrow stands inside the year's.
        let button = calendar
            .subtree()
            .filter(turns)
            .min_by_key(|button| (turns_a_year(button), (button.rect().left() - middle).abs()))?;
        Some((self.spot(button), false))
    }

    /// The days before the first are the end of the month before.
    pub fn day_of_month(&self, day: i8) -> Option<Spot> {
        let calendar = self.screen.layers_of(LayerKind::Calendar).next_back()?.element;
        let found =
            calendar.region().runs().skip_while(|run| run.text() != "1").find(|run| run.text().parse() == Ok(day))?;
        Some(self.spot(found))
    }
}
