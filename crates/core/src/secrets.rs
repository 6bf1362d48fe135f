//! Keeps passwords out of everything that is stored or shown.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub(crate) const MASK: &str = "••••••••";

#[derive(Clone, Default)]
pub struct Secrets(Vec<String>);

impl Secrets {
    pub fn of(texts: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self::default().and(texts)
    }

    pub fn and(&self, texts: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let added = texts.into_iter().filter(|secret| !secret.as_ref().is_empty());
        let mut all: Vec<_> = added.flat_map(|secret| spellings(secret.as_ref())).chain(self.0.clone()).collect();
        // Longest first, or a password that contains another would be left half masked.
        all.sort_by(|a, b| b.len().cmp(&a.len()).then_with(|| a.cmp(b)));
        all.dedup();
        Self(all)
    }

    pub fn mask_text(&self, text: &mut String) {
        for secret in &self.0 {
            if text.contains(secret) {
                *text = text.replace(secret, MASK);
            }
        }
    }

    pub fn are_in(&self, value: &impl Serialize) -> bool {
        let json = if self.0.is_empty() { String::new() } else { serde_json::to_string(value).unwrap_or_default() };
        self.0
            .iter()
            .map(|secret| Value::from(secret.as_str()).to_string())
            .any(|quoted| json.contains(&quoted[1..quoted.len() - 1]))
    }

    /// Masks every text within `value`.
    pub fn mask<T: Serialize + DeserializeOwned>(&self, value: T) -> T {
        if !self.are_in(&value) {
            return value;
        }
        let Ok(json) = serde_json::to_value(&value) else { return value };
        let mut places = Vec::new();
        self.find(&json, &mut String::new(), &mut places);
        if places.is_empty() {
            return value;
        }
        let mut masked = json.clone();
        places.iter().for_each(|place| self.mask_at(&mut masked, place));
        T::deserialize(&masked).unwrap_or_else(|_| self.mask_one_by_one(json, &places).unwrap_or(value))
    }

    /// A password such as `pass` also spells an enum variant, which must stay readable.
    fn mask_one_by_one<T: DeserializeOwned>(&self, mut json: Value, places: &[String]) -> Option<T> {
        for place in places {
            let original = json.pointer(place)?.clone();
            self.mask_at(&mut json, place);
            if T::deserialize(&json).is_err() {
                *json.pointer_mut(place)? = original;
            }
        }
        T::deserialize(&json).ok()
    }

    fn mask_at(&self, json: &mut Value, place: &str) {
        if let Some(Value::String(text)) = json.pointer_mut(place) {
            self.mask_text(text);
        }
    }

    /// Collects the JSON pointers of the texts that hold a secret.
    fn find(&self, json: &Value, pointer: &mut String, places: &mut Vec<String>) {
        let mut descend = |key: &str, child| {
            let length = pointer.len();
            pointer.push('/');
            pointer.push_str(&key.replace('~', "~0").replace('/', "~1"));
            self.find(child, pointer, places);
            pointer.truncate(length);
        };
        match json {
            Value::Array(items) => items.iter().enumerate().for_each(|(index, item)| descend(&index.to_string(), item)),
            Value::Object(fields) => fields.iter().for_each(|(key, field)| descend(key, field)),
            Value::String(text) if self.0.iter().any(|secret| text.contains(secret)) => places.push(pointer.clone()),
            _ => {}
        }
    }
}

/// A form or a script puts a secret in an address, each escaping other characters, and a page may change its case.
fn spellings(secret: &str) -> Vec<String> {
    const IN_A_PART: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');
    const BY_A_SCRIPT: &AsciiSet = &IN_A_PART.remove(b'!').remove(b'*').remove(b'\'').remove(b'(').remove(b')');
    const IN_A_WHOLE: &AsciiSet = &BY_A_SCRIPT
        .remove(b';')
        .remove(b'/')
        .remove(b'?')
        .remove(b':')
        .remove(b'@')
        .remove(b'&')
        .remove(b'=')
        .remove(b'+')
        .remove(b'$')
        .remove(b',')
        .remove(b'#');
    let escaped = |set| utf8_percent_encode(secret, set).to_string();
    let in_a_form = url::form_urlencoded::byte_serialize(secret.as_bytes()).collect();
    let in_json = Value::from(secret).to_string();
    let mut spellings = vec![
        secret.to_owned(),
        in_json[1..in_json.len() - 1].into(),
        in_a_form,
        html_escape::encode_text(secret).into(),
        html_escape::encode_quoted_attribute(secret).into(),
        escaped(IN_A_PART),
        escaped(BY_A_SCRIPT),
        escaped(IN_A_WHOLE),
    ];
    // In another case, a secret that is a plain word is just that word.
    if !secret.chars().all(char::is_alphabetic) {
        spellings.extend([secret.to_uppercase(), secret.to_lowercase()]);
    }
    spellings
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Verdict;

    fn secrets(password: &str) -> Secrets {
        Secrets::of([password])
    }

    #[test]
    fn a_secret_is_masked_as_scripts_and_styles_spell_it() {
        for spelling in ["s3cr+et%26Zq9", "s3cr%20et%26Zq9", "s3cr%20et&Zq9", "S3CR ET&ZQ9", "s3cr et&amp;Zq9"] {
            assert_eq!(secrets("s3cr et&Zq9").mask(spelling.to_owned()), MASK);
        }
    }

    #[test]
    fn masks_nested_text_and_addresses() {
        let masked = secrets("Hunter!2").mask(vec![vec!["PW: Hunter!2".to_owned(), "/in?pw=Hunter%212".to_owned()]]);
        assert_eq!(masked, [["PW: ••••••••", "/in?pw=••••••••"]]);
    }

    #[test]
    fn a_password_that_spells_a_variant_is_masked_in_text_only() {
        let masked = secrets("pass").mask((Verdict::Pass, "typed pass".to_owned()));
        assert_eq!(masked, (Verdict::Pass, "typed ••••••••".to_owned()));
    }
}
