//! Lets the screen settle a sentence that no grammar read, or whose target is not there as it was read.

use rowcall_core::{Obstacle, Target};
use rowcall_screen::words::{is_term, key, same_word, split};
use rowcall_screen::{Element, Fit, Name, Role, Want};

use crate::driver::{Done, Driver, Spot};
use crate::lookup::Lookup;
use crate::words::{is_listed, only_describes};

/// The sentence's words without those of the label, if it has them all in their order.
fn without_label(sentence: &[String], label: &str) -> Option<Vec<String>> {
    let label: Vec<String> = split(label).into_iter().filter(|word| !is_term("fillers", word)).collect();
    let mut wanted = label.iter().peekable();
    let rest = sentence.iter().filter(|word| wanted.next_if(|next| same_word(next, word)).is_none()).cloned().collect();
    (!label.is_empty() && wanted.peek().is_none()).then_some(rest)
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
        }
        Err(Obstacle::Unread { words: words.to_owned() }.into())
    }

    /// What the sheet says for this step, unless it says other steps in the same breath.
    fn sentence(&self) -> Option<String> {
        let steps = self.plan.setup.iter().chain(&self.plan.steps);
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
    fn control_in(&self, sentence: &str) -> Option<Spot> {
        let is_spare = |word: &str| is_listed("pressing", word) || only_describes(word);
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
