//! Finds a step's target on the live screen. A miss is visible, so this may try harder than a claim would.

use rowcall_browser::Input;
use rowcall_core::{Kind, Obstacle, Target, Trait};
use rowcall_screen::words::{key, mentions};
use rowcall_screen::{Element, Fit, Found, Match, Name, Role, Want};

use crate::driver::{Done, Driver, Spot};

const MOST_SCROLLS: usize = 60;

pub enum Lookup {
    /// The name fits the whole label of something that can be acted on.
    Sure(Spot),
    Loose(Spot),
    Tied(Vec<String>),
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

fn describe(found: &Match) -> String {
    let element = found.element;
    match element.screen().record_of(element).map(|row| row.key()).filter(|key| *key != element.text()) {
        Some(record) => format!("{} ({record})", element.title()),
        None => element.title(),
    }
}

impl Lookup {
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
            Self::Tied(candidates) => Err(Obstacle::Tied { name: target.label(), candidates }.into()),
            Self::Missing => Err(Obstacle::Missing { name: target.label() }.into()),
        }
    }
}

impl Driver<'_, '_> {
    pub async fn locate(&mut self, target: &Target) -> Done<Spot> {
        let mut lookup = self.look_up(target);
        for _ in 0..MOST_SCROLLS {
            // A virtual list draws a row only as it scrolls into view.
            let partial = self.screen.main_list().filter(|list| matches!(lookup, Lookup::Missing) && list.is_partial());
            let Some(scroller) = partial
                .and_then(|list| list.rows().next()?.element.ancestors().find(|around| around.is(Trait::Scrolls)))
                .map(Element::id)
            else {
                break;
            };
            let before = self.screen_index();
            self.send(Input::ScrollPage { within: scroller }).await?;
            lookup = self.look_up(target);
            if self.screen_index() == before {
                break;
            }
        }
        if !matches!(lookup, Lookup::Sure(_) | Lookup::Tied(_)) {
            if let Some(spot) = self.open_what_holds(target).await? {
                return Ok(spot);
            }
            if matches!(lookup, Lookup::Missing) {
                if let Some(spot) = self.open_scope(target).await? {
                    return Ok(spot);
                }
                if let Some(spot) = self.look_in_menus(target).await? {
                    return Ok(spot);
                }
            }
        }
        lookup.or_stop(target)
    }

    /// Looks at the present screen only.
    pub fn look_up(&self, target: &Target) -> Lookup {
        if target.kind == Some(Kind::Row) {
            return self.look_up_row(target).or(|| {
                if target.name.is_some() {
                    self.find(&Target { kind: None, within: None, ..target.clone() }, Want::Control)
                } else {
                    Lookup::Missing
                }
            });
        }
        self.find(target, Want::Control)
            .or(|| self.find_unscoped(target, Want::Control))
            .or(|| self.look_up_as_one_label(target))
            .or(|| self.look_up_cell(target))
            .or(|| self.look_up_row(target))
            .or(|| self.look_up_in_parts(target))
            .or(|| self.look_up_misspelt(target))
    }

    pub fn find(&self, target: &Target, want: Want) -> Lookup {
        // A control that may commit data needs its whole name: "Submit" is not "Undo submit".
        let is_safe = |found: &Match| {
            found.fit.is_whole()
                || want == Want::Field
                || !found.element.role().is_pressable()
                || !found.element.may_commit()
                || is_a_choice(found.element)
                || self.screen.record_of(found.element).is_some_and(|row| row.opener() == found.element)
        };
        match self.screen.find(target, want, &self.focus) {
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
                Lookup::Tied(tied.iter().map(describe).collect())
            }
            _ => Lookup::Missing,
        }
    }

    fn is_behind_own_dialog(&self, element: Element) -> bool {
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
        let row = target.within.as_deref().filter(|scope| scope.kind == Some(Kind::Row));
        let label = target
            .name
            .as_ref()
            .zip(row.and_then(|row| row.name.as_ref()))
            .map(|(verb, row)| Target::named(format!("{verb} {row}")));
        label.and_then(|label| self.find(&label, Want::Control).sure()).map_or(Lookup::Missing, Lookup::Sure)
    }

    /// "The name in Kim's row" is what that row has in the column.
    fn look_up_cell(&self, target: &Target) -> Lookup {
        let is_in_a_row = target.within.as_ref().is_some_and(|scope| scope.kind == Some(Kind::Row));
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
            return if rows.is_empty() {
                Lookup::Missing
            } else {
                Lookup::Tied(rows.iter().map(|(row, _)| row.element.text().replace('\n', " ")).collect())
            };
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

    /// Unmarked words may be a place and a thing in it, or a label with a word that only says what it is.
    fn look_up_in_parts(&self, target: &Target) -> Lookup {
        let Some(name) = target.name.as_deref().filter(|_| !target.quoted) else { return Lookup::Missing };
        let in_place = cuts(name).map(|(place, thing)| {
            self.find(
                &renamed(target, thing).inside(Target { within: target.within.clone(), ..Target::named(place) }),
                Want::Control,
            )
        });
        if let Some(spot) = in_place.into_iter().find_map(Lookup::sure) {
            return Lookup::Sure(spot);
        }
        let parts = cuts(name).flat_map(|(head, tail)| [(tail, head), (head, tail)]).filter(|(_, dropped)| {
            !dropped.contains(' ') && !dropped.contains(|character: char| character.is_ascii_digit())
        });
        let is_harmless = |spot: &Spot, dropped: &str| {
            !spot.element().is_dropdown() && !spot.element().may_commit()
                || self.screen.titles().iter().any(|title| title.has_word(&Name::new(dropped).text.to_lowercase()))
        };
        let mut found = parts.filter_map(|(kept, dropped)| {
            self.find(&renamed(target, kept), Want::Control).sure().filter(|spot| is_harmless(spot, dropped))
        });
        match (found.next(), found.next()) {
            (Some(a), Some(b)) if a.element().is_icon() != b.element().is_icon() => {
                Lookup::Loose(if a.element().is_icon() { b } else { a })
            }
            (Some(a), Some(b))
                if a.element() != b.element() && a.element().is_navigation() == b.element().is_navigation() =>
            {
                Lookup::Tied(vec![a.element().title(), b.element().title()])
            }
            (Some(a), Some(b)) if a.element().is_navigation() => Lookup::Loose(b),
            (Some(spot), _) => Lookup::Loose(spot),
            _ => Lookup::Missing,
        }
    }

    /// One slip of the keys in a long name, if it fits one harmless control.
    fn look_up_misspelt(&self, target: &Target) -> Lookup {
        let Some(name) = target.name.as_deref().map(key).filter(|name| {
            name.len() >= 6
                && name.bytes().all(|byte| byte.is_ascii_alphabetic())
                && !target.quoted
                && target.within.is_none()
        }) else {
            return Lookup::Missing;
        };
        let controls = self.screen.all().elements().filter(|control| {
            control.is_seen() && control.role().is_pressable() && self.screen.record_of(*control).is_none()
        });
        let mut near = controls
            .filter(|control| strsim::damerau_levenshtein(&key(&control.title()), &name) == 1 && !control.may_commit());
        near.next()
            .filter(|_| near.next().is_none())
            .map_or(Lookup::Missing, |control| Lookup::Loose(self.spot(control)))
    }
}

fn is_a_choice(element: Element) -> bool {
    element.role() == Role::Option
}
