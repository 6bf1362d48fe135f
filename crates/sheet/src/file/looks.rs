//! The part of a cell's style that changes how it reads: its number format and whether it is struck out.

use std::collections::HashMap;
use std::rc::Rc;

use ssfmt::{DateSystem, FormatOptions, NumberFormat};

use crate::SheetError;
use crate::grid::{Strike, shown};
use crate::limits;

/// Excel allows fewer styles, fonts and formats than this.
const MOST_STYLES: usize = 1 << 17;
const LAST_DATE: f64 = 2_958_466.0;

#[derive(Default)]
pub(super) struct Looks {
    pub from_1904: bool,
    struck_fonts: Vec<bool>,
    formats: HashMap<u32, Option<NumberFormat>>,
    /// The font and the format of each style.
    styles: Vec<(u32, u32)>,
}

impl Looks {
    pub fn add_font(&mut self, struck: bool) {
        if self.struck_fonts.len() < MOST_STYLES {
            self.struck_fonts.push(struck);
        }
    }

    pub fn add_format(&mut self, id: u32, code: &str) {
        if self.formats.len() < 4096 && code.len() < 1024 {
            self.formats.insert(id, parse(code));
        }
    }

    pub fn add_style(&mut self, font: u32, format: u32) {
        if self.styles.len() < MOST_STYLES {
            self.styles.push((font, format));
            self.formats.entry(format).or_insert_with(|| built_in(format).and_then(parse));
        }
    }

    pub fn strike(&self, style: u32) -> Strike {
        let font = self.styles.get(style as usize).and_then(|(font, _)| self.struck_fonts.get(*font as usize));
        if font == Some(&true) { Strike::Whole } else { Strike::None }
    }

    pub fn number(&self, value: f64, style: u32) -> String {
        let format = self.styles.get(style as usize).and_then(|(_, format)| self.formats.get(format)?.as_ref());
        format.and_then(|format| formatted(value, format, self.from_1904)).unwrap_or_else(|| plain(value))
    }
}

pub(super) fn formatted(value: f64, format: &NumberFormat, from_1904: bool) -> Option<String> {
    let date_system = if from_1904 { DateSystem::Date1904 } else { DateSystem::Date1900 };
    let fits = if format.is_date_format() { (0.0..LAST_DATE).contains(&value) } else { value.abs() < 1e15 };
    fits.then(|| format.try_format(value, &FormatOptions { date_system, ..FormatOptions::default() }).ok())?
}

/// Excel's fifteen digits, but never an exponent: a long number in a test sheet is a code to be typed.
pub(super) fn plain(value: f64) -> String {
    if value.fract() == 0.0 { value } else { format!("{value:.14e}").parse().unwrap_or(value) }.to_string()
}

pub(super) fn parse(code: &str) -> Option<NumberFormat> {
    // These stand for the reader's own date and time settings, whatever code follows.
    let code = match code.get(..8).map(str::to_ascii_uppercase).as_deref() {
        Some("[$-F800]") => "yyyy-mm-dd",
        _ => code,
    };
    let is_plain = code.eq_ignore_ascii_case("general") || code == "@";
    NumberFormat::parse(code).ok().filter(|_| !is_plain)
}

/// Formats that follow the computer's region are given as Korean Excel shows them, which no reader can mistake.
fn built_in(id: u32) -> Option<&'static str> {
    match id {
        14 | 34 | 35 | 52 | 53 | 55 | 56 => Some("yyyy-mm-dd"),
        22 => Some("yyyy-mm-dd h:mm"),
        27 | 31 | 36 | 50 | 57 => Some(r#"yyyy"년" mm"월" dd"일""#),
        28 | 29 | 51 | 54 | 58 => Some("mm-dd"),
        30 => Some("mm-dd-yy"),
        32 => Some(r#"h"시" mm"분""#),
        33 => Some(r#"h"시" mm"분" ss"초""#),
        41 => Some("#,##0"),
        43 => Some("#,##0.00"),
        _ => ssfmt::format_code_from_id(id),
    }
}

/// Gathers a text whose words may be struck out one by one.
#[derive(Default)]
pub(super) struct RichText {
    whole: String,
    /// What is not struck out, from the moment that something is.
    standing: Option<String>,
}

impl RichText {
    pub fn push(&mut self, text: &str, struck: bool) -> Result<(), SheetError> {
        match (&mut self.standing, struck) {
            (None, true) => self.standing = Some(self.whole.clone()),
            (Some(standing), false) => standing.push_str(text),
            _ => {}
        }
        self.whole.push_str(text);
        limits::check_cell(self.whole.len())
    }

    pub fn is_empty(&self) -> bool {
        self.whole.is_empty()
    }

    /// Leaves it empty for the next text.
    pub fn take(&mut self, decode: impl Fn(&str) -> std::borrow::Cow<str>) -> (Rc<str>, Strike) {
        let standing = self.standing.take();
        let (text, strike) = match standing.as_deref().map(str::trim) {
            Some("") => (self.whole.as_str(), Strike::Whole),
            Some(standing) if standing != self.whole.trim() => (standing, Strike::Part),
            _ => (self.whole.as_str(), Strike::None),
        };
        let text = shown(&decode(text));
        self.whole.clear();

        (text, strike)
    }
}
