//! What a routine's request or command answered.

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    /// As it is shown: `HTTP 201`, `exit 0`.
    pub status: String,
    /// The status is 2xx, or the exit code 0.
    pub succeeded: bool,
    /// The status says that what was asked for does not exist: 404, 410, or exit code 1 with no complaint.
    pub not_found: bool,
    /// The body, or the standard output.
    pub text: String,
}

impl Reply {
    /// Its texts without their escapes: JSON's values, or what stands between tags, tabs and line breaks.
    pub fn values(&self) -> Vec<String> {
        self.values_of(|json| leaves(json, true))
    }

    /// The same, but where JSON has lists, only what is in them. The rest may repeat the question.
    pub fn record_values(&self) -> Vec<String> {
        self.values_of(|json| leaves(json, !has_a_list(json)))
    }

    fn values_of(&self, of_json: impl Fn(&Value) -> Vec<String>) -> Vec<String> {
        let between_tags = self.text.split('<').map(|part| part.split_once('>').map_or(part, |(_, text)| text));
        let texts = between_tags
            .flat_map(|text| text.split(['\n', '\t']))
            .map(|text| html_escape::decode_html_entities(text).into());
        serde_json::from_str(&self.text).map_or_else(|_| texts.collect(), |json| of_json(&json))
    }
}

fn leaves(json: &Value, counts: bool) -> Vec<String> {
    match json {
        Value::Array(items) => items.iter().flat_map(|item| leaves(item, true)).collect(),
        Value::Object(fields) => fields.values().flat_map(|field| leaves(field, counts)).collect(),
        leaf => counts.then(|| leaf.as_str().map_or_else(|| leaf.to_string(), String::from)).into_iter().collect(),
    }
}

fn has_a_list(json: &Value) -> bool {
    json.is_array() || json.as_object().is_some_and(|fields| fields.values().any(has_a_list))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_lose_their_escapes_and_an_echo_is_no_record() {
        let values = |text: &str| Reply { text: text.into(), ..Reply::default() }.record_values();
        assert_eq!(
            values(r#"{"query": "Zed", "found": [{"name": "Monitor 27\"", "stock": 3}]}"#),
            ["Monitor 27\"", "3"]
        );
        assert_eq!(values(r#"{"name": "Zed"}"#), ["Zed"]);
        assert!(values("<td>O&#39;Brien &amp; Co</td>").contains(&"O'Brien & Co".to_owned()));
    }
}
