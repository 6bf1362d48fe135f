//! From a tester's phrase to an element: the one resolver, for steps and claims alike.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rowcall_core::{Kind, Pick, Target};

use crate::score::{by_purpose, is_of_kind, name_score};
use crate::{Element, Fit, Focus, LayerKind, Name, Region, Role, Screen};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Want {
    /// Something to press or point at.
    Control,
    /// Something that holds a value.
    Field,
    /// Anything that a person can see.
    Seen,
    /// An entry of a menu that is closed.
    Hidden,
}

#[derive(Clone, Copy)]
pub struct Match<'s> {
    pub element: Element<'s>,
    pub fit: Fit,
    /// It is the kind of thing that the tester called it.
    pub is_of_kind: bool,
    score: i32,
}

pub enum Found<'s> {
    One(Match<'s>),
    /// Equal candidates are a question, not a coin toss.
    Tied(Vec<Match<'s>>),
    Missing,
}

impl Screen {
    pub fn find<'s>(&'s self, target: &Target, want: Want, focus: &Focus) -> Found<'s> {
        let mut best = self.best_matches(target, want, focus);
        let picked = match target.pick {
            Some(Pick::Any) => Some(0),
            Some(Pick::Nth(position)) => Some((position as usize).saturating_sub(1)),
            Some(Pick::Last | Pick::New) => Some(best.len().saturating_sub(1)),
            _ => None,
        };
        if let Some(position) = picked {
            best.sort_by_key(|found| found.element.index);
            return best.get(position).copied().map_or(Found::Missing, Found::One);
        }
        match self.break_ties(best, focus).as_slice() {
            [] => Found::Missing,
            [only] => Found::One(*only),
            tied => Found::Tied(tied.to_vec()),
        }
    }

    /// The candidates that share the best score.
    pub fn best_matches<'s>(&'s self, target: &Target, want: Want, focus: &Focus) -> Vec<Match<'s>> {
        let mut matches = self.matches(target, want, focus);
        let best = matches.first().map(|found| found.score);
        matches.retain(|found| Some(found.score) == best);
        // Of an element and its wrapper, the inner one is meant.
        let all: BTreeSet<usize> = matches.iter().map(|found| found.element.index).collect();
        matches.retain(|outer| all.range(outer.element.index + 1..outer.element.end()).next().is_none());
        matches
    }

    /// Every candidate, the best first. A scope that is not on the screen has none.
    pub fn matches<'s>(&'s self, target: &Target, want: Want, focus: &Focus) -> Vec<Match<'s>> {
        let scopes = self.scopes(target, want, focus);
        let names: Vec<Name> = target.spellings().map(Name::new).collect();
        let anchors = target.near.as_deref().map(|near| self.anchors(near, focus)).unwrap_or_default();
        let frame = match (&target.within, scopes.first()) {
            (Some(_), Some(scope)) if !target.sides.is_empty() => scope.rect(),
            _ if target.sides.is_empty() => self.viewport(),
            _ => self.frame(),
        };
        let are_scopes_ranked =
            target.within.as_ref().is_some_and(|within| !matches!(within.kind, Some(Kind::Column | Kind::Row)));
        let mut matches = Vec::new();
        for named in self.named() {
            let element = self.at(named.index);
            let Some(scope) = scopes.iter().position(|scope| scope.contains(element)) else { continue };
            if !is_wanted(element, want) {
                continue;
            }
            let is_of_kind = || target.kind.is_none_or(|kind| is_of_kind(element, kind));
            let by_name = names
                .iter()
                .flat_map(|name| {
                    named.names.iter().filter_map(|(label, origin)| name_score(name, label, *origin, element, target))
                })
                .max_by_key(|(_, score)| *score);
            let by_kind = || (names.is_empty() && is_of_kind()).then_some((Fit::Exact, 100));
            let Some((fit, name_score)) = by_name
                .or_else(by_kind)
                .into_iter()
                .chain(by_purpose(&names, element, want))
                .max_by_key(|(_, score)| *score)
            else {
                continue;
            };
            let is_of_kind = is_of_kind();
            let mut score = name_score + self.standing(element, want, focus) + self.closeness(element, &anchors);
            score -= if are_scopes_ranked { 3 * scope.min(3) as i32 } else { 0 };
            score -= if is_of_kind { 0 } else { 22 };
            score -= if element.lies(&target.sides, frame) { 0 } else { 20 };
            matches.push(Match { element, fit, is_of_kind, score });
        }
        self.mark_down_app_wide_links(&mut matches);
        if want == Want::Control
            && target.within.as_ref().is_none_or(|scope| scope.kind != Some(Kind::Row))
            && target.pick.is_none()
        {
            self.mark_down_row_tools(&mut matches, focus);
        }
        matches.sort_by_key(|found| Reverse(found.score));
        matches
    }

    /// Points for standing near an anchor, and in its row.
    fn closeness<'s>(&'s self, element: Element<'s>, anchors: &[Element<'s>]) -> i32 {
        let gap = anchors.iter().map(|anchor| element.distance(anchor.rect())).min();
        let row = |element: Element<'s>| self.row_of(element).map(|row| row.element);
        let shares_a_row = anchors.iter().any(|&anchor| row(anchor).is_some() && row(anchor) == row(element));
        6 * i32::from(shares_a_row) - gap.map_or(0, |gap| (gap / 8).min(45))
    }

    /// Of two links with one name, the one within the present part of the app is meant, not the app-wide one.
    fn mark_down_app_wide_links(&self, matches: &mut [Match]) {
        let nearness = |found: &Match| {
            let here = self.observation().url.split(['/', '?']);
            (found.fit >= Fit::Bare && found.element.role() == Role::Link)
                .then(|| found.element.node().href.split(['/', '?']).zip(here).take_while(|(a, b)| a == b).count())
        };
        let nearest = matches.iter().filter(|found| found.element.is_navigation()).filter_map(nearness).max();
        matches
            .iter_mut()
            .filter(|found| {
                found.element.is_navigation() && nearness(found).is_some_and(|own| own <= 3 && Some(own) < nearest)
            })
            .for_each(|found| found.score -= 15);
    }

    /// With no row named, "Trash" is the page's link "Trash (4)" and not the tool that every row has.
    fn mark_down_row_tools(&self, matches: &mut [Match], focus: &Focus) {
        let row = |found: &Match| {
            self.record_of(self.at(found.element.index))
                .filter(|_| found.fit.is_whole() && found.element.role().is_pressable())
        };
        let rows: Vec<_> = matches.iter().map(row).collect();
        let mut keys = rows.iter().flatten().map(|row| row.key());
        if keys.next().is_some_and(|first| keys.any(|key| key != first))
            && !rows.iter().flatten().any(|row| focus.record.as_deref() == Some(row.key()))
        {
            matches
                .iter_mut()
                .zip(&rows)
                .filter(|(found, row)| row.is_some() || !found.fit.is_whole())
                .for_each(|(found, _)| found.score -= 14);
        }
    }

    /// The elements that a target is said to stand next to.
    pub fn anchors<'s>(&'s self, near: &Target, focus: &Focus) -> Vec<Element<'s>> {
        let matches = self.matches(near, Want::Seen, focus);
        let best = matches.first().map(|found| found.fit);
        let mut anchors: Vec<Element> = matches
            .iter()
            .filter(|found| Some(found.fit) >= best.min(Some(Fit::Bare)))
            .map(|found| found.element)
            .collect();
        if near.name.is_none() && near.kind == Some(Kind::Field) {
            anchors = focus.last_field(self).map_or(anchors, |field| vec![field]);
        } else if near.kind == Some(Kind::Heading) {
            anchors.extend(self.headings().first());
        } else if anchors.is_empty() {
            anchors = self.regions(near, focus).into_iter().filter_map(|region| region.elements().next()).collect();
        }
        anchors.into_iter().map(|anchor| if anchor.role().is_field() { anchor.widget() } else { anchor }).collect()
    }

    fn scopes<'s>(&'s self, target: &Target, want: Want, focus: &Focus) -> Vec<Region<'s>> {
        let Some(within) = target.within.as_deref() else { return vec![self.all()] };
        let mut regions = self.regions(within, focus);
        // A dropdown's options open in a layer of their own, away from it.
        if want == Want::Control
            && !regions.is_empty()
            && !matches!(within.kind, Some(Kind::Row | Kind::Column | Kind::Pager))
        {
            regions.splice(
                0..0,
                self.layers().rev().filter(|layer| layer.kind == LayerKind::Menu).map(|layer| layer.element.region()),
            );
        }
        // "Above the list" and "below the list" are outside it.
        if within.kind == Some(Kind::List) && !target.sides.is_empty() {
            regions.push(self.all());
        }
        regions
    }

    /// Points for being in front, and for being something that one can act on.
    fn standing(&self, element: Element, want: Want, focus: &Focus) -> i32 {
        let front = self.front_dialog().map(|dialog| dialog.element);
        let depth = match element.layer() {
            Some(layer) if matches!(layer.kind, LayerKind::Menu | LayerKind::Calendar) => 40,
            Some(layer) if Some(layer.element) == front => 34,
            _ => 0,
        };
        let control = element.control();
        let use_ = match (want, element.role()) {
            (Want::Field, role) if role.is_field() => {
                20 - i32::from(!element.is_seen() && matches!(element.tag(), "select" | "textarea")) * 12
                    - i32::from(element.is_disabled())
            }
            (Want::Field, _) => 0,
            (Want::Control, role) if role.is_pressable() && !element.is_seen() => 20,
            (_, Role::Clickable) => 22,
            (_, role) if role.is_pressable() || role.is_toggle() => 26,
            (_, role) if role.is_field() => 18 - i32::from(element.drawn_select().is_some()) * 12,
            _ if control.is_some() => 14,
            _ => 0,
        };
        let is_in_the_record = focus.record.as_deref().is_some_and(|record| {
            self.row_of(element).is_some_and(|row| row.holder_of(record).is_some_and(|(_, fit)| fit == Fit::Exact))
        });
        depth + use_ + i32::from(is_in_the_record)
    }
}

fn is_wanted(element: Element, want: Want) -> bool {
    match want {
        Want::Hidden => !element.is_seen() && element.role().is_pressable(),
        Want::Field => element.is_usable() && (element.role().is_field() || element.is_dropdown()),
        // A row's tools may only show under the pointer.
        Want::Control => {
            element.is_usable()
                || (!element.is_hidden()
                    && element.role().is_pressable()
                    && element.screen.row_of(element).is_some_and(|row| row.element.is_seen()))
        }
        Want::Seen => element.is_usable(),
    }
}
