//! When two cases ask the same thing.

use rowcall_core::text::{contents, squash};
use rowcall_core::{Action, Kind, Pick, Plan, Secrets, Step, Target, Topic, TopicKind, Value};
use rowcall_lang::essence;
use rowcall_screen::Screen;

/// Equal for topics that one answer settles.
pub fn key(topic: &Topic) -> String {
    let Topic { kind, sentence, phrase, after, page } = topic;
    // Which element a name stands for does not depend on the rest of the sentence.
    let sentence = if *kind == TopicKind::Element && !phrase.is_empty() { String::new() } else { essence(sentence) };
    let phrase = Some(squash(phrase)).filter(|letters| !letters.is_empty()).unwrap_or(phrase.clone());
    format!("{kind:?}\n{sentence}\n{phrase}\n{}\n{page}", essence(after))
}

/// A question is stored with its passwords masked, and its answer must still fit the sentence as written.
pub fn masked_key(topic: &Topic, secrets: &Secrets) -> String {
    key(&secrets.mask(topic.clone()))
}

/// The plan has the expected result that this question for a proof is about.
pub fn may_be_expected(topic: &Topic, plan: &Plan, secrets: &Secrets) -> bool {
    let said = |sentence: &String| essence(&secrets.mask(sentence.clone()));
    let sentence = said(&topic.sentence);
    sentence.is_empty() || plan.claims.iter().any(|claim| said(&claim.source.text) == sentence)
}

/// Equal for topics that are asked together. One expected result is one question, whichever steps it follows.
pub fn question_key(topic: &Topic) -> String {
    match topic.kind {
        TopicKind::Proof => key(&about(TopicKind::Proof, &topic.sentence)),
        _ => key(topic),
    }
}

pub fn about(kind: TopicKind, sentence: &str) -> Topic {
    Topic { kind, sentence: sentence.into(), phrase: String::new(), after: String::new(), page: String::new() }
}

/// The page, whichever record it shows, and whether a dialog is over it.
pub fn place_of(screen: &Screen) -> String {
    let dialog =
        screen.front_dialog().map(|dialog| format!(" › {}", without_ids(dialog.titles().first().unwrap_or(&""), ' ')));
    without_ids(&screen.path(), '/') + &dialog.unwrap_or_default()
}

pub fn without_ids(text: &str, separator: char) -> String {
    let parts = text
        .split(separator)
        .map(|part| if part.contains(|letter: char| letter.is_ascii_digit()) { "…" } else { part });
    parts.collect::<Vec<_>>().join(&separator.to_string())
}

/// What the step would ask if it stopped for want of a value.
pub fn of_value(step: &Step) -> Topic {
    Topic { phrase: phrase(&step.action), ..about(TopicKind::Value, &step.source.text) }
}

/// What it would ask if its target could not be told. Namesakes are told apart by the field that was used last.
pub fn of_element(step: &Step, screen: &Screen, after: Option<&str>) -> Topic {
    match &step.action {
        Action::Unread(_) | Action::OffScreen => about(TopicKind::Step, &step.source.text),
        action => Topic {
            phrase: phrase(action),
            after: after.unwrap_or_default().into(),
            page: place_of(screen),
            ..about(TopicKind::Element, &step.source.text)
        },
    }
}

pub fn of_sentence(step: &Step) -> Topic {
    Topic { phrase: phrase(&step.action), ..about(TopicKind::Step, &step.source.text) }
}

/// The step may have this topic on some page.
pub fn may_concern(topic: &Topic, step: &Step) -> bool {
    !topic.phrase.is_empty() && squash(&topic.phrase) == squash(&phrase(&step.action))
        || essence(&topic.sentence) == essence(&step.source.text)
}

pub fn lacks_a_value(action: &Action) -> bool {
    action.value() == Some(&Value::Unstated)
}

/// The words for the target, without the name of its row. Empty if it has no name.
fn phrase(action: &Action) -> String {
    fn words(target: &Target) -> String {
        let pick = target.pick.map(|pick| match pick {
            Pick::Nth(position) => format!("nth({position})"),
            pick => squash(&contents(&pick)),
        });
        let sides = target.sides.iter().map(|side| squash(&contents(side)));
        let near = target.near.as_deref().map(|near| format!("by {}", words(near)));
        let within = target.within.as_deref().map(|scope| match scope.kind {
            Some(Kind::Row) => "in a row".into(),
            _ => format!("in {}", words(scope)),
        });
        sides.chain(pick).chain([target.label()]).chain(near).chain(within).collect::<Vec<_>>().join(" ")
    }
    let targets = Some(action.targets()).filter(|targets| targets.iter().all(|target| target.name.is_some()));
    targets.unwrap_or_default().iter().map(words).collect::<Vec<_>>().join(" > ")
}
