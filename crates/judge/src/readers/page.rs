//! Claims about where the browser is: on which page, in which tab, signed in or not.

use rowcall_core::{Check, Finding, Kind, Predicate, Target, Timing};
use rowcall_screen::words::{has_term, is_term, means, mentions, split};
use rowcall_screen::{Case, Element, Fit, Match, Name, Screen, Tone, Want, contains_phrase};

use crate::look::look;
use crate::moment::Moment;
use crate::readers::message;
use crate::sighting::{Answer, Sighting};
use crate::wording;

/// Arrival needs identity.
pub fn arrived(moment: &Moment, check: &Check) -> Sighting {
    let screen = moment.screen;
    let answer = arrival(moment, check);
    let finding = if answer == Answer::Maybe { Finding::Resembles } else { Finding::OnPage };
    let mark = format!("{} {}", screen.observation().document, screen.route());
    let sighting = Sighting::new(answer, finding(screen.describe())).marked([mark]);
    screen.headings().first().map_or(sighting.clone(), |&heading| sighting.at(heading))
}

fn arrival(moment: &Moment, check: &Check) -> Answer {
    let (screen, page) = (moment.screen, &check.subject);
    if is_the_refusal(screen, page) {
        return Answer::Yes;
    }
    if screen.observation().status.is_some_and(|status| status >= 500 || status == 404) {
        return Answer::No;
    }
    let entry = menu_entry(moment, page);
    let is_at_its_address =
        entry.is_some_and(|entry| entry.node().href == screen.observation().url && !was_pressed(moment, entry));
    if screen.is_page(page) || is_records_page(moment, page) || is_home(moment, page) || is_at_its_address {
        let is_in_doubt = is_only_marked_as(moment, page) || tells_of_unasked_trouble(screen, page);
        return if is_in_doubt { Answer::Maybe } else { Answer::Yes };
    }
    let is_elsewhere = is_another_entrys_page(screen, page)
        || entry.is_some_and(|entry| leads_elsewhere(screen, page, entry) && !was_pressed(moment, entry))
        || was_an_earlier_page(moment, page);
    let is_sound = !screen.is_error_page() && !tells_of_trouble(screen) && screen.sign_in_form().is_none();
    let has_left = moment.before.is_some_and(|before| before.route() != screen.route());
    let is_only_described = entry.is_none() && !is_elsewhere && !wording::is_meant_literally(moment, page);
    if has_left && is_sound && is_only_described && !check.negated && is_told_by_its_content(moment) {
        return Answer::Likely;
    }
    if check.timing == Timing::Stays && moment.before.is_some() && !is_elsewhere && !check.negated {
        return match moment.before.is_some_and(|before| !is_same_page(before, screen)) {
            true => Answer::No,
            false if page.quoted => Answer::Maybe,
            false => Answer::Yes,
        };
    }
    let is_surely_not = page.name.is_some() && (is_elsewhere || was_kept_from_it(moment, check));
    if is_surely_not { Answer::No } else { Answer::Maybe }
}

fn is_same_page(other: &Screen, screen: &Screen) -> bool {
    other.describe() == screen.describe()
        && (other.path() == screen.path() || other.observation().title == screen.observation().title)
}

fn was_pressed(moment: &Moment, entry: Element) -> bool {
    moment.last_touched().is_some_and(|pressed| pressed.text() == entry.text())
}

/// The menu or the address changed, and the content did not.
fn is_only_marked_as(moment: &Moment, page: &Target) -> bool {
    let content = |screen: &Screen| {
        screen.all().runs().filter(|run| !run.is_navigation()).map(|run| run.text()).collect::<String>()
    };
    moment.before.is_some_and(|before| {
        !before.is_page(page) && before.is_same_document(moment.screen) && content(before) == content(moment.screen)
    })
}

fn tells_of_unasked_trouble(screen: &Screen, page: &Target) -> bool {
    let asks_for_it = |name: &str| {
        Tone::of_words(name) == Tone::Error
            || Name::new(name).fit(&Name::new(&screen.describe())).is_some_and(Fit::is_whole)
    };
    tells_of_trouble(screen) && !page.spellings().any(asks_for_it)
}

