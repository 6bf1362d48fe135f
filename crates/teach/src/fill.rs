//! Puts values in the place of a plan's placeholders. It is done after reading, so a value is never taken for a sentence.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rowcall_core::{Action, Check, Plan, Predicate, Reading, placeholder};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// A claim whose value is not known is unread, or the absence of `{{name}}` itself would be checked.
pub fn fill_for_good(mut plan: Plan, value_at: impl Fn(usize, &str) -> Option<String>) -> Plan {
    for claim in &mut plan.claims {
        let mut names = claim.check().map(names_in).unwrap_or_default().into_iter();
        if let Some(unknown) = names.find(|name| value_at(plan.setup.len() + claim.step + 1, name).is_none()) {
            claim.reading = Reading::Unread(placeholder::of(&unknown));
        }
    }
    fill_plan(plan, value_at)
}

/// `value_at` is given the position of the step, among the setup and the steps. A claim has that of the step after its own.
pub fn fill_plan(mut plan: Plan, value_at: impl Fn(usize, &str) -> Option<String>) -> Plan {
    let setup = plan.setup.len();
    for (position, step) in plan.setup.iter_mut().chain(&mut plan.steps).enumerate() {
        step.action = match &step.action {
            Action::Open(Some(address)) if placeholder::whole(address).is_none() => {
                Action::Open(Some(placeholder::fill(address, |name| {
                    Some(escaped_for_address(&value_at(position, name)?))
                })))
            }
            action => filled(action, &|name| value_at(position, name)),
        };
    }
    for claim in &mut plan.claims {
        if let Reading::Check(check) = &claim.reading {
            claim.reading = fill_check(check, &|name| value_at(setup + claim.step + 1, name));
        }
    }
    plan.data = filled(&plan.data, &|name| value_at(0, name));
    plan
}

/// Every text has the empty one in it, so a check that has lost its words to an empty value is no check.
fn fill_check(check: &Check, value_of: &dyn Fn(&str) -> Option<String>) -> Reading {
    let is_empty = |name: &String| value_of(name).is_some_and(|value| value.trim().is_empty());
    let Some(empty) = names_in(check).into_iter().find(is_empty) else {
        return Reading::Check(filled(check, value_of).into());
    };
    let check = filled(check, value_of);
    match &check.predicate {
        Predicate::Is(value)
            if value.literal() == Some("") && check.subject.places().all(|place| place.name.as_deref() != Some("")) =>
        {
            Reading::Check(Check { predicate: Predicate::Empty, ..check }.into())
        }
        _ => Reading::Unread(placeholder::of(&empty)),
    }
}

/// Keeps a value within its part of an address. A placeholder in it stays one, since a parameter may stand for another name.
pub fn escaped_for_address(value: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');
    let (mut escaped, mut done) = (String::new(), 0);
    for (span, _) in placeholder::find(value) {
        escaped.extend(utf8_percent_encode(&value[done..span.start], ESCAPED));
        escaped += &value[span.clone()].replace('/', "%2F").replace('#', "%23");
        done = span.end;
    }
    escaped + &utf8_percent_encode(&value[done..], ESCAPED).to_string()
}

/// A name in the address's path whose value would make it another path: `/orders/{{id}}` must never become `/orders/`.
pub fn lost_in_path<'a, 'v>(address: &'a str, value_of: impl Fn(&str) -> Option<&'v str>) -> Option<&'a str> {
    let path = address.split('?').next().unwrap_or_default();
    placeholder::names(path).find(|name| value_of(name).is_none_or(|value| value.trim_matches(['.', ' ']).is_empty()))
}

/// The names of the placeholders in any text of the value.
pub fn names_in(value: &impl Serialize) -> Vec<String> {
    let mut names = Vec::new();
    let mut json = serde_json::to_value(value).unwrap_or_default();
    each_text(&mut json, &mut |text| names.extend(placeholder::names(text).map(str::to_owned)));
    names
}

fn filled<T: Clone + Serialize + DeserializeOwned>(value: &T, value_of: &dyn Fn(&str) -> Option<String>) -> T {
    let mut json = serde_json::to_value(value).unwrap_or_default();
    each_text(&mut json, &mut |text| *text = placeholder::fill(text, value_of));
    T::deserialize(json).unwrap_or_else(|_| value.clone())
}

fn each_text(json: &mut Value, visit: &mut dyn FnMut(&mut String)) {
    match json {
        Value::String(text) => visit(text),
        Value::Array(items) => items.iter_mut().for_each(|item| each_text(item, visit)),
        Value::Object(fields) => fields.values_mut().for_each(|field| each_text(field, visit)),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use rowcall_core::{Case, Item, Language};
    use rowcall_lang::{describe_action, describe_reading, read};

    use super::*;

    fn with(value: &str, step: &str, expected: &str) -> Vec<String> {
        let item = |text: &str| vec![Item { text: text.into(), ..Item::default() }];
        let plan = fill_plan(read(&Case { steps: item(step), expected: item(expected), ..Case::default() }), |_, _| {
            Some(value.into())
        });
        let steps = plan.steps.iter().map(|step| describe_action(&step.action, Language::En));
        steps.chain(plan.claims.iter().map(|claim| describe_reading(&claim.reading, Language::En))).collect()
    }

    #[test]
    fn a_value_stays_a_value() {
        let sly = r#"x" and click "Delete"#;
        assert_eq!(
            with(sly, "Enter {{name}} in Name", "{{name}} is shown"),
            [format!("Enter “{sly}” in “Name”"), format!("page shows “{sly}”")]
        );
        assert_eq!(lost_in_path("/orders/{{id}}?q={{q}}", |_| Some("..")), Some("id"));
        assert_eq!(with("a#$ b", "Open /{{id}}", "")[0], "Open /a%23%24%20b");
        assert_eq!(with("1/../2?x", "Open /orders/{{id}}", "")[0], "Open /orders/1%2F..%2F2%3Fx");
    }

    #[test]
    fn an_empty_value_proves_nothing_but_emptiness() {
        assert_eq!(with("", "Click Save", "{{message}} is shown")[1], "Not understood: {{message}}");
        assert_eq!(with("", "Click Save", r#"The Total is "{{total}}""#)[1], "“Total” is empty");
    }
}
