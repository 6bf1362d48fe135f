//! Lines up two demonstrations of one flow by Needleman and Wunsch's algorithm. What differs becomes the parameters.

use rowcall_core::text::squash;
use rowcall_core::{Act, Fingerprint, Language, Move, Parameter, Part, Proof, ProofKind, Say, placeholder, say};
use rowcall_lang::describe_action;
use rowcall_screen::{Case, find_phrase};

use crate::routine::action_of;
use crate::take::Take;

const SAME: i32 = 3;
/// Another record or option in the same place.
const ALIKE: i32 = 1;
const GAP: i32 = -1;
/// Options of one list and links of one column stand above each other.
const COLUMN: i32 = 80;

pub struct Aligned {
    pub take: Take,
    pub parameters: Vec<Parameter>,
    pub misfits: Vec<Misfit>,
}

#[derive(Debug, PartialEq)]
pub enum Misfit {
    NothingDiffers,
    OnlyInFirst(Move),
    OnlyInSecond(Move),
}

/// A parameter with its value in each take.
struct Difference {
    name: String,
    values: [String; 2],
}

#[derive(Default)]
struct Differences(Vec<Difference>);

pub fn align(first: &Take, second: &Take) -> Aligned {
    let (mut differences, mut misfits, mut steps) = (Differences::default(), Vec::new(), Vec::new());
    let pairs = pairs(&first.steps, &second.steps);
    for pair in &pairs {
        match *pair {
            (Some(one), Some(other)) => steps.push(differences.merge(one, other)),
            (Some(one), None) => {
                steps.push(one.clone());
                misfits.extend((one.act != Act::Expect).then(|| Misfit::OnlyInFirst(one.clone())));
            }
            (None, other) => {
                misfits.extend(other.filter(|other| other.act != Act::Expect).cloned().map(Misfit::OnlyInSecond))
            }
        }
    }
    // A check that only one take had depends on the values, and would fail for others.
    let checked_once: Vec<&Move> =
        pairs.iter().filter(|(_, other)| other.is_none()).filter_map(|(one, _)| *one).collect();
    steps.retain(|step| step.act != Act::Expect || !checked_once.contains(&step));
    misfits.extend(differences.0.is_empty().then_some(Misfit::NothingDiffers));

    let general =
        |proof: &[Proof], take| proof.iter().map(|proof| differences.general(proof, take)).collect::<Vec<_>>();
    let (mut changes, in_second) = (general(&first.changes, 0), general(&second.changes, 1));
    changes.retain(|proof| in_second.iter().any(|other| (other.kind, &other.text) == (proof.kind, &proof.text)));
    let take = Take {
        steps,
        changes,
        outputs: first
            .outputs
            .iter()
            .filter(|output| second.outputs.iter().any(|other| other.pattern == output.pattern))
            .cloned()
            .collect(),
        signs: first.signs.iter().filter(|sign| second.signs.contains(sign)).cloned().collect(),
        writes: first.writes || second.writes,
        already_there: first
            .already_there
            .clone()
            .map(|lookup| rowcall_core::Lookup { proof: general(&lookup.proof, 0), ..lookup }),
    };
    let parameter = |Difference { name, values: [default, _] }| Parameter { name, default: Some(default) };
    Aligned { take, parameters: differences.0.into_iter().map(parameter).collect(), misfits }
}