fn leads_elsewhere(screen: &Screen, page: &Target, entry: Element) -> bool {
    let path_of = |address: &str| address.split(['?', '#']).next().unwrap_or_default().trim_end_matches('/').to_owned();
    let (there, here) = (path_of(&entry.node().href), path_of(&screen.observation().url));
    !here.starts_with(&there)
        && !there.starts_with(&here)
        && !entry.node().href.contains('#')
        && (page.quoted || entry.is_navigation())
}

fn was_an_earlier_page(moment: &Moment, page: &Target) -> bool {
    moment.focus.earlier.iter().any(|earlier| {
        earlier.is_page(page)
            && !is_same_page(earlier, moment.screen)
            && !page.spellings().any(|name| is_term("records", name))
    })
}

/// The step led nowhere, or to a page that cannot be the one meant.
fn was_kept_from_it(moment: &Moment, check: &Check) -> bool {
    let (screen, page) = (moment.screen, &check.subject);
    let is_stuck = moment.before.is_some_and(|before| {
        is_same_page(before, screen)
            && before.route() == screen.route()
            && before.all().text().len().abs_diff(screen.all().text().len()) < 200
    });
    let is_turned_away = screen.asks_to_sign_in() && screen.sign_in_form().is_some() || screen.is_error_page();
    let wants_sign_in = page.spellings().any(|name| means(name, "sign_in")) && !screen.asks_to_sign_in();
    // Not being somewhere needs no name for where the browser is instead.
    let is_in_a_title =
        |name: &str| screen.titles().iter().any(|title| split(name).iter().any(|word| title.has_word(word)));
    let is_plainly_not = check.negated && !screen.titles().is_empty() && !page.spellings().any(is_in_a_title);
    is_stuck || is_turned_away || wants_sign_in || is_plainly_not && was_refused(moment)
}

/// The menu has an entry with the name, and this page is headed by the name of another entry.
fn is_another_entrys_page(screen: &Screen, page: &Target) -> bool {
    let entries = || screen.all().runs().filter(|run| run.is_navigation() && run.control().is_some());
    let heading = screen.describe();
    let own = entries()
        .find(|entry| page.spellings().any(|name| Name::new(name).fit(&Name::new(entry.text())) >= Some(Fit::Loose)));
    let place = |entry: Element| entry.control().map(|control| control.rect().left());
    let is_here = |entry: &Element| {
        entry.text() == heading || entry.control().is_some_and(|entry| entry.is_selected() == Some(true))
    };
    own.is_some_and(|own| {
        !is_here(&own)
            && entries().filter(is_here).any(|other| {
                place(other) == place(own) && other.control().is_some_and(|entry| entry.is_expanded().is_none())
            })
    })
}

/// An error page is the one meant where the sheet calls it by its status or its heading.
fn is_the_refusal(screen: &Screen, page: &Target) -> bool {
    let status = screen.observation().status.unwrap_or_default().to_string();
    // A page that broke down may still have its usual heading.
    let is_headed_as_one = ["error_pages", "trouble", "refusals"].iter().any(|list| has_term(list, &screen.describe()));
    let names_it = |name: &str| {
        name.starts_with(&status)
            || is_headed_as_one && Name::new(name).fit(&Name::new(&screen.describe())) >= Some(Fit::Part)
    };
    screen.is_error_page() && page.spellings().any(names_it)
}

/// The link on this screen that has the page's very name.
fn menu_entry<'a>(moment: &Moment<'a>, page: &Target) -> Option<Element<'a>> {
    let without_list =
        page.name.as_deref().and_then(|name| name.rsplit_once(' ')).filter(|(_, last)| means(last, "list"));
    let uncut = page.uncut.iter().cloned().chain(without_list.map(|(name, _)| name.to_owned())).collect();
    let links = moment.screen.best_matches(&Target { kind: None, uncut, ..page.clone() }, Want::Seen, &moment.focus);
    let is_its =
        |link: &&Match| page.name.is_some() && link.fit >= Fit::Bare && link.element.node().href.starts_with("http");
    links.iter().find(is_its).map(|link| link.element)
}

