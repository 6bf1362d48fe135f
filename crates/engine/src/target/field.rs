//! Finds the field that a step means, named or not.

use rowcall_core::{Kind, Target, Trait};
use rowcall_screen::words::{means, mentions, split};
use rowcall_screen::{Element, LayerKind, Name, Role, Want};

use crate::case::driver::{Done, Driver, Spot};
use crate::target::lookup::{Lookup, cuts, renamed};
use crate::target::words::{is_all, is_listed, only_describes, trimmed};

pub fn is_unnamed(field: &Target) -> bool {
    field.name.is_none() && field.pick.is_none() && matches!(field.kind, None | Some(Kind::Field | Kind::SearchBox))
}

fn names_the_editor(sentence: &str) -> bool {
    mentions(sentence, "editor")
        || split(sentence).iter().any(|word| means(word.trim_end_matches(['에', '의', '을', '를']), "editor"))
}

impl Driver<'_, '_> {
    pub fn look_up_field(&self, target: &Target) -> Lookup {
        if target.pin.is_some() {
            return self.look_up_pinned(target);
        }
        let target = &Target {
            kind: target.kind.filter(|kind| !matches!(kind, Kind::Area | Kind::List | Kind::Menu | Kind::Column)),
            ..self.rescoped(target)
        };
        let by_caption = || {
            let areas = self.screen.named_areas(target, &self.focus);
            let mut fields = areas.iter().take(1).flat_map(|area| area.fields());
            fields
                .next()
                .filter(|first| fields.all(|other| other.role() == Role::Radio || first.widget().contains(other)))
                .map_or(Lookup::Missing, |field| Lookup::Loose(self.spot(field)))
        };
        // The site's search box may list in its hint all that it finds, and is none of those.
        let is_the_sites_search = |lookup: &Lookup| {
            let is_asked_for = target.kind == Some(Kind::SearchBox) || mentions(&self.source.text, "search");
            matches!(lookup, Lookup::Loose(field) if field.element().is_search_box() && field.element().is_navigation())
                && !is_asked_for
        };
        let found = Some(self.find(target, Want::Field)).filter(|found| !is_the_sites_search(found));
        found.unwrap_or(Lookup::Missing).or(|| self.find_unscoped(target, Want::Field)).or(by_caption)
    }

    /// With no name, the field is the focused one, or the only one that fits.
    pub async fn locate_field(&mut self, target: Option<&Target>) -> Done<Spot> {
        let unnamed = Target::of(Kind::Field);
        let target = target.unwrap_or(&unnamed);
        if target.pin.is_some() {
            return self.locate_pinned(target).await;
        }
        let look_up = |driver: &Self| {
            let lookup = if is_unnamed(target) { driver.obvious_field(target) } else { driver.look_up_field(target) };
            driver.untie(if lookup.is_missing() { driver.look_up_field_in_part(target) } else { lookup })
        };
        let shows = |driver: &Self| !look_up(driver).is_missing();
        if !shows(self) {
            self.outwait_loading().await?;
        }
        if !shows(self) && target.name.is_some() {
            self.unfold_until(target, shows).await?;
        }
        look_up(self).or_stop(target)
    }

    /// "The search box" is the field "Search", and "the repository name" the field "Name".
    pub fn look_up_field_in_part(&self, target: &Target) -> Lookup {
        let Some(name) = target.name.as_deref() else { return Lookup::Missing };
        if let Some(label) = trimmed(name, |word| only_describes(word) || is_listed("standing_in", word)) {
            let lookup = self.look_up_field(&renamed(target, &label));
            if !lookup.is_missing() {
                return lookup;
            }
        }
        let labelled = |part: &str| {
            self.look_up_field(&renamed(target, part)).spot().filter(|field| {
                let field = field.element();
                let is_called_so = field.fit(&Name::new(part)).is_some() || field.is_search_box() || field.is_editor();
                is_called_so
                    && field.is_editable()
                    && !field.is_navigation()
                    && !self.is_behind_own_dialog(field)
                    && !self.has_filled(field)
            })
        };
        // "The text in Reason" is the field "Reason".
        let its_scope = || {
            let scope = Target { kind: None, ..target.within.as_deref().filter(|scope| scope.name.is_some())?.clone() };
            self.find(&scope, Want::Field)
                .sure()
                .filter(|field| field.element().takes_text() && self.screen.record_of(field.element()).is_none())
        };
        // "The search text" and "the value" say no more than "the field".
        let is_generic = !target.quoted
            && is_all(name, |word| {
                only_describes(word)
                    || is_listed("standing_in", word)
                    || means(word, "search")
                    || means(word, "keyword")
            });
        let obvious = || {
            is_generic
                .then(|| {
                    self.obvious_field(&Target { name: None, kind: Some(Kind::SearchBox), ..target.clone() }).sure()
                })
                .flatten()
        };
        its_scope()
            .or_else(obvious)
            .or_else(|| cuts(name).flat_map(|(head, tail)| [tail, head]).find_map(labelled))
            .map_or(Lookup::Missing, Lookup::Loose)
    }

    fn has_filled(&self, field: Element) -> bool {
        self.focus.has_touched(field) && !field.value().is_empty()
    }

    pub fn obvious_field(&self, target: &Target) -> Lookup {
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
        let narrowings: [&dyn Fn(&Element) -> bool; 8] = [
            &|field| field.is_editor() && names_the_editor(&self.source.text),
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
            &|field| {
                target.kind == Some(Kind::SearchBox) && ["keyword", "search"].iter().any(|meaning| field.means(meaning))
            },
        ];
        for narrowing in narrowings {
            if fields.iter().any(narrowing) {
                fields.retain(narrowing);
            }
        }
        match fields.as_slice() {
            [] if target.kind == Some(Kind::SearchBox) => self.obvious_field(&Target { kind: None, ..target.clone() }),
            fields => Lookup::among(fields.iter().map(|&field| self.spot(field)).collect()),
        }
    }
}
