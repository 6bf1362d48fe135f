//! An answer's type as the kind of JSON Schema that every provider takes.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::Value;

/// The type must have no optional field and no enum with data: providers disagree on those.
pub fn strict<T: JsonSchema>(most_items: Vec<(&'static str, usize)>) -> Value {
    let plain = move |schema: &mut Schema| {
        for (name, most) in &most_items {
            if let Some(list) = schema.get_mut("properties").and_then(|properties| properties.get_mut(name)) {
                list["maxItems"] = (*most).into();
            }
        }
        for keyword in ["title", "format", "minimum", "maximum"] {
            schema.remove(keyword);
        }
        if schema.get("properties").is_some() {
            schema.insert("additionalProperties".into(), false.into());
        }
    };
    let mut settings = SchemaSettings::draft2020_12().with_transform(RecursiveTransform(plain));
    (settings.inline_subschemas, settings.meta_schema) = (true, None);
    settings.into_generator().into_root_schema_for::<T>().to_value()
}
