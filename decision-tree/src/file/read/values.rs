//! Tables, names, numbers and expressions, in each way that TOML lets them be written.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use core::{fmt::Display, slice};

use toml::{
    Spanned,
    de::{DeInteger, DeTable, DeValue},
};

use crate::{
    file::{
        expression::{Formula, Place, too_large},
        mistakes::{Fault, Mistakes, NO_PERCENT, Span, WHOLE_NUMBERS},
        source::Source,
    },
    hint::near,
    text::Quoted,
};

/// Each graft of a node copies its name, so this bounds a tree's memory.
const LONGEST_NAME: usize = 256;

pub type Item<'t> = Spanned<DeValue<'t>>;

/// Reads values, and notes the mistakes. The other files of this module teach it each table.
pub struct Reader<'a> {
    pub source: &'a Source,
    pub mistakes: &'a mut Mistakes,
    /// Whether a `root` or an `include` was found below a table, so that the root is not missing too.
    pub stray_root: bool,
}

/// How a table is written.
#[derive(PartialEq)]
pub enum Style {
    /// `[presets.easy]`
    Heading,
    /// `easy = { parry = 25 }`
    Inline,
    /// `easy.parry = 25`, or as a step in a longer heading.
    Dotted,
}

impl Style {
    pub fn of(table: &Item<'_>, text: &str) -> Self {
        match text.as_bytes().get(table.span().start) {
            Some(b'[') => Self::Heading,
            Some(b'{') => Self::Inline,
            _ => Self::Dotted,
        }
    }
}

/// A key with its value.
#[derive(Clone)]
pub struct Field<'t> {
    pub name: &'t str,
    pub name_span: Span,
    pub item: &'t Item<'t>,
}

impl<'t> Field<'t> {
    pub fn value(&self) -> &'t DeValue<'t> {
        self.item.get_ref()
    }

    /// Where the value is.
    pub fn span(&self) -> Span {
        self.item.span()
    }

    /// An item of its list, under the same key.
    pub fn item(&self, item: &'t Item<'t>) -> Self {
        Self {
            item,
            ..self.clone()
        }
    }

    /// The items of its list. A value alone counts as a list of one.
    pub fn items(&self) -> impl Iterator<Item = Self> {
        let items = self
            .value()
            .as_array()
            .map_or(slice::from_ref(self.item), |list| list);
        items.iter().map(|item| self.item(item))
    }

    /// The mistake of a value that is not `wanted`.
    pub fn is_not(&self, wanted: &str) -> Fault {
        let found = describe(self.value());
        let message = format!("`{}` must be {wanted}, but this is {found}", self.name);
        Fault::at(self.span(), message)
    }
}

pub fn describe(value: &DeValue<'_>) -> &'static str {
    match value {
        DeValue::String(_) => "text",
        DeValue::Integer(_) | DeValue::Float(_) => "a number",
        DeValue::Boolean(_) => "true or false",
        DeValue::Datetime(_) => "a date or a time",
        DeValue::Array(list) if list.first().is_some_and(|item| item.get_ref().is_table()) => {
            "a list of tables"
        }
        DeValue::Array(_) => "a list",
        DeValue::Table(_) => "a table",
    }
}

/// The fields of a table whose keys are fixed, each under the key that it was meant to have.
pub struct Fields<'t> {
    known: Vec<(&'static str, Field<'t>)>,
    /// It has a key that was reported, and that may be what a missing one was meant to be.
    pub has_unknown: bool,
}

impl<'t> Fields<'t> {
    /// What a table with this one key would give.
    pub fn only(key: &'static str, field: Field<'t>) -> Self {
        Self {
            known: Vec::from([(key, field)]),
            has_unknown: false,
        }
    }

    pub fn get(&self, key: &str) -> Option<&Field<'t>> {
        let found = self.known.iter().find(|(meant, _)| *meant == key);
        found.map(|(_, field)| field)
    }
}

fn fields_of<'t>(table: &'t DeTable<'t>) -> impl Iterator<Item = Field<'t>> {
    table.iter().map(|(key, item)| Field {
        name: key.get_ref(),
        name_span: key.span(),
        item,
    })
}