fn pairs<'m>(first: &'m [Move], second: &'m [Move]) -> Vec<(Option<&'m Move>, Option<&'m Move>)> {
    // The best score for what follows each pair of positions.
    let mut best = vec![vec![0; second.len() + 1]; first.len() + 1];
    let paired =
        |best: &[Vec<i32>], a: usize, b: usize| Some(likeness(first.get(a)?, second.get(b)?)? + best[a + 1][b + 1]);
    let skipping_first = |best: &[Vec<i32>], a: usize, b: usize| Some(best.get(a + 1)?[b] + GAP);
    for a in (0..=first.len()).rev() {
        for b in (0..=second.len()).rev() {
            let skipping_second = best[a].get(b + 1).map(|rest| rest + GAP);
            best[a][b] = paired(&best, a, b).max(skipping_first(&best, a, b)).max(skipping_second).unwrap_or(0);
        }
    }
    let (mut a, mut b, mut pairs) = (0, 0, Vec::new());
    while a < first.len() || b < second.len() {
        let is_paired = paired(&best, a, b) == Some(best[a][b]);
        let takes_first = is_paired || skipping_first(&best, a, b) == Some(best[a][b]);
        let takes_second = is_paired || !takes_first;
        pairs.push((takes_first.then(|| &first[a]), takes_second.then(|| &second[b])));
        (a, b) = (a + usize::from(takes_first), b + usize::from(takes_second));
    }
    pairs
}

fn likeness(one: &Move, other: &Move) -> Option<i32> {
    let has_a_value = matches!(one.act, Act::Enter | Act::Choose | Act::Attach | Act::Expect | Act::Open);
    if one.act != other.act || one.text != other.text && !has_a_value {
        return None;
    }
    let (Some(a), Some(b)) = (&one.element, &other.element) else {
        return (one.element == other.element).then_some(SAME);
    };
    let is_in_the_same_place = (a.role, &a.frames, a.dialog.is_some(), a.row.is_some())
        == (b.role, &b.frames, b.dialog.is_some(), b.row.is_some());
    let is_the_same = a.name == b.name && (a.twins == 0 && !a.name.is_empty() || a.order == b.order);
    let is_another_choice = a.role != Part::Field
        && !a.name.is_empty()
        && !b.name.is_empty()
        && a.name != b.name
        && (a.x - b.x).abs() <= COLUMN
        && (a.row.is_some() && a.nearby == b.nearby
            || a.y != b.y && a.nearby.iter().any(|words| b.nearby.contains(words)));
    match () {
        () if is_in_the_same_place && is_the_same => Some(SAME),
        () => (is_in_the_same_place && is_another_choice).then_some(ALIKE),
    }
}

impl Differences {
    fn merge(&mut self, one: &Move, other: &Move) -> Move {
        let element = one.element.as_ref().zip(other.element.as_ref());
        let label = element.and_then(|(a, _)| Some(&a.name).filter(|name| !name.is_empty()).or(a.nearby.first()));
        let text = match one.act {
            _ if one.text == other.text => one.text.clone(),
            // What the app works out from the values can only be required to be there.
            Act::Expect => self.known(&one.text, &other.text).unwrap_or_default(),
            Act::Open => self.text("address", &one.text, &other.text),
            _ => self.text(label.map_or("value", String::as_str), &one.text, &other.text),
        };
        let element = element.map(|(a, b)| Fingerprint {
            row: a.row.as_ref().zip(b.row.as_ref()).map(|(a, b)| self.text("record", a, b)),
            name: self.text("choice", &a.name, &b.name),
            ..a.clone()
        });
        Move { text, element, ..one.clone() }
    }

    fn known(&self, first: &str, second: &str) -> Option<String> {
        self.0.iter().find(|known| known.values == [first, second]).map(|known| placeholder::of(&known.name))
    }

