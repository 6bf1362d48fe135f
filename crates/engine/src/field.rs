//! Finds the field that a step means, named or not.

use rowcall_core::{Kind, Target, Trait};
use rowcall_screen::{Element, LayerKind, Role, Want};

use crate::driver::{Done, Driver, Spot};
use crate::locate::{Lookup, cuts, renamed};

impl Driver<'_, '_> {
    pub fn look_up_field(&self, target: &Target) -> Lookup {
        let target = &Target {
            kind: target.kind.filter(|kind| !matches!(kind, Kind::Area | Kind::List | Kind::Menu | Kind::Column)),
            ..target.clone()
        };
        let by_caption = || {
            let areas = self.screen.named_areas(target, &self.focus);
            let mut fields = areas.iter().take(1).flat_map(|area| area.fields());
            fields
                .next()
                .filter(|first| fields.all(|other| other.role() == Role::Radio || first.widget().contains(other)))
                .map_or(Lookup::Missing, |field| Lookup::Loose(self.spot(field)))
        };
        self.find(target, Want::Field).or(|| self.find_unscoped(target, Want::Field)).or(by_caption)
    }

    /// With no name, the field is the focused one, or the only one that fits.
    pub async fn locate_field(&mut self, target: Option<&Target>) -> Done<Spot> {
        let unnamed = Target::of(Kind::Field);
        let target = target.unwrap_or(&unnamed);
        if target.name.is_none()
            && matches!(target.kind, None | Some(Kind::Field | Kind::SearchBox))
            && target.pick.is_none()
        {
            return self.obvious_field(target).or_stop(target);
        }
        let mut lookup = self.look_up_field(target);
        if let Some(name) = target.name.as_deref().filter(|_| matches!(lookup, Lookup::Missing)) {
            // "The repository name" is the field "Name", and "the comment box" whatever takes a comment.
            let shorter =
                cuts(name).flat_map(|(head, tail)| [tail, head]).map(|part| self.look_up_field(&renamed(target, part)));
            lookup = shorter
                .into_iter()
                .filter_map(Lookup::spot)
                .find(|field| field.element().is_editable() && !field.element().is_navigation())
                .map_or(lookup, Lookup::Loose);
        }
        if matches!(lookup, Lookup::Missing) && self.unfold_field(target).await? {
            lookup = self.look_up_field(target);
        }
        lookup.or_stop(target)
    }

    fn obvious_field(&self, target: &Target) -> Lookup {
        let scopes = target
            .within
            .as_deref()
            .map(|scope| self.screen.regions(scope, &self.focus))
            .filter(|regions| regions.first().is_some_and(|region| region.fields().any(Element::takes_text)));
        let front = self.screen.layers().rfind(|layer| {
            matches!(layer.kind, LayerKind::Dialog | LayerKind::Menu)
                && layer.element.region().fields().any(Element::takes_text)
        });
        let scope =
            scopes.map(|regions| regions[0]).or(front.map(|layer| layer.element.region())).unwrap_or(self.screen.all());
        let mut fields: Vec<Element> = scope
            .fields()
            .filter(|field| {
                field.takes_text()
                    && field.is_editable()
                    && (target.kind != Some(Kind::SearchBox) || field.is_search_box())
            })
            .collect();
        let main_list = self.screen.main_list();
        let row = self.focus.last_field(&self.screen).and_then(|last| self.screen.row_of(last));
        let narrowings: [&dyn Fn(&Element) -> bool; 6] = [
            &|field| {
                row.is_some_and(|row| {
                    row.list.has_headers() && row.element.contains(*field) && !self.focus.has_touched(*field)
                })
            },
            &|field| {
                target.kind != Some(Kind::SearchBox)
                    && field.is(Trait::Focused)
                    && (self.focus.has_touched(*field) || front.is_some())
                    && field.value().is_empty()
            },
            &|field| {
                target.within.as_ref().is_some_and(|scope| scope.kind == Some(Kind::List))
                    || field.lies(&target.sides, self.screen.frame())
            },
            &|field| !field.is_dropdown(),
            &|field| {
                main_list.is_some_and(|list| {
                    list.rect().left() < field.rect().right() - 8 && field.rect().left() < list.rect().right()
                })
            },
            &|field| !field.is_navigation(),
        ];
        for narrowing in narrowings {
            if fields.iter().any(narrowing) {
                fields.retain(narrowing);
            }
        }
        match fields.as_slice() {
            [] if target.kind == Some(Kind::SearchBox) => self.obvious_field(&Target { kind: None, ..target.clone() }),
            [] => Lookup::Missing,
            [only] => Lookup::Sure(self.spot(*only)),
            several => Lookup::Tied(several.iter().map(|field| field.title()).collect()),
        }
    }
}
