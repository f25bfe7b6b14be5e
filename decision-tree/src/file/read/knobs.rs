//! The tables `knobs` and `presets`.

use alloc::{collections::BTreeMap, format, string::String, vec::Vec};
use core::ops::RangeInclusive;

use toml::de::DeTable;

use super::{
    links,
    values::{Field, Reader},
};
use crate::{
    file::{expression::Formula, mistakes::Fault, outline::Outline},
    text::Quoted,
};

const KEYS: [&str; 3] = ["value", "min", "max"];

impl Reader<'_> {
    pub fn knobs(&mut self, knobs: Vec<Field<'_>>, outline: &mut Outline) {
        let mut derived = Vec::new();
        for knob in self.winners(knobs) {
            if !knob.value().as_str().is_some_and(is_derivation) {
                self.knob(&knob, outline);
            } else if let Some(formula) = self.formula(knob.item) {
                derived.push((knob.name, formula));
            } else {
                stand_in(&knob, outline);
            }
            outline.knob_spans.insert(knob.name.into(), knob.name_span);
        }
        outline.derived = self.in_order(&derived);
    }

    /// Each derived knob after those that it names.
    fn in_order(&mut self, derived: &[(&str, Formula)]) -> Vec<(String, Formula)> {
        let by_name: BTreeMap<_, _> = derived.iter().map(|&(name, _)| name).zip(0..).collect();
        let names = Vec::from_iter(derived.iter().map(|(_, formula)| formula.names()));
        let link = |knob: usize, nth: usize| {
            let (name, span) = names[knob].get(nth)?;
            Some((by_name.get(name).copied(), span))
        };
        let order = links::bottom_up(derived.len(), 0..derived.len(), link, |path, span| {
            let fault = links::cycle("knobs", path, |knob| Some(derived[knob].0), span);
            self.mistakes
                .add(fault.help("a knob cannot be worked out from itself"));
        });
        let ordered = order.into_iter().map(|knob| &derived[knob]);
        ordered
            .map(|(name, formula)| (String::from(*name), formula.clone()))
            .collect()
    }

    fn knob(&mut self, knob: &Field<'_>, outline: &mut Outline) {
        let setting = match knob.value().as_table() {
            Some(_) if self.is_dotted_name(knob, &KEYS) => None,
            Some(table) => self.setting(knob, table),
            None => self.number(knob).map(|value| (value, None)),
        };
        let added = setting.and_then(|(value, range)| {
            let added = outline.knobs.add(knob.name.into(), value, range);
            self.mistakes
                .take(added.map_err(|error| Fault::at(knob.span(), error)))
        });
        if added.is_none() {
            stand_in(knob, outline);
        }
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

    pub fn presets(&mut self, presets: Vec<Field<'_>>, outline: &mut Outline) {
        // Presets of one name merge knob by knob.
        let mut merged = BTreeMap::<_, Vec<_>>::new();
        for preset in presets {
            merged
                .entry(preset.name)
                .or_default()
                .extend(self.entries(&preset));
        }
        let names: Vec<String> = outline.knob_spans.keys().cloned().collect();
        // Only to try values on.
        let mut knobs = outline.knobs.clone();
        for (preset, fields) in merged {
            let mut values = Vec::new();
            for field in self.winners(fields) {
                if self.is_dotted_name(&field, &KEYS) {
                    continue;
                }
                let value = self.number(&field);
                if outline.is_derived(field.name) {
                    self.mistakes
                        .add(Fault::derived(field.name_span, field.name));
                } else if knobs.get(field.name).is_none() {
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
            outline.presets.insert(preset.into(), values);
        }
    }
}

/// Whether a knob's text is more than a number, well or badly written.
fn is_derivation(text: &str) -> bool {
    let unsigned = text
        .trim()
        .trim_start_matches(['+', '-'])
        .trim_end_matches('%');
    !unsigned
        .chars()
        .all(|c| c.is_ascii_digit() || "_., ".contains(c))
}

/// Takes the place of a knob with a mistake, so that its uses are not mistakes too.
fn stand_in(knob: &Field<'_>, outline: &mut Outline) {
    outline.knobs = core::mem::take(&mut outline.knobs).with_fixed(knob.name, 0);
}
