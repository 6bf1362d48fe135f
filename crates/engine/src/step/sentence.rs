//! Lets the screen settle a sentence that no grammar read, or whose target is not there as it was read.

use rowcall_core::{Obstacle, Target, Trait};
use rowcall_screen::words::{is_term, key, means, same_word, split};
use rowcall_screen::{Element, Fit, Name, Role, Want};

use crate::case::driver::{Done, Driver, Spot};
use crate::target::lookup::Lookup;
use crate::target::reveal::{is_harmless, leads_elsewhere};
use crate::target::tools::opens_a_menu;
use crate::target::words::{is_all, is_listed, only_describes, trimmed};

/// The sentence's words without those of the label, if it has them all in their order.
fn without_label(sentence: &[String], label: &str) -> Option<Vec<String>> {
    let label: Vec<String> = split(label).into_iter().filter(|word| !is_term("fillers", word)).collect();
    let mut wanted = label.iter().peekable();
    let rest = sentence.iter().filter(|word| wanted.next_if(|next| same_word(next, word)).is_none()).cloned().collect();
    (!label.is_empty() && wanted.peek().is_none()).then_some(rest)
}

fn is_spare(word: &str) -> bool {
    is_listed("pressing", word) || only_describes(word) || is_term("particles", word)
}

/// A Korean word as it stands, and without its last syllable or two.
fn without_endings(word: &str) -> impl Iterator<Item = &str> {
    let shorter = word
        .char_indices()
        .rev()
        .take(if word.is_ascii() { 0 } else { 2 })
        .filter(|(at, _)| *at > 3)
        .map(|(at, _)| &word[..at]);
    [word].into_iter().chain(shorter)
}

impl Driver<'_, '_> {
    pub async fn do_as_the_screen_reads(&mut self, words: &str) -> Done {
        let part = self.part_with(words);
        let is_a_whole_part = key(&part) == key(words);
        if let Some(sentence) = self.sentence().or(is_a_whole_part.then_some(part)) {
            let label = self.control_labelled(&sentence);
            let names_a_rows_tool =
                self.labels_in(&sentence).iter().any(|(control, _)| self.screen.record_of(*control).is_some());
            if label.is_none() && names_a_rows_tool {
                self.turn_pages_until(|driver| driver.control_in(&sentence).is_some()).await?;
            }
            if let Some(control) = label.or_else(|| self.control_in(&sentence)) {
                return self.press(&control).await;
            }
            if self.enter_as_the_screen_reads().await? {
                return Ok(());
            }
            if let Some(entry) = self.entry_of_its_menu(&sentence).await? {
                return self.press(&entry).await;
            }
        }
        Err(Obstacle::Unread { words: words.to_owned() }.into())
    }

    /// "Add a filter on Name" has a menu's label, and then one of its entries.
    async fn entry_of_its_menu(&mut self, sentence: &str) -> Done<Option<Spot>> {
        let with_entry = |(menu, rest): (Element, Vec<String>)| {
            let entry = trimmed(&rest.join(" "), is_spare)
                .or(Some(rest.join(" ")).filter(|entry| !is_all(entry, is_spare) && !entry.is_empty()))?;
            (opens_a_menu(menu) || menu.is(Trait::HasPopup) && is_harmless(menu))
                .then(|| (self.spot(menu), Target::named(entry)))
        };
        let menus: Vec<_> = self
            .labels_in(sentence)
            .into_iter()
            .filter(|(menu, _)| self.screen.record_of(*menu).is_none())
            .filter_map(with_entry)
            .collect();
        match menus.as_slice() {
            [(menu, entry)] => self.peek_into(menu, entry).await,
            _ => Ok(None),
        }
    }

    /// A sentence that has a field and its value, and otherwise only words for entering: an option of a select, or
    /// text in quotes.
    pub async fn enter_as_the_screen_reads(&mut self) -> Done<bool> {
        let Some(sentence) = self.sentence() else { return Ok(false) };
        let words = split(&sentence);
        let quoted: Vec<&str> = sentence.split(['"', '\'', '“', '”', '‘', '’']).skip(1).step_by(2).collect();
        let mut entries: Vec<(Spot, String)> = Vec::new();
        for field in self.screen.front().fields().filter(|field| self.screen.record_of(*field).is_none()) {
            let (label, held) = (Name::new(&field.title()), Name::new(&field.value()));
            let names_it = |word: &str| {
                without_endings(word).any(|stem| label.has_word(stem) || field.tag() == "select" && held.has_word(stem))
            };
            let is_accounted_for = |rest: Vec<String>| {
                let is_named = if field.takes_text() {
                    without_label(&rest, &label.text).is_some()
                } else {
                    rest.iter().any(|word| names_it(word))
                };
                is_named && rest.iter().all(|word| is_spare(word) || is_listed("entering", word) || names_it(word))
            };
            let values = if field.takes_text() {
                quoted.clone()
            } else {
                field.node().options.iter().map(String::as_str).collect()
            };
            let fitting = values.into_iter().filter(|value| without_label(&words, value).is_some_and(is_accounted_for));
            entries.extend(fitting.map(|value| (self.spot(field), value.to_owned())));
        }
        let [(field, value)] = entries.as_slice() else { return Ok(false) };
        let starts_a_search = words
            .iter()
            .flat_map(|word| without_endings(word))
            .any(|stem| means(stem, "filter") || means(stem, "search"));
        if starts_a_search { self.search_with(field, value).await } else { self.put(field, value).await }.map(|()| true)
    }

