//! Prepares the text of an item: tidied, with keywords respelled, and cut into sentences.

use std::collections::HashMap;
use std::sync::LazyLock;

use rowcall_core::text::tidy;
use rowcall_core::{Kind, Vocabulary, placeholder};

use crate::scan;
use crate::words::{Function, Mark, Meaning, Noun, Order, Verb, Word};

/// The lines of an item as one text. A line break ends a sentence unless the next line plainly carries on.
pub fn prepare(text: &str) -> String {
    let mut prepared = String::with_capacity(text.len());
    for line in text.lines().map(tidy).map(bold_as_quotes).map(quote_placeholders).filter(|line| !line.is_empty()) {
        if !prepared.is_empty() {
            let carries_on = prepared.ends_with([',', ':', '.'])
                || line.starts_with(|letter: char| letter.is_ascii_lowercase() || letter == '(');
            prepared.push_str(if carries_on { " " } else { "; " });
        }
        // [편집]·[공유] is a list.
        prepared.push_str(&quote_ranks(&respell(&line)).replace("]·[", "], [").replace("'·'", "', '"));
    }
    prepared
}

/// An option may be numbered, as in "Priority is 2. High". Its full stop ends no sentence.
fn quote_ranks(line: &str) -> String {
    let (mut quoted, mut rest) = (String::new(), line);
    for number in scan::words(line).skip(1) {
        let is_a_rank = number.strip_suffix('.').is_some_and(|digits| digits.len() == 1 && scan::is_figure(digits));
        if !is_a_rank {
            continue;
        }
        let after = scan::past(line, number);
        let word = scan::first_word(after);
        let name = word.trim_end_matches('.');
        let ends_there = name != word || matches!(scan::first_word(scan::past(after, word)), "" | "," | ";" | "and");
        let is_a_value = scan::is_capitalised(name) && Verb::of(name).is_none() && Word::Yes.after(name).is_none();
        if ends_there && is_a_value && !scan::upto(line, number).ends_with('.') {
            quoted += &format!("{}\"{number} {name}\"", &rest[..rest.len() - scan::from(rest, number).len()]);
            rest = &after[name.len()..];
        }
    }
    quoted + rest
}

/// What a placeholder stands for is a value, never words to be read.
fn quote_placeholders(line: String) -> String {
    let mut quoted = line.clone();
    for (span, _) in placeholder::find(&line).collect::<Vec<_>>().into_iter().rev() {
        let is_inside =
            |quote: scan::Enclosed| quote.before.len() < span.start && span.end < line.len() - quote.after.len();
        let word = line[..span.start].rsplit(' ').next().unwrap_or_default();
        if !scan::quotes(&line).any(is_inside) && !word.contains('/') {
            quoted.replace_range(span.clone(), &format!("\"{}\"", &line[span]));
        }
    }
    quoted
}

/// Markdown sets labels in bold, and a path of them in one run: **Plan > Issues**.
fn bold_as_quotes(line: String) -> String {
    let is_bold = |word: &str| word.strip_prefix("**").is_some_and(|rest| !rest.starts_with('*') && !rest.is_empty());
    if !scan::words(&line).any(is_bold) || line.matches("**").count() % 2 == 1 || line.contains("***") {
        return line;
    }
    let runs = line.split("**").enumerate();
    runs.map(|(at, run)| if at % 2 == 0 { run.to_owned() } else { format!("[{}]", run.replace(" > ", "] > [")) })
        .collect()
}

pub fn split(text: &str) -> Vec<&str> {
    let mut sentences = Vec::new();
    let mut rest = text;
    for word in scan::words(text) {
        let after = scan::past(text, word);
        let is_abbreviation = Word::Example.is(word)
            || matches!(
                word,
                "No." | "no." | "vs." | "etc." | "i.e." | "Dr." | "Mr." | "Mrs." | "Ms." | "St." | "Prof."
            )
            || word.ends_with("..");
        let leads_on = || {
            let next = scan::words(after).next().unwrap_or_default();
            let noun = crate::korean::particle(next).map_or(next, |found| found.1);
            after.starts_with('(')
                || word.ends_with('?') && Noun::of(noun).is_some() && (scan::is_lowercase(noun) || noun == "창")
                || (crate::claims::is_sentence(word.trim_end_matches('.'))
                    && (Noun::of(noun).is_some_and(|noun| {
                        !noun.is_control() && (!noun.is_holder() || noun == Noun::Ui(Kind::Toast))
                    }) || next.starts_with("라는")))
        };
        // Error "Try again." Still on the form
        let closes_copy = word.strip_suffix(['"', '\'']).is_some_and(|copy| copy.ends_with(['.', '!', '?']))
            && after.starts_with(|letter: char| letter.is_ascii_uppercase())
            && Noun::of(after.trim_end_matches('.')).is_none()
            && !scan::words(after).take(2).any(|next| {
                Function::Modal.is(next) && Noun::at_start(after).is_some_and(|(noun, _)| noun != Noun::Ui(Kind::Row))
            });
        if word == ";"
            || closes_copy
            || (word.ends_with(['.', '?']) && word.len() > 1 && !is_abbreviation && !leads_on())
        {
            sentences.push(scan::through(rest, word));
            rest = after;
        }
    }
    sentences.push(rest);
    sentences.retain(|sentence| sentence.contains(char::is_alphanumeric) || sentence.len() > 1);
    sentences
}

