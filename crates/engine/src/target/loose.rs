//! Second readings of a target whose words, taken as one label, name nothing on the screen.

use rowcall_core::{Kind, Target};
use rowcall_screen::words::{key, means, split};
use rowcall_screen::{Element, Name, Region, Role, Want};

use crate::case::driver::{Driver, Spot};
use crate::target::lookup::{Lookup, cuts, renamed, row_around};
use crate::target::reveal::is_harmless;
use crate::target::words::{only_describes, trimmed};

impl Driver<'_, '_> {
    /// The target with its scope read as the screen has it: a row that was taken for something else, or a row that
    /// the test data names.
    pub fn rescoped(&self, target: &Target) -> Target {
        let Some(scope) = target.within.as_deref() else { return target.clone() };
        if scope.name.is_none() {
            // "The title in the first form" is the first title.
            let pick = scope.pick.filter(|_| scope.kind == Some(Kind::Area));
            return Target { pick: target.pick.or(pick), ..target.clone() };
        }
        let as_a_row = Target { kind: Some(Kind::Row), ..scope.clone() };
        if let Some(region) = self.screen.regions(scope, &self.focus).first() {
            let is_that_row = matches!(self.screen.rows(&as_a_row, &self.focus).as_slice(), [(row, _)] if region.elements().next() == Some(row.element));
            return if scope.kind.is_none() && is_that_row { target.clone().inside(as_a_row) } else { target.clone() };
        }
        let by_datum = self.datum_meant_by(scope).map(|datum| renamed(&as_a_row, &datum));
        // "The Brazil filter" is not where a row says Brazil.
        let may_be_a_record =
            !matches!(scope.kind, Some(Kind::Select | Kind::Menu | Kind::Tab | Kind::Column | Kind::List));
        let is_one_row =
            |row: &Target| matches!(self.screen.rows(row, &self.focus).as_slice(), [(_, fit)] if fit.is_whole());
        let row = by_datum.into_iter().chain(may_be_a_record.then_some(as_a_row)).find(is_one_row);
        match row {
            Some(row) => target.clone().inside(row),
            // It was the heading of a section.
            None if scope.kind == Some(Kind::Row) && self.heads_a_section(scope) => {
                target.clone().inside(Target { kind: Some(Kind::Area), ..scope.clone() })
            }
            // It was a page, and the case is on it.
            None if self.is_at(scope) && scope.kind != Some(Kind::Dialog) => Target { within: None, ..target.clone() },
            None => target.clone(),
        }
    }

    fn heads_a_section(&self, scope: &Target) -> bool {
        let sections = scope.spellings().flat_map(|name| self.screen.sections(&Name::new(name)));
        !self.is_at(scope)
            && sections.into_iter().any(|section| {
                section.fit.is_whole() && section.caption.control().is_none() && !section.caption.is_column_header()
            })
    }

    /// "Recent payments more" is the one "More" that belongs with the caption "Recent payments".
    pub fn look_up_beside(&self, target: &Target) -> Lookup {
        let Some(name) = target.name.as_deref().filter(|_| !target.quoted && target.within.is_none()) else {
            return Lookup::Missing;
        };
        let mut halves = cuts(name).flat_map(|(head, tail)| [(head, tail), (tail, head)]);
        halves
            .find_map(|(caption, thing)| self.control_beside(caption, &renamed(target, thing)))
            .map_or(Lookup::Missing, Lookup::Sure)
    }

    /// "The attachment's name" is the one link beside the caption "Attachment".
    pub fn look_up_captioned_link(&self, target: &Target) -> Lookup {
        let caption =
            target.name.as_deref().filter(|_| !target.quoted && row_around(target).is_none()).and_then(|name| {
                name.strip_suffix('명').map(str::to_owned).or_else(|| trimmed(name, |word| means(word, "name")))
            });
        let sections = caption.map(|caption| self.screen.sections(&Name::new(&caption))).unwrap_or_default();
        let content = sections
            .first()
            .filter(|section| section.fit.is_whole() && !section.caption.is_column_header())
            .map(|section| section.content);
        let links = content
            .into_iter()
            .flat_map(Region::elements)
            .filter(|link| link.role() == Role::Link && is_harmless(*link) && !link.is_icon());
        Lookup::among(links.map(|link| self.spot(link)).collect()).sure().map_or(Lookup::Missing, Lookup::Loose)
    }

    /// The one control of that name in the smallest box that has both it and the caption.
    fn control_beside(&self, caption: &str, thing: &Target) -> Option<Spot> {
        let named = |target: &Target, want| {
            let found = self.screen.best_matches(target, want, &self.focus).into_iter();
            found.filter(|found| found.fit.is_whole()).map(|found| found.element).collect::<Vec<_>>()
        };
        let controls = named(thing, Want::Control);
        let caption = Name::new(&trimmed(caption, only_describes).unwrap_or(caption.to_owned()));
        let record = |element: Element<'_>| element.screen().record_of(element).map(|row| row.element.id());
        let captions = self.screen.all().runs().filter(|run| {
            !controls.is_empty() && caption.fit(&Name::new(run.text())).is_some_and(|fit| fit.is_whole())
        });
        let mut pairs: Vec<(usize, Element)> = captions
            .flat_map(|run| controls.iter().map(move |&control| (run, control)))
            .filter(|&(run, control)| {
                control.control().is_some()
                    && !control.contains(run)
                    && record(run) == record(control)
                    && run.distance(control.rect()) < 1400
            })
            .filter(|&(run, control)| {
                run.lineage()
                    .find(|both| both.contains(control))
                    .is_some_and(|both| both.rect().height() < 600 && both.parent().is_some())
            })
            .map(|(run, control)| (run.kinship(control), control))
            .collect();
        let closest = pairs.iter().map(|(kinship, _)| *kinship).max()?;
        pairs.retain(|(kinship, _)| *kinship == closest);
        pairs.iter().all(|(_, control)| *control == pairs[0].1).then(|| self.spot(pairs[0].1))
    }

    /// Unmarked words may be a place and a thing in it, or a label with a word that only says what it is.
    pub fn look_up_in_parts(&self, target: &Target) -> Lookup {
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
            // "New product" is not the link "Products".
            let is_a_deed = ["add", "edit", "delete"].iter().any(|meaning| means(dropped, meaning));
            !is_a_deed && !dropped.contains(' ') && !dropped.contains(|character: char| character.is_ascii_digit())
        });
        let is_harmless = |spot: &Spot, dropped: &str| {
            !spot.element().is_dropdown() && !spot.element().may_commit()
                || split(dropped).iter().all(|word| only_describes(word) || self.is_the_subject_here(word))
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
                Lookup::Tied(vec![a, b])
            }
            (Some(a), Some(b)) if a.element().is_navigation() => Lookup::Loose(b),
            (Some(spot), _) => Lookup::Loose(spot),
            _ => Lookup::Missing,
        }
    }

    /// One slip of the keys in a long name, if it fits one harmless control.
    pub fn look_up_misspelt(&self, target: &Target) -> Lookup {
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