/// What the sheet only describes is known by what it is said to show: words that the step has brought up.
pub fn is_told_by_its_content(moment: &Moment) -> bool {
    let claims = moment.story.plan.claims.iter().filter(|other| other.step == moment.claim.step);
    let is_about_content = |check: &Check| match check.predicate {
        _ if check.negated || message::is_message(&check.subject) => false,
        Predicate::Says(_) | Predicate::Is(_) => true,
        Predicate::Shown => {
            check.subject.name.is_some()
                && !matches!(check.subject.kind, Some(Kind::Page | Kind::Dialog | Kind::Area | Kind::List))
        }
        _ => false,
    };
    claims.into_iter().any(|claim| {
        claim.check().filter(|check| is_about_content(check)).is_some_and(|check| {
            let now = moment.story.after(claim, claim.step);
            let sighting = look(&now, check);
            let is_in_a_bar = |run: Element| run.is_navigation() && sighting.touches(run);
            sighting.is_yes()
                && !now.screen.all().runs().any(is_in_a_bar)
                && now.previous().is_some_and(|previous| !look(&previous, check).is_yes())
        })
    })
}

/// An app's own error page comes with no error status.
pub fn tells_of_trouble(screen: &Screen) -> bool {
    has_term("error_pages", &screen.describe())
}

fn was_refused(moment: &Moment) -> bool {
    let lines = moment.new_lines();
    lines.iter().any(|line| Tone::of_words(line.text()) == Tone::Error)
}

/// "The detail page" is the one headed by the record that the case picked or entered.
fn is_records_page(moment: &Moment, page: &Target) -> bool {
    let screen = moment.screen;
    let is_view = page.name.as_deref().is_some_and(|name| mentions(name, "detail"));
    let entered =
        moment.entries().into_iter().filter(|entry| !entry.field.is_search_box()).map(|entry| entry.text.to_owned());
    let records: Vec<String> = moment.focus.record.clone().into_iter().chain(entered).collect();
    let headed_by = |record: &String| {
        screen.headings().iter().take(2).any(|heading| contains_phrase(heading.text(), record, Case::Ignored))
    };
    is_view && moment.before.is_some_and(|before| before.route() != screen.route()) && records.iter().any(headed_by)
}

/// The home page is the one that the project's URL opens, when that is not the sign-in page.
fn is_home(moment: &Moment, page: &Target) -> bool {
    let is_landing = moment.story.trace.home.as_ref() == Some(&moment.screen.observation().url)
        && moment.screen.sign_in_form().is_none();
    is_landing && page.spellings().any(|name| means(name, "home"))
}

pub fn new_window(moment: &Moment, window: &Target) -> Sighting {
    let screen = moment.screen;
    let is_open = screen.observation().window > 0
        && (moment.activity.windows_opened > 0 || moment.before.is_none_or(|before| before.observation().window > 0));
    match () {
        () if !is_open => Sighting::no(Finding::NothingOpened),
        () if screen.is_error_page() || screen.observation().url == "about:blank" && screen.all().text().is_empty() => {
            Sighting::maybe(Finding::NotTheIntendedPage(screen.describe()))
        }
        () if window.name.is_some() && !screen.is_page(window) => {
            Sighting::maybe(Finding::Resembles(screen.describe()))
        }
        () => Sighting::yes(Finding::Opened(screen.describe())).marked([screen.observation().window.to_string()]),
    }
}

pub fn signed_in(moment: &Moment) -> Sighting {
    let screen = moment.screen;
    let offers_sign_out = screen.offers_sign_out();
    let form_went_away = moment.focus.earlier.iter().any(|earlier| earlier.sign_in_form().is_some())
        && !screen.is_error_page()
        && !was_refused_here(moment);
    match (screen.asks_to_sign_in(), offers_sign_out) {
        (true, false) => Sighting::no(Finding::SignedIn(false)),
        (false, true) => Sighting::yes(Finding::SignedIn(true)),
        (false, false)
            if form_went_away
                && screen.all().elements().filter(|link| link.is_seen() && link.role().is_pressable()).count() > 3 =>
        {
            Sighting::likely(Finding::SignedIn(true))
        }
        _ => Sighting::maybe(Finding::Resembles(screen.describe())),
    }
}

fn was_refused_here(moment: &Moment) -> bool {
    moment.screen.messages().iter().any(|message| message.tone == Tone::Error)
}