    /// What the sheet says for this step, unless it says other steps in the same breath.
    fn sentence(&self) -> Option<String> {
        let steps = self.plan.all_steps();
        (steps.filter(|step| step.source == self.source).count() == 1).then(|| self.source.text.clone())
    }

    /// The part of a path such as "A > B > C" that has the words.
    pub fn part_with(&self, words: &str) -> String {
        self.source
            .text
            .rsplit(['>', '→'])
            .find(|part| part.contains(words))
            .unwrap_or_default()
            .trim_matches([' ', '-'])
            .to_owned()
    }

    pub fn control_labelled(&self, label: &str) -> Option<Spot> {
        let is_exact =
            |control: Element| control.role().is_pressable() && control.fit(&Name::new(label)) >= Some(Fit::Loose);
        self.find(&Target::named(label), Want::Control)
            .sure()
            .filter(|spot| spot.element().control().is_some_and(is_exact))
    }

    /// The control that the step's own words name, whatever the grammar made of them.
    pub fn control_in_sentence(&self, target: &Target) -> Option<Spot> {
        let is_all_in_its_name = target.within.is_none() && target.pick.is_none() && target.near.is_none();
        self.control_in(&self.sentence().or(target.name.clone().filter(|_| is_all_in_its_name))?)
    }

    /// The one control whose whole label the sentence has, while its other words only press it, describe it or name
    /// its record.
    pub fn control_in(&self, sentence: &str) -> Option<Spot> {
        let is_accounted_for = |control: Element, rest: &[String]| {
            let telling: Vec<&str> = rest.iter().map(String::as_str).filter(|word| !is_spare(word)).collect();
            let names_its_record = || {
                let is_its_name = |run: Element| {
                    let is_a_tool = run.control().is_some_and(|tool| tool.role() == Role::Button || tool.may_commit());
                    !is_a_tool
                        && without_label(rest, run.text()).is_some_and(|left| {
                            left.iter().all(|word| is_spare(word) || self.is_the_subject_here(word))
                                && !split(run.text()).iter().all(|word| is_spare(word))
                        })
                };
                self.screen.record_of(control).is_some_and(|row| row.element.region().runs().any(is_its_name))
            };
            let is_in_a_record = self.screen.record_of(control).is_some();
            telling.is_empty()
                || names_its_record()
                || !is_in_a_record && telling.iter().all(|word| self.is_the_subject_here(word))
        };
        let mut named = self.labels_in(sentence);
        named.retain(|(control, rest)| is_accounted_for(*control, rest));
        // "Open" and "Menu" are labels too, but not in a sentence that has another.
        let is_plain = |control: &Element| split(&control.title()).iter().all(|word| is_spare(word));
        if named.iter().any(|(control, _)| !is_plain(control)) || named.len() > 1 {
            named.retain(|(control, _)| !is_plain(control));
        }
        let fewest_left = named.iter().map(|(_, rest)| rest.len()).min();
        named.retain(|(_, rest)| Some(rest.len()) == fewest_left);
        named.dedup_by(|(a, _), (b, _)| leads_elsewhere(*a) && a.node().href == b.node().href);
        Lookup::among(named.into_iter().map(|(control, _)| self.spot(control)).collect()).sure()
    }

    /// The worded controls whose labels the sentence has, each with the words that are left.
    fn labels_in(&self, sentence: &str) -> Vec<(Element<'_>, Vec<String>)> {
        let words = split(sentence);
        let is_innermost =
            |control: &Element| !control.subtree().skip(1).any(|inner| inner.is_seen() && inner.role().is_pressable());
        let controls = self.screen.all().elements().filter(|control| {
            control.is_seen() && control.role().is_pressable() && !self.is_behind_own_dialog(*control)
        });
        controls
            .filter(is_innermost)
            .filter_map(|control| Some((control, without_label(&words, control.text())?)))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_may_stand_around_its_record_but_must_be_whole() {
        let rest = |sentence, label| without_label(&split(sentence), label).map(|rest| rest.join(" "));
        assert_eq!(rest("Add Oak Board to the basket", "Add to basket").as_deref(), Some("oak board to the"));
        assert_eq!(rest("우측 저장을 누름", "저장").as_deref(), Some("우측 누름"));
        assert_eq!(rest("Click Submit", "Undo submit"), None);
    }
}