/// A sentence without its full stop, and the remark in parentheses after it.
pub fn body(sentence: &str) -> (&str, Option<&str>) {
    let unstopped = |text| scan::trim(text).trim_end_matches(['.', ' ']);
    let text = unstopped(sentence);
    let text = text.strip_suffix('?').filter(|rest| !rest.ends_with(' ')).unwrap_or(text);
    let (bare, aside) = scan::split_aside(text);
    let is_remark = !bare.ends_with(" as")
        && aside.is_some_and(|aside| Order::of(aside).is_none() && !counts_a_label(bare, aside))
        && (text[bare.len()..].starts_with(' ')
            || bare.ends_with('.')
            || scan::has_hangul(bare) && crate::korean::ends_in_verb(bare));
    if is_remark { (unstopped(bare), aside) } else { (text, None) }
}

/// "Files (1)" is how a tab is labelled.
fn counts_a_label(text: &str, aside: &str) -> bool {
    aside.parse::<u32>().is_ok() && Noun::Ui(Kind::Tab).occurs_in(text) && scan::is_capitalised(scan::last_word(text))
}

struct Spellings {
    slips: HashMap<String, String>,
    /// These may be part of a word, so they are searched for.
    korean: Vec<(String, String)>,
    /// Long enough that no other word is one edit away.
    long_keywords: Vec<String>,
}

static SPELLINGS: LazyLock<Spellings> = LazyLock::new(|| {
    let vocabulary = Vocabulary::bundled(include_str!("../words/misspellings.toml"));
    let slips =
        vocabulary.meanings().flat_map(|(right, slips)| slips.iter().map(move |slip| (slip.clone(), right.to_owned())));
    let keywords = vocabulary.meanings().map(|(right, _)| right).filter(|right| right.is_ascii() && right.len() >= 7);
    let (english, korean): (Vec<_>, Vec<_>) = slips.partition(|(slip, _)| slip.is_ascii());
    Spellings { slips: english.into_iter().collect(), korean, long_keywords: keywords.map(str::to_owned).collect() }
});

/// Corrects keywords. Quotes and capitalised words inside a sentence are labels, and stay as written.
fn respell(line: &str) -> String {
    let mut respelled = String::with_capacity(line.len());
    let mut rest = line;
    let is_title_case = is_title_case(line);
    for word in scan::words(line) {
        let bare = word.trim_end_matches('.');
        let is_first = scan::upto(line, word).is_empty();
        let corrected = match () {
            () if scan::has_hangul(bare) => korean_slip(bare),
            () if !bare.bytes().all(|letter| letter.is_ascii_alphabetic()) => None,
            () if is_title_case && !is_first && is_grammar(scan::from(line, word), scan::upto(line, word)) => {
                Some(bare.to_lowercase())
            }
            () if is_first || !scan::is_capitalised(bare) => english_slip(&bare.to_lowercase()),
            () => None,
        };
        if let Some(corrected) = corrected {
            respelled.push_str(&rest[..rest.len() - scan::from(rest, bare).len()]);
            respelled.push_str(&corrected);
            rest = &scan::from(rest, bare)[bare.len()..];
        }
    }
    respelled + rest
}

fn korean_slip(word: &str) -> Option<String> {
    let unquoted = scan::quotes(word).last().map_or(word, |quote| quote.after);
    let (slip, right) = SPELLINGS.korean.iter().find(|(slip, _)| unquoted.contains(slip.as_str()))?;
    Some(format!("{}{}", &word[..word.len() - unquoted.len()], unquoted.replace(slip, right)))
}

fn english_slip(word: &str) -> Option<String> {
    let near = || {
        let is_near = |keyword: &&String| {
            keyword.len().abs_diff(word.len()) < 2
                && keyword[..1] == word[..1]
                && strsim::osa_distance(keyword, word) == 1
        };
        let is_known = || {
            Verb::of(word).is_some()
                || Noun::of(word).is_some()
                || Word::of(word).is_some()
                || word
                    .strip_suffix('s')
                    .is_some_and(|one| SPELLINGS.long_keywords.iter().any(|keyword| keyword == one))
        };
        SPELLINGS
            .long_keywords
            .iter()
            .find(is_near)
            .filter(|_| !is_known() && !SPELLINGS.long_keywords.iter().any(|keyword| keyword == word))
    };
    SPELLINGS.slips.get(word).or_else(|| (word.len() >= 6).then(near).flatten()).cloned()
}

/// "User Should Be Redirected To The Home Page", where capitals say nothing.
fn is_title_case(line: &str) -> bool {
    scan::words(line).skip(1).any(|word| matches!(word, "Should" | "Must" | "Will" | "Is" | "The"))
        && !scan::words(line).any(|word| word.starts_with(|letter: char| letter.is_ascii_lowercase()))
}

fn is_grammar(here: &str, before: &str) -> bool {
    let follows_auxiliary = Function::Be.ends(before) || Function::Modal.ends(before) || Function::Not.ends(before);
    let is_fixed = Word::Fixed.ends(&format!("{before} {}", scan::words(here).next().unwrap_or_default()));
    !is_fixed
        && (Function::at_start(here).is_some()
            || Mark::Article.after(here).is_some()
            || follows_auxiliary
            || Noun::of(here.trim_end_matches('.')).is_some())
}