impl Reader<'_> {
    /// The fields of a table whose keys are the user's own names, in the order of the file.
    pub fn entries<'t>(&mut self, field: &Field<'t>) -> Vec<Field<'t>> {
        let table = self.table(field);
        let mut entries = Vec::from_iter(table.into_iter().flat_map(fields_of));
        entries.sort_unstable_by_key(|entry| entry.name_span.start);
        entries.retain(|entry| !self.is_stray(entry));
        entries
    }

    pub fn table<'t>(&mut self, field: &Field<'t>) -> Option<&'t DeTable<'t>> {
        let table = field.value().as_table();
        self.mistakes
            .take(table.ok_or_else(|| field.is_not("a table")))
    }

    /// Reports the keys that are not `known`. One that is near a missing key stands in for it, so
    /// that a slip is one mistake.
    pub fn fields<'t>(
        &mut self,
        table: &'t DeTable<'t>,
        known: &[&'static str],
        owner: impl Display,
    ) -> Fields<'t> {
        let find = |name: &str| known.iter().copied().find(|key| *key == name);
        let mut fields = Vec::with_capacity(known.len());
        let mut has_unknown = false;
        for field in fields_of(table) {
            if let Some(key) = find(field.name) {
                fields.push((key, field));
            } else if known.contains(&"root") || !self.is_stray(&field) {
                let names: Vec<_> = known.iter().map(ToString::to_string).collect();
                let message = format!("{owner} has no key named {}", Quoted(field.name));
                let fault = Fault::at(field.name_span.clone(), message);
                self.mistakes.add_unknown(fault, field.name, &names, "keys");
                if self.mistakes.can_search(&names)
                    && let Some(key) = near(field.name, &names).and_then(find)
                    && !table.contains_key(key)
                {
                    fields.push((key, field));
                } else {
                    has_unknown = true;
                }
            }
        }
        Fields {
            known: fields,
            has_unknown,
        }
    }

    /// Reports a `root` or an `include` that TOML has given to the table above it.
    fn is_stray(&mut self, field: &Field<'_>) -> bool {
        // A knob or a move may be called so, and then has a number or a motion.
        let starts_number = |c: char| c.is_ascii_digit() || "+-[".contains(c);
        let names_a_node = |text: &str| !text.trim().starts_with(starts_number);
        let names_a_file = |item: Field<'_>| {
            item.value()
                .as_str()
                .is_some_and(|text| text.ends_with(".toml"))
        };
        let key = match field.name {
            name if name.eq_ignore_ascii_case("root")
                && field.value().as_str().is_some_and(names_a_node) =>
            {
                "root"
            }
            "include" if field.items().any(names_a_file) => "include",
            _ => return false,
        };
        self.stray_root = true;
        let message =
            format!("`{key}` is below a table's heading, which makes it part of that table");
        self.mistakes.add(
            Fault::at(field.name_span.clone(), message)
                .help("move this line up, above the first heading in square brackets"),
        );
        true
    }

    /// Reports `foe.reach = 90`, which to TOML is a table named `foe`, unless it has one of `keys`.
    pub fn is_dotted_name(&mut self, field: &Field<'_>, keys: &[&str]) -> bool {
        let table = field.value().as_table();
        let table = table.filter(|_| Style::of(field.item, &self.source.text) == Style::Dotted);
        let Some(table) = table.filter(|table| !keys.iter().any(|key| table.contains_key(*key)))
        else {
            return false;
        };
        let rest = table.keys().next().map_or("", |rest| rest.get_ref());
        let name = format!("{}.{rest}", field.name);
        self.mistakes.add(
            Fault::at(field.name_span.clone(), "a name with a dot needs quotes")
                .help(format!("write {}", Quoted(&name))),
        );
        true
    }

    /// The name of a node, an action or a subtree.
    pub fn name<'t>(&mut self, field: &Field<'t>) -> Option<&'t str> {
        let name = field.value().as_str();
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
        let number = match field.value() {
            DeValue::Integer(number) => integer(number, field.span()),
            DeValue::Float(_) => Err(not_whole(field.span())),
            DeValue::String(text) => quoted_number(text.trim(), field),
            _ => Err(field.is_not("a whole number")),
        };
        self.mistakes.take(number)
    }

    /// An expression in quotes. A number, `true` and `false` need none.
    pub fn formula(&mut self, item: &Item<'_>) -> Option<Formula> {
        let span = item.span();
        let formula = match item.get_ref() {
            DeValue::String(text) => Formula::parse(text, self.place(text, span)),
            DeValue::Integer(number) => integer(number, span.clone())
                .and_then(|number| Formula::parse(&number.to_string(), Place::Within(span))),
            DeValue::Boolean(truth) => Formula::parse(&truth.to_string(), Place::Within(span)),
            DeValue::Float(_) => Err(not_whole(span)),
            other => {
                let found = describe(other);
                let message = format!("an expression in quotes is needed, but this is {found}");
                Err(Fault::at(span, message))
            }
        };
        self.mistakes.take(formula)
    }

    /// The expression under `key`, if there is one.
    pub fn formula_at(&mut self, fields: &Fields<'_>, key: &str) -> Option<Formula> {
        self.formula(fields.get(key)?.item)
    }

    /// Where `text` is within the quotes at `span`.
    pub fn place(&self, text: &str, span: Span) -> Place {
        let written = &self.source.text[span.clone()];
        let marks = if written.starts_with("\"\"\"") || written.starts_with("'''") {
            3
        } else {
            1
        };
        match written[..written.len() - marks].strip_suffix(text) {
            Some(opening) if !text.is_empty() => Place::From(span.start + opening.len()),
            _ => Place::Within(span),
        }
    }
}

fn integer(number: &DeInteger<'_>, span: Span) -> Result<i64, Fault> {
    i64::from_str_radix(number.as_str(), number.radix()).map_err(|_| too_large(span))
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