    /// The text itself if both takes had it, or else its parameter. The same two values are one parameter.
    fn text(&mut self, label: &str, first: &str, second: &str) -> String {
        if first == second {
            return first.into();
        }
        self.known(first, second).unwrap_or_else(|| {
            let words: Vec<&str> =
                label.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).take(4).collect();
            let base = Some(words.join(" ").to_lowercase())
                .filter(|name| placeholder::whole(&placeholder::of(name)).is_some())
                .unwrap_or("value".into());
            let mut names = [base.clone()].into_iter().chain((2..).map(|number| format!("{base} {number}")));
            let name =
                names.find(|name| self.0.iter().all(|known| squash(&known.name) != squash(name))).unwrap_or_default();
            self.0.push(Difference { name: name.clone(), values: [first.into(), second.into()] });
            placeholder::of(&name)
        })
    }

    /// The proof with that take's values made parameters.
    fn general(&self, proof: &Proof, take: usize) -> Proof {
        let mut text = proof.text.clone();
        for known in self
            .0
            .iter()
            .filter(|_| !matches!(proof.kind, ProofKind::Identifier | ProofKind::EntryAppears | ProofKind::Rows))
        {
            if let Some(span) = find_phrase(&text, &known.values[take], Case::Matters).into_iter().next() {
                text.replace_range(span, &placeholder::of(&known.name));
            }
        }
        Proof { text, ..proof.clone() }
    }
}

impl Say for Misfit {
    fn say(&self, language: Language) -> String {
        let described = |step| describe_action(&action_of(step), language);
        match self {
            Self::NothingDiffers => say!(
                language,
                "두 시연에 다른 값이 없어 매개변수가 없습니다. 바뀔 수 있는 곳에 다른 값을 넣어 다시 시연하세요.",
                "Nothing differs, so there is no parameter. Show it again with other values wherever they may change."
            ),
            Self::OnlyInFirst(step) => {
                let step = described(step);
                say!(
                    language,
                    "첫 시연에만 있는 절차를 남겼습니다: {step}",
                    "Only the first take has this step, which was kept: {step}"
                )
            }
            Self::OnlyInSecond(step) => {
                let step = described(step);
                say!(
                    language,
                    "두 번째 시연에만 있는 절차는 뺐습니다: {step}",
                    "Only the second take has this step, which was left out: {step}"
                )
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn step(act: Act, name: &str, text: &str) -> Move {
        let role = if act == Act::Click { Part::Control } else { Part::Field };
        Move::new(act, text, Some(Fingerprint { role, name: name.into(), ..Fingerprint::default() }))
    }

    fn order(customer: &str, city: &str, extra: Option<Move>) -> Take {
        let steps = [
            step(Act::Enter, "Customer *", customer),
            step(Act::Expect, "City", city),
            step(Act::Expect, "Ship to", customer),
        ];
        let steps = steps
            .into_iter()
            .chain(extra)
            .chain([step(Act::Enter, "Card", "4242"), step(Act::Click, "Pay", "")])
            .collect();
        let changes = vec![
            Proof::new(ProofKind::Appears, format!("Thank you, {customer}")),
            Proof::new(ProofKind::Appears, city),
        ];
        Take { steps, changes, ..Take::default() }
    }

    #[test]
    fn what_differs_is_a_parameter_and_what_follows_from_it_is_no_proof() {
        let aligned = align(&order("Kim", "Seoul", None), &order("Lee", "Busan", None));
        let texts: Vec<_> = aligned.take.steps.iter().map(|step| step.text.as_str()).collect();
        assert_eq!(texts, ["{{customer}}", "", "{{customer}}", "4242", ""]);
        assert_eq!(aligned.parameters, [Parameter { name: "customer".into(), default: Some("Kim".into()) }]);
        assert_eq!(aligned.take.changes, [Proof::new(ProofKind::Appears, "Thank you, {{customer}}")]);
        assert_eq!(aligned.misfits, []);
    }

    #[test]
    fn it_warns_of_steps_that_do_not_line_up_and_of_no_difference() {
        let (help, gift) = (step(Act::Click, "Help", ""), step(Act::Enter, "Gift note", "Hi"));
        let aligned = align(&order("Kim", "Seoul", Some(help.clone())), &order("Kim", "Seoul", Some(gift.clone())));
        assert_eq!(aligned.misfits, [Misfit::OnlyInFirst(help), Misfit::OnlyInSecond(gift), Misfit::NothingDiffers]);
        assert_eq!(aligned.take.steps.len(), 6);
    }
}
