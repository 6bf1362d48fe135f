//! Runs sheets at set times, for as long as the studio is up.

use std::convert::Infallible;
use std::time::Duration;

use jiff::Timestamp;
use jiff::civil::Time;
use jiff::tz::TimeZone;

use crate::view::{Automation, RunInput, Schedule};
use crate::{App, Missing, Mistake, Result};

pub const TIMES_LIMIT: usize = 48;
/// Another process may have changed a schedule, and a machine that sleeps stops its timers.
const LONGEST_NAP: Duration = Duration::from_secs(30);
/// A time that passed longer ago than this, while the machine slept, is left out.
const GRACE: Duration = Duration::from_secs(10 * 60);

impl App {
    pub async fn automation(&self, sheet: i64) -> Result<Automation> {
        let settings = self.settings(self.sheet_row(sheet).await?.project).await?;
        let schedule = settings.schedules.get(&sheet).cloned();
        Ok(Automation {
            next_run: schedule
                .as_ref()
                .and_then(|schedule| schedule.next_after(Timestamp::now()))
                .map(|at| at.to_string()),
            schedule,
            webhook: settings.webhook.as_ref().map(|webhook| webhook.view()),
            undelivered: self.store.undelivered(sheet).await?,
        })
    }

    pub async fn set_schedule(&self, sheet: i64, schedule: Schedule) -> Result<Automation> {
        let is_sound = schedule.times.len() <= TIMES_LIMIT
            && schedule.times.iter().all(|time| time.parse::<Time>().is_ok())
            && schedule.days.iter().all(|day| (1..=7).contains(day))
            && schedule.next_after(Timestamp::now()).is_some();
        self.edit_settings(self.sheet_row(sheet).await?.project, |mut settings| {
            settings.environment(schedule.environment).ok_or(Missing::Environment)?;
            match schedule.times.is_empty() {
                true => settings.schedules.remove(&sheet),
                false if is_sound => settings.schedules.insert(sheet, schedule),
                false => return Err(Mistake::Schedule.into()),
            };
            Ok(settings)
        })
        .await?;
        self.rescheduled.notify_one();
        self.automation(sheet).await
    }

    /// Of several studios on one data folder, only one does.
    pub async fn keep_schedules(self) -> Infallible {
        let (mut turn, mut looked) = (None, Timestamp::now());
        loop {
            turn = turn.or_else(|| self.store.take_schedules().ok().flatten());
            let (now, mut nap) = (Timestamp::now(), LONGEST_NAP);
            let schedules = if turn.is_some() { self.schedules().await } else { Ok(Vec::new()) };
            for (sheet, schedule) in schedules.inspect_err(|error| tracing::error!("{error}")).unwrap_or_default() {
                if schedule.next_after(looked.max(now - GRACE)).is_some_and(|due| due <= now) {
                    tokio::spawn(self.clone().run_on_schedule(sheet, schedule.environment));
                }
                nap = schedule.next_after(now).map_or(nap, |due| nap.min(due.duration_since(now).unsigned_abs()));
            }
            looked = looked.max(now);
            tokio::time::timeout(nap, self.rescheduled.notified()).await.ok();
        }
    }

    async fn schedules(&self) -> Result<Vec<(i64, Schedule)>> {
        let mut schedules = Vec::new();
        for project in self.store.project_ids().await? {
            schedules.extend(self.settings(project).await?.schedules);
        }
        Ok(schedules)
    }

    /// Runs do not pile up behind one that is slow.
    async fn run_on_schedule(self, sheet: i64, environment: u32) {
        if self.last_run(sheet).await.is_ok_and(|run| run.is_some_and(|run| run.finished_at.is_none())) {
            return;
        }
        if let Err(error) =
            self.start_run(sheet, RunInput { environment: Some(environment), ..RunInput::default() }).await
        {
            tracing::error!(sheet, "{error}");
            self.tell_of_refusal(sheet, environment, &error).await.ok();
        }
    }
}

impl Schedule {
    /// A time that a change of the clocks skips comes after the change, and one that it repeats comes once.
    fn next_after(&self, moment: Timestamp) -> Option<Timestamp> {
        let zone = TimeZone::get(&self.time_zone).ok()?;
        let days = std::iter::successors(Some(zone.to_datetime(moment).date()), |day| day.tomorrow().ok()).take(8);
        let days = days.filter(|day| self.days.contains(&(day.weekday().to_monday_one_offset() as u8)));
        let times =
            days.flat_map(|day| self.times.iter().filter_map(move |time| Some(day.to_datetime(time.parse().ok()?))));
        times.filter_map(|time| zone.to_timestamp(time).ok()).filter(|time| *time > moment).min()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_time_keeps_to_its_days_and_comes_once_when_the_clocks_change() {
        let next = |times: &[&str], days: &[u8], after: &str| {
            let times = times.iter().map(|time| time.to_string()).collect();
            let schedule = Schedule { times, days: days.into(), time_zone: "Europe/Berlin".into(), environment: 0 };
            schedule.next_after(after.parse().unwrap()).map(|at| at.to_string())
        };
        assert_eq!(next(&["18:00", "09:00"], &[1, 5], "2027-01-01T08:00:00Z").unwrap(), "2027-01-01T17:00:00Z");
        assert_eq!(next(&["18:00", "09:00"], &[1, 5], "2027-01-01T17:00:00Z").unwrap(), "2027-01-04T08:00:00Z");
        assert_eq!(next(&["02:30"], &[7], "2027-03-27T12:00:00Z").unwrap(), "2027-03-28T01:30:00Z");
        assert_eq!(next(&["02:30"], &[7], "2027-10-31T00:30:00Z").unwrap(), "2027-11-07T01:30:00Z");
        assert_eq!(next(&["09:00"], &[], "2027-01-01T08:00:00Z"), None);
    }
}
