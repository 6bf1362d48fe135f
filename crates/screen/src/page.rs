//! Which page this is. A title, heading, breadcrumb, current menu entry or route tells; a link on every page does not.

use rowcall_core::{Target, Trait};
use url::Url;

use crate::words::{is_term, meanings, means, split};
use crate::{Element, Fit, Hint, Name, Role, Screen};

/// Words that turn a record's page into one of its views.
const VIEWS: [&str; 4] = ["add", "edit", "detail", "delete"];

impl Screen {
    /// The page's own headings, the most prominent first.
    pub fn headings(&self) -> Vec<Element<'_>> {
        self.headings.get_or_init(|| self.recognise_headings()).iter().map(|&index| self.at(index)).collect()
    }

    fn recognise_headings(&self) -> Vec<usize> {
        let size = |element: Element| element.region().runs().map(|run| run.node().font_size).max().unwrap_or(0);
        let is_heading = |element: &Element| {
            let is_styled = || {
                element.hints(Hint::Heading) && !element.text().contains('\n') && size(*element) >= 17
                    || element.role() == Role::Text && element.node().font_size >= 20
            };
            element.text().chars().any(char::is_alphabetic)
                && element.text().len() < 240
                && (element.role() == Role::Heading || is_styled())
        };
        let is_the_pages = |heading: &Element| {
            let heads_only_a_part = || {
                heading.lineage().take(3).any(|around| around.tag() == "legend")
                    || heading.is_navigation() && heading.rect().top() > 160
                    || self.row_of(*heading).is_some_and(|row| row.list.len() >= 3)
            };
            heading.layer().is_none() && (heading.tag() == "h1" || !heads_only_a_part())
        };
        let mut headings: Vec<Element> = Vec::new();
        for heading in self.all().elements().filter(is_heading).filter(is_the_pages) {
            if headings.last().is_none_or(|outer| !outer.contains(heading)) {
                headings.push(heading);
            }
        }
        // The site's name is often the largest, and is a link in the top bar.
        let is_the_sites = |heading: Element| {
            let is_a_link = heading
                .subtree()
                .chain(heading.control())
                .any(|part| part.role() == Role::Link && part.text() == heading.text());
            heading.rect().top() <= 160 && (heading.is_navigation() || is_a_link && heading.tag() != "h1")
        };
        headings.sort_by_key(|&heading| (is_the_sites(heading), std::cmp::Reverse(size(heading))));
        headings.into_iter().map(|heading| heading.index).collect()
    }

    pub fn breadcrumb(&self) -> Option<Element<'_>> {
        let is_breadcrumb = |element: &Element| {
            element.hints(Hint::Breadcrumb) || element.node().label.to_lowercase().contains("breadcrumb")
        };
        self.all().elements().filter(is_breadcrumb).find(|element| {
            !element.text().is_empty() && element.rect().height() < 100 && element.region().fields().next().is_none()
        })
    }

    /// Everything that names the page: the document's title, its first headings, the breadcrumb, the current entries.
    pub fn titles(&self) -> &[Name] {
        self.titles.get_or_init(|| self.recognise_titles())
    }

    fn recognise_titles(&self) -> Vec<Name> {
        let headings = self.headings();
        let is_current = |element: &Element| {
            element.is_seen()
                && element.role().is_pressable()
                && element.text().len() < 80
                && element.is_marked_current()
                && (element.is_navigation() || element.role() == Role::Tab)
                && element.toggle().is_none()
        };
        let shown =
            headings.into_iter().take(3).chain(self.breadcrumb()).chain(self.all().elements().filter(is_current));
        shown
            .map(Element::text)
            .chain([self.observation().title.as_str()])
            .filter(|title| !title.is_empty())
            .map(Name::new)
            .collect()
    }

    /// What best tells a person where they are.
    pub fn describe(&self) -> String {
        let heading = self.headings().first().map(|heading| heading.text().replace('\n', " "));
        heading
            .or_else(|| Some(self.observation().title.clone()).filter(|title| !title.is_empty()))
            .unwrap_or_else(|| self.route())
    }

    /// The address without its origin.
    pub fn route(&self) -> String {
        let url = &self.observation().url;
        Url::parse(url).map_or_else(|_| url.clone(), |url| url[url::Position::BeforePath..].to_owned())
    }

    /// The route without its query, which is where one page keeps its filters.
    pub fn path(&self) -> String {
        self.route().split('?').next().unwrap_or_default().trim_end_matches('#').to_owned()
    }

    pub fn is_page(&self, target: &Target) -> bool {
        !self.is_error_page() && target.spellings().any(|name| self.is_page_named(name))
    }

    fn is_page_named(&self, name: &str) -> bool {
        if name.starts_with('/') || name.contains("://") {
            let ends_alike =
                |own: &str| own.trim_end_matches('/').ends_with(name.trim_end_matches('/')) && name.len() > 1;
            return ends_alike(&self.path()) || ends_alike(&self.observation().url);
        }
        if means(name, "sign_in") {
            return self.sign_in_form().is_some();
        }
        let (titles, wanted) = (self.titles(), Name::new(name));
        // The sign-in page keeps the route and often the title of the page that was asked for.
        if self.sign_in_form().is_some() && !titles.iter().any(|title| wanted.fit(title).is_some_and(Fit::is_whole)) {
            return false;
        }
        self.is_titled(&wanted) || self.has_the_words_of(&wanted)
    }

    /// One of the first headings, or a part of the document's title, is the name.
    fn is_titled(&self, wanted: &Name) -> bool {
        let parts = self.observation().title.split(['|', '·', '–', '—', '[', ']']).flat_map(|part| part.split(" - "));
        let headings = self.headings().into_iter().take(2).map(Element::text);
        headings.chain(parts).any(|title| wanted.fit(&Name::new(title)) >= Some(Fit::Bare))
    }

    /// The titles and the route have the name's words between them, and the page is the view that it asks for.
    fn has_the_words_of(&self, wanted: &Name) -> bool {
        let (list_words, words): (Vec<String>, Vec<String>) =
            wanted.words.iter().cloned().partition(|word| meanings(word).contains(&"list"));
        let (titles, route) = (self.titles(), Name::new(&self.path().replace(['-', '_'], " ")));
        let wants_a_list = !list_words.is_empty();
        if self.is_another_view(wanted, &words, wants_a_list, &route) {
            return false;
        }
        if words.is_empty() {
            return wants_a_list && self.main_list().is_some();
        }
        let is_named = |word: &String| route.has_word(word) || titles.iter().any(|title| title.has_word(word));
        let is_in_one_piece =
            words.len() > 1 && titles.iter().any(|title| Name::new(&words.join(" ")).fit(title).is_some());
        is_in_one_piece
            || words.iter().filter(|word| words.len() == 1 || !is_term("records", word) || is_named(word)).all(is_named)
                && words.iter().any(is_named)
    }

    /// The page is a list where one record's view is wanted, or the other way round.
    fn is_another_view(&self, wanted: &Name, words: &[String], wants_a_list: bool, route: &Name) -> bool {
        let own_title = Name::new(&self.describe());
        let (title_fit, wants_a_view) = (wanted.fit(&own_title), words.iter().any(|word| is_view(word)));
        if self.shows_a_table() {
            // "Select an order to change" lists orders and changes none.
            return wants_a_view && !(title_fit >= Some(Fit::Part) && words.len() > 1);
        }
        // "Orders" is not "Add order", nor one order's page, though both are filed under it.
        let is_titled_as_a_view = own_title.words.iter().any(|word| is_view(word));
        let ends_in_view =
            route.words.last().is_some_and(|word| is_view(word) || word.bytes().all(|byte| byte.is_ascii_digit()));
        let shows_a_view = (is_titled_as_a_view || ends_in_view) && (self.shows_a_form() || wants_a_list);
        let has_a_number = words.iter().any(|word| word.bytes().any(|byte| byte.is_ascii_digit()));
        let is_its_own_title = title_fit.is_some() && !wants_a_list && !is_titled_as_a_view;
        shows_a_view && !wants_a_view && !has_a_number && !is_its_own_title
    }

    fn shows_a_table(&self) -> bool {
        self.main_list().is_some_and(|list| {
            list.has_headers()
                && list.element().layer().is_none()
                && !list.element().region().fields().any(Element::takes_text)
        })
    }

    fn shows_a_form(&self) -> bool {
        self.all().fields().any(|field| {
            field.takes_text() && !field.is_search_box() && field.layer().is_none() && !field.is(Trait::Unseen)
        })
    }

    /// Whether the name only says which view of a record is meant, as in "the detail page".
    pub fn is_view_name(name: &str) -> bool {
        let words = split(name);
        !words.is_empty() && words.iter().all(|word| is_view(word))
    }
}

fn is_view(word: &str) -> bool {
    VIEWS.iter().any(|view| meanings(word).contains(view))
}
