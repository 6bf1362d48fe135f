//! Cuts a step that is written as a chain into its legs: Products -> search lamp -> Stock = 5 -> Save.
//!
//! A path of labels stays whole, with any Korean verb that ends it, since the grammars read those.

use rowcall_core::Language;

use crate::clause::{self, Role};
use crate::words::{Act, Form, Function, Key, Mark, Meaning, Noun, Verb, Word};
use crate::{korean, scan, steps, values};

const SUMS: [&str; 4] = [" 두 개 선택", " 세 개 선택", " 두 건 선택", " 세 건 선택"];

#[derive(Clone, PartialEq)]
pub enum Leg {
    Sentence(String),
    /// A label that opens a chain: where to go, unless it is plainly a button.
    Start(String),
    /// A label after something has been done: what to press.
    Press(String),
}

pub fn legs(sentence: &str) -> Vec<Leg> {
    if clause::is_overlong(sentence) {
        return vec![Leg::Sentence(sentence.to_owned())];
    }
    if let Some(legs) = by_an_address(sentence) {
        return legs;
    }
    // "Tick two rows, Bulk actions > Close": the chain begins after the comma.
    if let Some((first, chain)) = scan::around(sentence, |word| word == ",").filter(|(first, chain)| {
        steps::segments(first).len() == 1
            && is_deed(first)
            && entries(first).is_none()
            && scan::pair(first).is_none()
            && scan::is_capitalised(chain)
            && steps::segments(chain).len() > 1
            && !steps::segments(chain)[0].contains(',')
            && first.is_ascii()
    }) {
        return [
            deed(first),
            steps::segments(chain)
                .into_iter()
                .flat_map(|stop| if is_deed(stop) { deed(stop) } else { vec![Leg::Press(stop.to_owned())] })
                .collect(),
        ]
        .concat();
    }
    let stops = steps::segments(sentence);
    if stops.len() < 2 {
        return deed(sentence);
    }
    let (mut legs, mut path) = (Vec::new(), Vec::new());
    for (at, stop) in stops.iter().copied().enumerate() {
        let leads_on = at == 0 && opens_a_path(stop);
        if is_deed(stop) && !leads_on {
            close_path(sentence, &std::mem::take(&mut path), &mut legs);
            legs.extend(deed(stop));
        } else {
            path.push(stop);
        }
    }
    close_path(sentence, &path, &mut legs);
    legs
}

/// A step that has an address in it goes there: "Open /orders/7, History tab", "Log in at /login as kim".
fn by_an_address(sentence: &str) -> Option<Vec<Leg>> {
    let address = scan::words(sentence).find(|word| scan::is_address(word))?;
    let (before, after) = (scan::upto(sentence, address), scan::past(sentence, address));
    let open = Leg::Sentence(format!("open {address}"));
    let act = Verb::at_start(sentence).and_then(|(verb, _)| verb.act);
    let label = after.strip_prefix(", ").filter(|label| scan::is_capitalised(label) && !is_deed(label));
    match (act?, label) {
        (Act::Open | Act::Go, Some(label)) if !label.contains(',') => Some(vec![open, Leg::Press(label.to_owned())]),
        (Act::SignIn, _) if matches!(scan::last_word(before), "at" | "on" | "via") => {
            Some(vec![open, Leg::Sentence(format!("{} {after}", scan::upto(before, scan::last_word(before))))])
        }
        (Act::Enter, _) if after.starts_with(',') && Word::Browser.ends(after) => Some(vec![open]),
        _ => None,
    }
}

fn close_path(sentence: &str, path: &[&str], legs: &mut Vec<Leg>) {
    let (Some(first), Some(last)) = (path.first(), path.last()) else { return };
    let has_korean_verb = |stop: &&str| {
        korean::clauses(stop)
            .iter()
            .any(|clause| is_gesture(clause.act) || clause.act == Some(Act::Back) || clause.act == Some(Act::Reload))
    };
    let has_verb = path.iter().any(has_korean_verb) || opens_a_path(first);
    match path {
        [field, option]
            if !has_verb && (scan::is_lowercase(option) || scan::is_figure(option)) && values::is_field_name(field) =>
        {
            legs.push(Leg::Sentence(format!("set {field} to \"{option}\"")))
        }
        [label] if !has_verb && legs.is_empty() => legs.push(Leg::Start((*label).to_owned())),
        _ if has_verb || legs.is_empty() => legs.push(Leg::Sentence(scan::spanning(sentence, first, last).to_owned())),
        _ => legs.extend(path.iter().map(|label| Leg::Press((*label).to_owned()))),
    }
}

fn is_gesture(act: Option<Act>) -> bool {
    use Act::*;
    matches!(act, Some(Click | DoubleClick | RightClick | Hover | Enter | Select | Tick | Untick | Upload | Drag))
}

