//! Hands a claim to the reader of its predicate, and tries other ways to take its words where that settles nothing.
//!
//! [`subject`] corrects the kind that the grammar guessed, and [`past`] sets history aside. [`second_look`] starts from
//! the claimed words and asks for their [`standing`]. [`compound`] cuts an unmarked name in two.

mod compound;
mod past;
mod second_look;
mod standing;
mod subject;

use rowcall_core::{Check, Kind, Predicate};

use crate::moment::Moment;
use crate::readers::{
    chrome, colour, copy, count, download, identifier, limit, list, message, order, page, pinned, presence, saved,
    state, value,
};
use crate::sighting::Sighting;

/// What the moment's screen says about the predicate, negation aside.
pub fn look(moment: &Moment, check: &Check) -> Sighting {
    if let Some(pin) = &check.subject.pin {
        return pinned::look(moment, pin, &check.predicate);
    }
    if matches!(check.predicate, Predicate::Matches(_)) {
        return first_look(moment, check);
    }
    past::aside(moment, check, |moment, check| {
        let check = subject::settle(moment, check);
        compound::slashed(moment, &check, look_twice)
            .unwrap_or_else(|| compound::after(moment, &check, look_twice(moment, &check), look_twice))
    })
}

fn look_twice(moment: &Moment, check: &Check) -> Sighting {
    second_look::after(moment, check, first_look(moment, check))
}

fn first_look(moment: &Moment, check: &Check) -> Sighting {
    let subject = &check.subject;
    if subject.kind == Some(Kind::File) || check.predicate == Predicate::Downloaded {
        return download::look(moment, check);
    }
    if chrome::is_about_it(check) {
        return chrome::look(moment, check);
    }
    match &check.predicate {
        Predicate::Shown => presence::shown(moment, check),
        Predicate::Gone => presence::gone(moment, check),
        Predicate::Says(text) => copy::says(moment, subject, text),
        Predicate::Mentions(words) => message::mentions(moment, subject, words),
        Predicate::Is(expected) => value::is(moment, subject, expected),
        Predicate::OneOf(values) => value::one_of(moment, subject, values),
        Predicate::Between(low, high) => value::between(moment, subject, low, high),
        Predicate::Starts(text) => value::has_edge(moment, subject, text, |value, text| value.starts_with(text)),
        Predicate::Ends(text) => value::has_edge(moment, subject, text, |value, text| value.ends_with(text)),
        Predicate::Compares(comparison, bound) => value::compares(moment, subject, *comparison, bound),
        Predicate::Matches(pattern) => identifier::look(moment, check, pattern),
        Predicate::Empty => value::empty(moment, subject),
        Predicate::Changed => value::changed(moment, subject),
        Predicate::Moves { up, by } => value::moves(moment, subject, *up, *by),
        Predicate::State(wanted) => state::look(moment, subject, *wanted),
        Predicate::Count(comparison, count) => count::count(moment, subject, *comparison, *count),
        Predicate::Total(total) => count::total(moment, subject, *total),
        Predicate::OnPage(pick) => list::on_page(moment, *pick),
        Predicate::Sorted { descending, by } => order::sorted(moment, subject, *descending, *by),
        Predicate::InOrder(items) => order::in_order(moment, subject, items),
        Predicate::Limited { max } => limit::look(moment, subject, *max),
        Predicate::SignedIn => page::signed_in(moment),
        Predicate::Saved => saved::look(moment),
        Predicate::Coloured(name) => colour::look(moment, subject, name),
        Predicate::Downloaded => download::look(moment, check),
    }
}
