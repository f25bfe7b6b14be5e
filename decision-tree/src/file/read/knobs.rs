//! The tables `knobs` and `presets`.

use alloc::{format, string::String, vec::Vec};
use core::ops::RangeInclusive;

use toml::de::DeTable;

use super::{Field, Reader, Style};
use crate::{
    file::{mistakes::Fault, outline::Outline},
    text::Quoted,
};

const KEYS: [&str; 3] = ["value", "min", "max"];

impl Reader<'_> {
    pub fn knob(&mut self, knob: &Field<'_>, outline: &mut Outline) {
        let setting = match knob.value().as_table() {
            Some(_) if self.is_dotted_name(knob) => None,
            Some(table) => self.setting(knob, table),
            None => self.number(knob).map(|value| (value, None)),
        };
        let added = setting.and_then(|(value, range)| {
            let added = outline.knobs.add(knob.name.into(), value, range);
            self.mistakes
                .take(added.map_err(|error| Fault::at(knob.span(), error)))
        });
        if added.is_none() {
            // A stand-in, so that its uses are not mistakes too.
            outline.knobs = core::mem::take(&mut outline.knobs).with_fixed(knob.name, 0);
        }
        outline
            .knob_spans
            .insert(knob.name.into(), knob.name_span.clone());
    }

    fn setting(
        &mut self,
        knob: &Field<'_>,
        table: &DeTable<'_>,
    ) -> Option<(i64, Option<RangeInclusive<i64>>)> {
        let fields = self.fields(table, &KEYS, "a knob");
        let numbers = KEYS.map(|key| fields.get(key).map(|field| self.number(field)));
        let missing = match numbers {
            [Some(value), None, None] => return Some((value?, None)),
            [Some(value), Some(min), Some(max)] => return Some((value?, Some(min?..=max?))),
            _ if fields.has_unknown => return None,
            [None, ..] => "value",
            [_, None, _] => "min",
            [_, _, None] => "max",
        };
        let message = format!("the knob {} has no `{missing}`", Quoted(knob.name));
        self.mistakes.add(
            Fault::at(knob.span(), message)
                .help("a knob is a number, or as in `{ value = 50, min = 0, max = 90 }`"),
        );
        None
    }

    /// Reports `foe.reach = 90`, which to TOML is a table named `foe`.
    fn is_dotted_name(&mut self, field: &Field<'_>) -> bool {
        let table = field
            .value()
            .as_table()
            .filter(|_| Style::of(field.item, self.text) == Style::Dotted);
        let Some(table) = table.filter(|table| !KEYS.iter().any(|key| table.contains_key(*key)))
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

    pub fn presets(&mut self, presets: Option<&Field<'_>>, outline: &mut Outline) {
        let names: Vec<String> = outline.knob_spans.keys().cloned().collect();
        // Only to try values on.
        let mut knobs = outline.knobs.clone();
        for preset in self.entries(presets) {
            let mut values = Vec::new();
            for field in self.entries(Some(&preset)) {
                if self.is_dotted_name(&field) {
                    continue;
                }
                let value = self.number(&field);
                if knobs.get(field.name).is_none() {
                    let message = format!("there is no knob named {}", Quoted(field.name));
                    let fault = Fault::at(field.name_span, message);
                    self.mistakes
                        .add_unknown(fault, field.name, &names, "knobs");
                } else if let Some(value) = value {
                    match knobs.set(field.name, value) {
                        Ok(()) => values.push((field.name.into(), value)),
                        Err(error) => self.mistakes.add(Fault::at(field.span(), error)),
                    }
                }
            }
            outline.presets.insert(preset.name.into(), values);
        }
    }
}