/// "Go to Settings" and "Click Actions" lend their verb to the labels after them.
fn opens_a_path(stop: &str) -> bool {
    let is_one = |object: &str| {
        !object.is_empty()
            && !object.contains(',')
            && !scan::words(object)
                .any(|word| scan::is_code(word) || Verb::of(word).is_some() && scan::is_lowercase(word))
    };
    Verb::at_start(stop).is_some_and(|(verb, object)| {
        verb.base.is_ascii()
            && matches!(verb.act, Some(Act::Go | Act::Open | Act::Click | Act::Select))
            && is_one(object)
    })
}

/// Whether a stop says what to do, and is no label.
fn is_deed(stop: &str) -> bool {
    if clause::language_of(stop) == Language::Ko
        && korean::ends_in_verb(stop)
        && scan::pair(stop).is_none()
        && !scan::is_lowercase(stop)
    {
        return korean::clauses(stop)
            .first()
            .is_some_and(|clause| clause.peek(Role::Without).is_some() || clause.act == Some(Act::Reload));
    }
    let is_order = Verb::at_start(stop).is_some_and(|(verb, object)| {
        let is_marked = scan::has_quote(object)
            || scan::words(object).any(|word| scan::is_code(word) || matches!(word, "the" | "for"));
        let is_plainly_one = scan::is_lowercase(stop)
            || matches!(
                verb.act,
                Some(Act::Click | Act::Enter | Act::Tick | Act::Untick | Act::Hover | Act::DoubleClick)
            )
            || is_marked && verb.act != Some(Act::Command);
        verb.act.is_some()
            && verb.base.is_ascii()
            && verb.form == Form::Base
            && is_plainly_one
            && (!object.is_empty() || matches!(verb.act, Some(Act::Reload | Act::Back)))
    });
    let is_key = Key::of(stop).is_some_and(|Key(key)| matches!(key, "Enter" | "Escape" | "F5"));
    is_order
        || is_key
        || scan::pair(stop).is_some_and(|(_, value)| !value.is_empty())
        || entries(stop).is_some()
        || scan::is_address(stop)
}

/// One step that is no chain, with the verb that it leaves out.
fn deed(text: &str) -> Vec<Leg> {
    if let Some(entries) = entries(text) {
        return entries
            .into_iter()
            .map(|(field, value)| Leg::Sentence(format!("set {field} to \"{}\"", scan::unquoted(value))))
            .collect();
    }
    if let Some(path) = slashed_path(text) {
        return path.into_iter().map(|label| Leg::Press(label.to_owned())).collect();
    }
    if let Some(plain) = with_plain_verb(text) {
        return vec![Leg::Sentence(plain)];
    }
    let rest = scan::past(text, scan::first_word(text));
    let names_a_control = text.starts_with(['[', '"'])
        && scan::is_lowercase(rest)
        && Function::at_start(rest).is_some_and(|(word, _)| {
            matches!(
                word,
                Function::With | Function::Without | Function::At | Function::Near | Function::For | Function::Of
            )
        });
    let plain = match () {
        () if names_a_control && crate::english::finite_verb(text).is_none() && !scan::has_hangul(rest) => format!(
            "click {}",
            text.strip_suffix(" on confirm").map_or(text.to_owned(), |label| format!("{label} in the dialog"))
        ),
        // 알림창 [확인]
        () if is_in_a_box(text) => format!("팝업에서 {} 클릭", scan::last_word(text)),
        // 가구, 차량 두 개 선택: the count only sums up the list.
        () if text.contains(", ") && SUMS.iter().any(|sum| text.contains(sum)) => {
            SUMS.iter().fold(text.to_owned(), |text, sum| text.replace(sum, " 선택"))
        }
        () if text.contains(" 놓") => {
            text.replace("끌어서 ", "").replace("드래그하여 ", "").replace("드래그해서 ", "")
        }
        () => means(text).unwrap_or(text).to_owned(),
    };
    vec![Leg::Sentence(plain)]
}

/// "Actions / Export".
fn slashed_path(text: &str) -> Option<Vec<&str>> {
    let stops = scan::split(text, |word| word == "/");
    let is_label = |stop: &&str| {
        scan::is_capitalised(stop)
            && scan::words(stop).count() < 4
            && !is_deed(stop)
            && !values::is_field_name(stop)
            && !scan::is_code(stop)
    };
    (stops.len() > 1 && stops.iter().all(is_label)).then_some(stops)
}

