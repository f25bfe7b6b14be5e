//! Tables, names, numbers and expressions, in each way that TOML lets them be written.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use toml_edit::{Item, TableLike, Value};

use super::Reader;
use crate::{
    file::{
        expression::{Formula, Place},
        mistakes::{Fault, NO_PERCENT, Span, WHOLE_NUMBERS},
    },
    hint::near,
};

/// Each graft of a node copies its name, so this bounds a tree's memory.
const LONGEST_NAME: usize = 256;

/// A key with its value.
pub struct Field<'t> {
    pub name: &'t str,
    pub name_span: Span,
    pub item: &'t Item,
}

impl Field<'_> {
    /// Where the value is.
    pub fn span(&self) -> Span {
        self.item.span().unwrap_or_else(|| self.name_span.clone())
    }

    /// The mistake of a value that is not `wanted`.
    pub fn is_not(&self, wanted: &str) -> Fault {
        let found = match self.item {
            Item::Value(value) => describe(value),
            Item::ArrayOfTables(_) => "a list of tables, in double square brackets",
            Item::Table(_) | Item::None => "a table",
        };
        let message = format!("`{}` must be {wanted}, but this is {found}", self.name);
        Fault::at(self.span(), message)
    }
}

pub fn describe(value: &Value) -> &'static str {
    match value {
        Value::String(_) => "text",
        Value::Integer(_) | Value::Float(_) => "a number",
        Value::Boolean(_) => "true or false",
        Value::Datetime(_) => "a date or a time",
        Value::Array(_) => "a list",
        Value::InlineTable(_) => "a table",
    }
}

/// The fields of a table whose keys are fixed, each under the key that it was meant to have.
pub struct Fields<'t>(Vec<(&'static str, Field<'t>)>);

impl<'t> Fields<'t> {
    pub fn get(&self, key: &str) -> Option<&Field<'t>> {
        let found = self.0.iter().find(|(meant, _)| *meant == key);
        found.map(|(_, field)| field)
    }
}

fn fields_of(table: &dyn TableLike) -> impl Iterator<Item = Field<'_>> {
    table.iter().map(|(name, item)| Field {
        name,
        name_span: table.key(name).and_then(|key| key.span()).unwrap_or(0..0),
        item,
    })
}

impl Reader<'_> {
    /// The fields of a table whose keys are the user's own names.
    pub fn entries<'t>(&mut self, field: Option<&Field<'t>>) -> Vec<Field<'t>> {
        let table = field.and_then(|field| self.table(field));
        let entries = table.into_iter().flat_map(fields_of);
        entries.filter(|entry| !self.is_stray_root(entry)).collect()
    }

    pub fn table<'t>(&mut self, field: &Field<'t>) -> Option<&'t dyn TableLike> {
        let table = field.item.as_table_like();
        self.mistakes
            .take(table.ok_or_else(|| field.is_not("a table")))
    }

    /// Reports the keys that are not `known`. One that is near a missing key stands in for it, so
    /// that a slip is one mistake.
    pub fn fields<'t>(
        &mut self,
        table: &'t dyn TableLike,
        known: &[&'static str],
        owner: &str,
    ) -> Fields<'t> {
        let find = |name: &str| known.iter().copied().find(|key| *key == name);
        let mut fields = Vec::with_capacity(known.len());
        for field in fields_of(table) {
            if let Some(key) = find(field.name) {
                fields.push((key, field));
            } else if !self.is_stray_root(&field) {
                let names: Vec<_> = known.iter().map(ToString::to_string).collect();
                let message = format!("{owner} has no key named {:?}", field.name);
                let fault = Fault::at(field.name_span.clone(), message);
                self.mistakes.add_unknown(fault, field.name, &names, "keys");
                if self.mistakes.can_search(&names)
                    && let Some(key) = near(field.name, &names).and_then(find)
                    && !table.contains_key(key)
                {
                    fields.push((key, field));
                }
            }
        }
        Fields(fields)
    }

    /// The name of a node, an action or a subtree.
    pub fn name<'t>(&mut self, field: &Field<'t>) -> Option<&'t str> {
        let name = field.item.as_str();
        let name = self
            .mistakes
            .take(name.ok_or_else(|| field.is_not("a name in quotes")))?;
        self.check_name(name, field.span()).then_some(name)
    }

    pub fn check_name(&mut self, name: &str, span: Span) -> bool {
        let message = match name.chars().count() {
            0 => String::from("a name cannot be empty"),
            // It would be another name in a copy of the file with other line endings.
            _ if name.contains('\n') => String::from("a name cannot hold a line break"),
            1..=LONGEST_NAME => return true,
            _ => format!("a name cannot have more than {LONGEST_NAME} characters"),
        };
        self.mistakes.add(Fault::at(span, message));
        false
    }

    /// A whole number, which may be in quotes.
    pub fn number(&mut self, field: &Field<'_>) -> Option<i64> {
        let number = match field.item.as_value() {
            Some(Value::Integer(number)) => Ok(*number.value()),
            Some(Value::Float(_)) => Err(not_whole(field.span())),
            Some(Value::String(text)) => quoted_number(text.value().trim(), field),
            _ => Err(field.is_not("a whole number")),
        };
        self.mistakes.take(number)
    }

    pub fn formula(&mut self, field: &Field<'_>) -> Option<Formula> {
        let value = field.item.as_value();
        let value = self
            .mistakes
            .take(value.ok_or_else(|| field.is_not("an expression in quotes")))?;
        self.formula_of(value)
    }

    /// An expression in quotes. A number, `true` and `false` need none.
    pub fn formula_of(&mut self, value: &Value) -> Option<Formula> {
        let span = value.span().unwrap_or(0..0);
        let formula = match value {
            Value::String(text) => Formula::parse(text.value(), self.place(text.value(), span)),
            Value::Integer(number) => {
                Formula::parse(&number.value().to_string(), Place::Within(span))
            }
            Value::Boolean(truth) => {
                Formula::parse(&truth.value().to_string(), Place::Within(span))
            }
            Value::Float(_) => Err(not_whole(span)),
            _ => Err(Fault::at(
                span,
                format!(
                    "an expression in quotes is needed, but this is {}",
                    describe(value)
                ),
            )),
        };
        self.mistakes.take(formula)
    }

    /// Where `text` is within the quotes at `span`.
    fn place(&self, text: &str, span: Span) -> Place {
        let inside = self.text[span.clone()].trim_end_matches(['"', '\'']);
        match inside.strip_suffix(text) {
            Some(opening) if !text.is_empty() => Place::From(span.start + opening.len()),
            _ => Place::Within(span),
        }
    }
}

fn quoted_number(text: &str, field: &Field<'_>) -> Result<i64, Fault> {
    let digits = text.replace('_', "");
    digits.parse().map_err(|_| {
        if text.ends_with('%') {
            Fault::at(field.span(), "a number cannot have a percent sign").help(NO_PERCENT)
        } else if text.contains(['.', ',']) && digits.replace(',', ".").parse::<f64>().is_ok() {
            not_whole(field.span())
        } else {
            field.is_not("a whole number of up to 64 bits")
        }
    })
}

fn not_whole(span: Span) -> Fault {
    Fault::at(span, "this is not a whole number").help(WHOLE_NUMBERS)
}
