//! Finds a step's target on the present screen. A miss is visible, so this may try harder than a claim would.

use rowcall_core::{Kind, Obstacle, Target};
use rowcall_screen::words::{has_term, is_term, mentions, split};
use rowcall_screen::{Element, Fit, Found, Match, Name, Role, Want};

use crate::case::driver::{Done, Driver, Spot};
use crate::target::words::is_listed;

pub enum Lookup {
    /// The name fits the whole label of something that can be acted on.
    Sure(Spot),
    Loose(Spot),
    Tied(Vec<Spot>),
    Missing,
}

/// Each way to cut unmarked words in two, the longest head first.
pub fn cuts(name: &str) -> impl Iterator<Item = (&str, &str)> {
    name.rmatch_indices(' ')
        .map(|(at, _)| (name[..at].trim_end_matches([' ', ':']), name[at..].trim_start_matches([' ', ':'])))
        .filter(|(head, tail)| !head.is_empty() && !tail.is_empty())
}

pub fn renamed(target: &Target, name: &str) -> Target {
    Target { name: Some(name.to_owned()), uncut: Vec::new(), ..target.clone() }
}

fn describe(spot: &Spot) -> String {
    let element = spot.element();
    match element.screen().record_of(element) {
        Some(row) if row.key() == element.text() => row.element.text().replace('\n', " "),
        Some(row) => format!("{} ({})", element.title(), row.key()),
        None => element.title(),
    }
}

/// The row that the target is said to be in.
pub fn row_around(target: &Target) -> Option<&Target> {
    target.within.as_deref().filter(|scope| scope.kind == Some(Kind::Row))
}

impl Lookup {
    /// The only one, or else a tie.
    pub fn among(mut spots: Vec<Spot>) -> Self {
        if spots.len() > 1 { Self::Tied(spots) } else { spots.pop().map_or(Self::Missing, Self::Sure) }
    }

    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Missing)
    }

    pub fn spot(self) -> Option<Spot> {
        match self {
            Self::Sure(spot) | Self::Loose(spot) => Some(spot),
            _ => None,
        }
    }

    pub fn sure(self) -> Option<Spot> {
        if let Self::Sure(spot) = self { Some(spot) } else { None }
    }

    pub fn or(self, other: impl FnOnce() -> Self) -> Self {
        let rank = |lookup: &Self| match lookup {
            Self::Sure(_) => 3,
            Self::Tied(_) => 2,
            Self::Loose(_) => 1,
            Self::Missing => 0,
        };
        if rank(&self) == 3 {
            return self;
        }
        let other = other();
        if rank(&other) > rank(&self) { other } else { self }
    }

    pub fn or_stop(self, target: &Target) -> Done<Spot> {
        match self {
            Self::Sure(spot) | Self::Loose(spot) => Ok(spot),
            Self::Tied(tied) => {
                Err(Obstacle::Tied { name: target.label(), candidates: tied.iter().map(describe).collect() }.into())
            }
            Self::Missing => Err(Obstacle::Missing { name: target.label() }.into()),
        }
    }
}

impl Driver<'_, '_> {
    pub fn look_up(&self, target: &Target) -> Lookup {
        if target.pin.is_some() {
            return self.look_up_pinned(target);
        }
        let target = &self.rescoped(target);
        if target.kind == Some(Kind::Row) {
            return self.look_up_row(target).or(|| {
                if target.name.is_some() {
                    self.find(&Target { kind: None, within: None, ..target.clone() }, Want::Control)
                } else {
                    Lookup::Missing
                }
            });
        }
        let lookup = self.find(target, Want::Control);
        // "Ivy's comment", on a page of comments, is the row itself.
        let is_the_record = |name: &str| {
            is_term("records", &name.to_lowercase())
                || self.screen.titles().first().is_some_and(|title| Name::new(name).fit(title) >= Some(Fit::Bare))
        };
        if let Some(row) = row_around(target).filter(|_| {
            !matches!(lookup, Lookup::Sure(_)) && !target.quoted && target.name.as_deref().is_some_and(is_the_record)
        }) {
            return self.look_up_cell(target).or(|| self.look_up_row(row));
        }
        lookup
            .or(|| self.find_unscoped(target, Want::Control))
            .or(|| self.look_up_as_one_label(target))
            .or(|| self.look_up_cell(target))
            .or(|| self.look_up_row(target))
            .or(|| self.look_up_in_parts(target))
            .or(|| self.look_up_beside(target))
            .or(|| self.look_up_captioned_link(target))
            .or(|| self.look_up_misspelt(target))
    }