/// Steps whose verb means what it does only with the words around it.
fn with_plain_verb(sentence: &str) -> Option<String> {
    let text = Word::Actor.after(sentence).unwrap_or(sentence);
    let (verb, rest) = text.split_once(' ')?;
    let last = scan::last_word(text);
    match verb.to_lowercase().as_str() {
        "name" | "call"
            if scan::unquote(last).is_some()
                && (rest.starts_with("it ") || rest.starts_with("the "))
                && !rest.contains(',') =>
        {
            Some(format!("set name to {last}"))
        }
        "use" if rest.contains(" for the ") || rest.contains(" as the ") => Some(format!("enter {rest}")),
        "key" if !rest.starts_with("in ") && (rest.contains(" into ") || rest.contains(" in ")) => {
            Some(format!("enter {rest}"))
        }
        "back" if rest.starts_with("to ") && scan::is_lowercase(text) => Some(format!("go {rest}")),
        "display" if Mark::Article.after(rest).is_some() => Some(format!("open {rest}")),
        "add" if rest.starts_with("a filter ") && scan::words(rest).count() == 4 => {
            Some(format!("click Add filter, then click {last}"))
        }
        "click" if rest.starts_with("two times ") || rest.starts_with("2 times ") => {
            Some(format!("click {} twice", rest.split_once(" times ")?.1))
        }
        "enter" | "type" if rest.contains(" / ") && !rest.contains([':', '=']) && !scan::is_figure(rest) => {
            let (user, password) = values::credentials(rest).filter(|(user, _)| !values::is_field_name(user))?;
            Some(format!("enter \"{user}\" in the username field and \"{password}\" in the password field"))
        }
        "add" if steps::file_names(rest).next().is_some() => Some(format!("upload {rest}")),
        _ => {
            announced_value(text).or_else(|| text.split_once(" when the browser asks").map(|(step, _)| step.to_owned()))
        }
    }
}

/// "Replace the text with: Open at 9", "Fill out: Name = Ann, City = York".
fn announced_value(text: &str) -> Option<String> {
    let (head, value) = scan::around(text, |word| word == ":")?;
    let is_bare_verb = Verb::of(head).is_some_and(|verb| verb.act == Some(Act::Enter)) && value.contains(['=', ':']);
    let leads_on =
        matches!(scan::last_word(head), "with" | "to") && !scan::has_quote(value) && scan::pair(value).is_none();
    (is_bare_verb.then(|| format!("{head} {value}"))).or_else(|| leads_on.then(|| format!("{head} \"{value}\"")))
}

/// A button's label after a word for the box that has it, with no verb.
fn is_in_a_box(text: &str) -> bool {
    let button = scan::last_word(text);
    let place = scan::upto(text, button).trim_end_matches("에서");
    button.starts_with('[')
        && scan::words(place).count() <= 2
        && !place.contains('[')
        && scan::unquote(button).is_some()
        && ["알림창", "알림", "확인창", "얼럿"].iter().any(|noun| place.ends_with(noun))
}

/// In "Accept the terms by ticking Agree", what follows "by" is the step and the rest is its purpose.
fn means(text: &str) -> Option<&str> {
    let (purpose, means) = scan::around(text, |word| word == "by")?;
    let does = |word: &str, acts: &[Act]| {
        Verb::of(word).is_some_and(|verb| verb.form == Form::Gerund && verb.act.is_some_and(|act| acts.contains(&act)))
    };
    let is_whole = does(scan::first_word(means), &[Act::Tick, Act::Check, Act::Select])
        || does(scan::first_word(means), &[Act::Enter]) && scan::words(means).any(|word| does(word, &[Act::Click]));
    (is_whole && !scan::words(purpose).any(|word| matches!(word, "," | "and"))).then_some(means)
}

/// The fields and values of words with no verb: "Item NUT-8, Qty 200", 이름 Mina / 등급 우수.
fn entries(text: &str) -> Option<Vec<(&str, &str)>> {
    let pieces = scan::split(text, |word| matches!(word, "," | "/"));
    let first = scan::first_word(text);
    let has_verb = |piece: &&str| {
        let is_a_field = Word::Field.after(piece).is_some()
            || scan::words(piece).nth(1).is_some_and(|second| Word::Field.is(second));
        let starts = crate::english::finite_verb(piece).is_some()
            || Mark::Article.after(piece).is_some()
            || Verb::at_start(piece).is_some_and(|(verb, _)| {
                verb.base.is_ascii()
                    && verb.act.is_some()
                    && (!is_a_field
                        || is_gesture(verb.act)
                        || verb.act != Some(Act::Sort) && verb.act != Some(Act::Command))
            });
        starts
            || korean::clauses(piece).iter().any(|clause| !clause.verb.is_empty())
            || scan::words(piece).any(|word| scan::is_lowercase(word) && Function::of(word).is_some())
    };
    if pieces.iter().any(|piece| has_verb(piece) || scan::pair(piece).is_some() || Noun::at_end(piece).is_some())
        || first.starts_with(['[', '"'])
        || Word::Step.is(first)
    {
        return None;
    }
    let is_evident = |piece: &&&str| {
        split(piece).is_some_and(|(field, value)| {
            (scan::is_code(value) || scan::has_quote(value)) && (pieces.len() > 1 || values::is_field_name(field))
        })
    };
    pieces.iter().any(|piece| is_evident(&piece)).then(|| pieces.iter().map(|piece| split(piece)).collect())?
}

/// A field and its value. Where no word shows the end of the name, it is the first word.
fn split(piece: &str) -> Option<(&str, &str)> {
    let cuts = || scan::words(piece).skip(1).map(|word| (scan::upto(piece, word), scan::from(piece, word)));
    let known =
        cuts().filter(|(field, value)| values::is_field_name(field) && Word::Field.after(value).is_none()).last();
    known
        .or_else(|| cuts().find(|(_, value)| scan::is_code(scan::first_word(value)) || scan::unquote(value).is_some()))
        .or_else(|| cuts().next())
}
