//! Derives the forms of a Korean verb from its dictionary form.

use crate::words::{Form, irregular};

const VOWELS: u32 = 21;
const FINALS: u32 = 28;

// Positions in Unicode's order of vowels and of final consonants.
const A: u32 = 0;
const AE: u32 = 1;
const EO: u32 = 4;
const YEO: u32 = 6;
const O: u32 = 8;
const WA: u32 = 9;
const OE: u32 = 11;
const U: u32 = 13;
const WO: u32 = 14;
const EU: u32 = 18;
const I: u32 = 20;
const NIEUN: u32 = 4;
pub const RIEUL: u32 = 8;
const RIEUL_MIEUM: u32 = 10;
const MIEUM: u32 = 16;
const BIEUP: u32 = 17;
const SSANG_SIOT: u32 = 20;

#[derive(Clone, Copy)]
pub struct Syllable {
    initial: u32,
    vowel: u32,
    /// Zero when there is no final consonant.
    pub last: u32,
}

impl Syllable {
    /// The syllable that ends the text.
    pub fn ending(text: &str) -> Option<Self> {
        let index = text.chars().next_back().filter(|letter| ('가'..='힣').contains(letter))? as u32 - '가' as u32;
        Some(Self { initial: index / (VOWELS * FINALS), vowel: index / FINALS % VOWELS, last: index % FINALS })
    }

    /// The text with this in place of its last syllable.
    fn replacing(self, text: &str) -> String {
        let letter = char::from_u32('가' as u32 + (self.initial * VOWELS + self.vowel) * FINALS + self.last);
        text.chars().take(text.chars().count() - 1).chain(letter).collect()
    }
}

pub fn conjugate(word: &str) -> Vec<(String, Form)> {
    let Some((stem, syllable)) = word.strip_suffix('다').and_then(|stem| Some((stem, Syllable::ending(stem)?))) else {
        return vec![(word.to_owned(), Form::Base)];
    };
    let mut forms = vec![(stem.to_owned(), Form::Bound)];
    for infinitive in irregular(word).map_or_else(|| infinitives(stem, syllable), <[String]>::to_vec) {
        forms.extend(
            Syllable::ending(&infinitive)
                .map(|end| (Syllable { last: SSANG_SIOT, ..end }.replacing(&infinitive), Form::Bound)),
        );
        forms.push((infinitive, Form::Infinitive));
    }
    // 줄어들다 loses its ㄹ in 줄어드는지.
    if syllable.last == RIEUL && stem.chars().count() > 1 {
        forms.push((Syllable { last: 0, ..syllable }.replacing(stem), Form::Bound));
    }
    if matches!(syllable.last, 0 | RIEUL) {
        let with = |last| Syllable { last, ..syllable }.replacing(stem);
        let nominal = with(if syllable.last == 0 { MIEUM } else { RIEUL_MIEUM });
        forms.extend([(with(NIEUN), Form::Adnominal), (with(RIEUL), Form::Bound), (nominal, Form::Finite)]);
        forms.extend([with(NIEUN) + "다", with(BIEUP) + "니다"].map(|word| (word, Form::Finite)));
    }
    forms
}

fn infinitives(stem: &str, syllable: Syllable) -> Vec<String> {
    let with = |vowel| Syllable { vowel, ..syllable }.replacing(stem);
    match (syllable.last, syllable.vowel) {
        _ if stem.ends_with('하') => vec![with(AE), format!("{stem}여")],
        (0, O) => vec![with(WA), format!("{stem}아")],
        (0, U) => vec![with(WO), format!("{stem}어")],
        (0, I) => vec![with(YEO), format!("{stem}어")],
        (0, OE) => vec![with(OE - 1), format!("{stem}어")],
        (0, EU) => vec![with(EO)],
        (0, A | AE | EO | YEO) => vec![stem.to_owned()],
        (_, A | O) => vec![format!("{stem}아")],
        _ => vec![format!("{stem}어")],
    }
}