    pub fn find(&self, target: &Target, want: Want) -> Lookup {
        // A control that may commit data needs its whole name: "Submit" is not "Undo submit".
        let is_safe = |found: &Match| {
            found.fit.is_whole()
                || want == Want::Field
                || !found.element.role().is_pressable()
                || !found.element.may_commit()
                || found.element.role() == Role::Option
                || self.screen.record_of(found.element).is_some_and(|row| row.opener() == found.element)
        };
        let found = self.screen.find(target, want, &self.focus);
        if let Some(button) = self.button_with_its_object(&found, target) {
            return Lookup::Sure(button);
        }
        match found {
            Found::One(found) if !is_safe(&found) => Lookup::Missing,
            Found::One(found) if self.is_behind_own_dialog(found.element) => Lookup::Loose(self.spot(found.element)),
            // A group's caption names its field, not one of its choices.
            Found::One(found)
                if want == Want::Control
                    && found.element.role() == Role::Radio
                    && target
                        .spellings()
                        .all(|name| Name::new(name).fit(&Name::new(&found.element.title())).is_none())
                    && target.name.is_some() =>
            {
                Lookup::Missing
            }
            Found::Tied(tied) if self.is_behind_own_dialog(tied[0].element) => Lookup::Missing,
            Found::One(found)
                if found.fit.is_whole()
                    && (found.element.control().is_some()
                        || found.element.toggle().is_some()
                        || found.element.is_column_header()) =>
            {
                Lookup::Sure(self.spot(found.element))
            }
            Found::One(found) if found.fit == Fit::Scattered && found.element.control().is_none() => Lookup::Missing,
            Found::One(found) => Lookup::Loose(self.spot(found.element)),
            Found::Tied(tied)
                if tied[0].fit.is_whole() || tied[0].element.control().is_some() && tied[0].fit > Fit::Scattered =>
            {
                Lookup::Tied(tied.iter().map(|found| self.spot(found.element)).collect())
            }
            _ => Lookup::Missing,
        }
    }

    fn button_with_its_object(&self, found: &Found, target: &Target) -> Option<Spot> {
        let candidates = match found {
            Found::One(only) => std::slice::from_ref(only),
            Found::Tied(tied) => tied,
            Found::Missing => return None,
        };

        let mut buttons = candidates.iter().filter(|found| self.only_adds_its_object(found, target));
        buttons.next().filter(|_| buttons.next().is_none()).map(|button| self.spot(button.element))
    }

    /// "Save" names "Save changes", and "Delete" names "Delete user" on a user's page. Neither names "Delete all".
    fn only_adds_its_object(&self, found: &Match, target: &Target) -> bool {
        let Some(name) = target.name.as_deref().filter(|name| has_term("commits", name)).map(Name::new) else {
            return false;
        };
        let is_its_object = |word: &String| {
            name.has_word(word)
                || !has_term("commits", word)
                    && !is_listed("sweeping", word)
                    && (is_listed("objects", word) || self.is_the_subject_here(word))
        };
        matches!(found.fit, Fit::Start | Fit::Part)
            && found.element.role().is_pressable()
            && !self.is_behind_own_dialog(found.element)
            && split(&found.element.title()).iter().all(is_its_object)
    }

    /// The name is the whole label, or the start of one that does no harm or adds nothing.
    pub fn fits_safely(&self, found: &Match, target: &Target) -> bool {
        found.fit.is_whole()
            || found.fit == Fit::Start && !found.element.may_commit()
            || self.only_adds_its_object(found, target)
    }

    /// The title of the page or of its front dialog has the word.
    pub fn is_the_subject_here(&self, word: &str) -> bool {
        let of_dialog = self.screen.front_dialog().map(|dialog| dialog.titles()).unwrap_or_default();
        self.screen.titles().iter().any(|title| title.has_word(word))
            || of_dialog.iter().any(|title| Name::new(title).has_word(word))
    }

