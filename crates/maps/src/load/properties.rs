//! Custom properties, and inheriting them.

use rasterbob_io::Result;

use super::budget::Budget;
use super::element::Element;
use crate::{Properties, Value};

/// The entries that a B-tree's first node has room for.
const NODE_ENTRIES: usize = 11;

pub(super) fn read(owner: &Element, budget: &mut Budget) -> Result<Properties> {
    let mut properties = Properties::new();
    for property in owner.all("properties").flat_map(|list| list.all("property")) {
        budget.items::<(String, Value)>(if properties.is_empty() {
            NODE_ENTRIES / 2 + 1
        } else {
            1
        })?;
        let name = budget.string(property.get("name").unwrap_or_default())?;
        properties.insert(name, value(property, budget)?);
    }
    Ok(properties)
}

/// A value that is not of its type, such as a colour that is not set, stays text.
fn value(property: &Element, budget: &mut Budget) -> Result<Value> {
    // Text of several lines is the element's content.
    let content = Some(property.text.as_str()).filter(|text| !text.trim_ascii().is_empty());
    let text = property.get("value").or(content).unwrap_or_default();
    let float = || text.trim().parse().ok().map(Value::Float);
    let typed = match property.get("type").unwrap_or_default() {
        "bool" => Some(Value::Bool(!matches!(text, "" | "0" | "false"))),
        "int" => text.trim().parse().ok().map(Value::Int).or_else(float),
        "float" => float(),
        "color" => property.color("value").map(Value::Color),
        "object" => text.trim().parse().ok().map(Value::Object),
        "class" => Some(Value::Class(read(property, budget)?)),
        "list" => {
            budget.items::<Value>(property.children.len())?;
            let items = property.all("item").map(|item| value(item, budget));
            Some(Value::List(items.collect::<Result<_>>()?))
        }
        _ => None,
    };
    typed.map_or_else(|| budget.string(text).map(Value::Text), Ok)
}

/// Gives `own` those of `base` that it lacks. If either is empty, the other is shared.
pub(super) fn inherit(own: &mut Properties, base: &Properties, budget: &mut Budget) -> Result<()> {
    if own.is_empty() {
        *own = base.clone();
    } else if !base.is_empty() {
        // `own` may be shared too, and then is copied.
        budget.items::<(String, Value)>(NODE_ENTRIES / 2 + own.len() + base.len())?;
        for (name, value) in own.iter().chain(base) {
            budget.text(name).and(count_copy(value, budget))?;
        }
        for (name, value) in base {
            own.entry(name.clone()).or_insert_with(|| value.clone());
        }
    }
    Ok(())
}

fn count_copy(value: &Value, budget: &mut Budget) -> Result<()> {
    match value {
        Value::Text(text) => budget.text(text),
        Value::List(items) => {
            budget.items::<Value>(items.len())?;
            items.iter().try_for_each(|item| count_copy(item, budget))
        }
        _ => Ok(()),
    }
}
