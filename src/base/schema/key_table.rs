//! The manual's table of a record's keys, in Markdown.

use super::{Field, Key, Number, NumberVisitor, RecordSchema, Schema};
use crate::base::syntax::Dialect;

/// A row for each key. A record within is named by its noun, and has a table of its own.
/// The keys of the records in `shared` are left out, since their own tables give them.
pub fn key_table(record: &RecordSchema, shared: &[&RecordSchema], dialect: Dialect) -> String {
    let mut table = "| Key | Value | Default | Meaning |\n|---|---|---|---|\n".to_owned();
    for key in &record.keys {
        let name = key.field.key;
        if shared.iter().any(|other| other.key(name).is_some()) {
            continue;
        }
        let mut value = value_text(&key.schema);
        if !key.field.unit.is_empty() {
            value += &format!(" ({})", key.field.unit);
        }
        let default = default_text(key, dialect);
        let help = key.field.help.replace('|', "\\|");
        table += &format!("| `{name}` | {value} | {default} | {help} |\n");
    }
    table
}

fn default_text(key: &Key, dialect: Dialect) -> String {
    match &key.default {
        _ if key.field.is_required() => "required".to_owned(),
        None => "none".to_owned(),
        Some(_) if key.has_independent_members() => "its keys' defaults".to_owned(),
        Some(default) => format!("`{}`", String::from_utf8_lossy(&default.written(dialect))),
    }
}

fn value_text(schema: &Schema) -> String {
    match schema {
        Schema::Flag(_) => "true or false".to_owned(),
        Schema::Number(field) => field.accept(NumberText),
        Schema::Vector(_) => "three numbers".to_owned(),
        Schema::Text(field) if field.refers_to.is_some() => "reference".to_owned(),
        Schema::Text(_) => "text".to_owned(),
        Schema::Choice(_, options) => {
            let words: Vec<_> = options
                .iter()
                .map(|option| format!("`{}`", option.word))
                .collect();
            words.join(", ")
        }
        Schema::Record(record) => format!("*{}*", record.noun),
        Schema::List(list) => match list.count {
            (0, usize::MAX) => format!("list of *{}*", list.item.noun),
            (least, most) if least == most => format!("list of {most} × *{}*", list.item.noun),
            (least, most) => format!("list of {least} to {most} × *{}*", list.item.noun),
        },
        Schema::OneOf(forms) => {
            let forms: Vec<_> = forms.iter().map(value_text).collect();
            forms.join(" or ")
        }
    }
}

struct NumberText;

impl NumberVisitor for NumberText {
    type Output = String;

    fn visit<T: Number>(self, field: &Field<T>) -> String {
        let noun = if T::IS_WHOLE {
            "whole number"
        } else {
            "number"
        };
        let Some((least, most)) = field.range else {
            return noun.to_owned();
        };
        // An upper end that is only the limit of the type says nothing that a reader needs.
        let has_no_upper_end = most.to_f64() >= f64::from(i32::MAX);
        if has_no_upper_end && least.to_f64() < f64::from(i32::MIN) {
            noun.to_owned()
        } else if has_no_upper_end && least.to_f64() == f64::MIN_POSITIVE {
            format!("{noun} above 0")
        } else if has_no_upper_end {
            format!("{noun} from {}", least.spelt())
        } else {
            format!("{noun}, {} to {}", least.spelt(), most.spelt())
        }
    }
}