    pub fn is_behind_own_dialog(&self, element: Element) -> bool {
        element.layer().is_none()
            && self.screen.front_dialog().is_some_and(|dialog| self.is_invited(dialog) && dialog.is_modal())
    }

    /// A scope that cannot be told is only a hint, unless it is a row: acting in the wrong row does harm.
    pub fn find_unscoped(&self, target: &Target, want: Want) -> Lookup {
        let Some(scope) = target.within.as_deref() else { return Lookup::Missing };
        let is_a_row = |scope: &Target| {
            scope.kind == Some(Kind::Row) || scope.kind.is_none() && !self.screen.rows(scope, &self.focus).is_empty()
        };
        let is_a_missing_dialog = scope.kind == Some(Kind::Dialog)
            && self.screen.front_dialog().is_none()
            && self.screen.layers().next().is_none()
            && self.screen.observation().window == 0
            && self.focus.earlier.last().is_some_and(|before| before.all().text() == self.screen.all().text());
        if is_a_row(scope) || is_a_missing_dialog {
            return Lookup::Missing;
        }
        let wider = Target {
            within: scope.within.clone(),
            sides: [target.sides.as_slice(), &scope.sides].concat(),
            ..target.clone()
        };
        self.find(&wider, want).or(|| self.find_unscoped(&wider, want))
    }

    /// "Edit Profile" reads like "edit the row Profile", and may be one label.
    fn look_up_as_one_label(&self, target: &Target) -> Lookup {
        let row = row_around(target);
        let label = target
            .name
            .as_ref()
            .zip(row.and_then(|row| row.name.as_ref()))
            .map(|(verb, row)| Target::named(format!("{verb} {row}")));
        label.and_then(|label| self.find(&label, Want::Control).sure()).map_or(Lookup::Missing, Lookup::Sure)
    }

    /// "The name in Kim's row" is what that row has in the column.
    fn look_up_cell(&self, target: &Target) -> Lookup {
        let is_in_a_row = row_around(target).is_some();
        let cells = self.screen.column(target, &self.focus).filter(|_| is_in_a_row).unwrap_or_default();
        let [cell] = cells.as_slice() else {
            // A list without columns shows a record's name as its link.
            let is_its_name = target.spellings().any(|name| mentions(name, "title") || mentions(name, "name"));
            return target.within.as_deref().filter(|_| is_in_a_row && is_its_name).map_or(Lookup::Missing, |row| {
                match self.screen.rows(row, &self.focus).as_slice() {
                    [(row, _)] => Lookup::Loose(self.spot(row.opener())),
                    _ => Lookup::Missing,
                }
            });
        };
        let mut controls = cell.subtree().skip(1).filter(|control| control.is_usable() && control.role().is_control());
        let only = controls.next().filter(|first| controls.all(|other| first.contains(other)) && !first.may_commit());
        only.or_else(|| {
            cell.region()
                .runs()
                .next()
                .filter(|run| run.control().is_none_or(|control| !cell.contains(control) || control == *cell))
        })
        .map_or(Lookup::Missing, |element| Lookup::Sure(self.spot(element)))
    }

    fn look_up_row(&self, target: &Target) -> Lookup {
        if !matches!(target.kind, Some(Kind::Row | Kind::Card | Kind::Link) | None) {
            return Lookup::Missing;
        }
        let mut rows = self.screen.rows(target, &self.focus);
        rows.retain(|(row, _)| !self.is_behind_own_dialog(row.element));
        let [(row, fit)] = rows.as_slice() else {
            return Lookup::among(rows.iter().map(|(row, _)| self.spot(row.opener())).collect());
        };
        let is_a_link = |holder: &Element| holder.control().is_some_and(|control| control.role() == Role::Link);
        let holder = target
            .spellings()
            .find_map(|name| row.holder_of(name))
            .map(|(holder, _)| holder)
            .filter(|holder| is_a_link(holder) || !is_a_link(&row.opener()));
        let spot = self.spot(holder.unwrap_or_else(|| row.opener()));
        if fit.is_whole() || target.kind == Some(Kind::Row) { Lookup::Sure(spot) } else { Lookup::Loose(spot) }
    }
}
