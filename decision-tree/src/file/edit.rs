//! Writes a preset into a file's text, and leaves the rest as its author had it.

use alloc::string::{String, ToString};

use toml_edit::{DocumentMut, Item, RawString, Table, TableLike, Value};

use crate::Knobs;

/// `text` is a file with no mistakes, whose own knobs are `defaults`.
pub fn with_preset(text: &str, name: &str, knobs: &Knobs, defaults: &Knobs) -> String {
    let mut document: DocumentMut = text.parse().expect("it was parsed before");
    // Comments at the end belong to what is above them, so a new table goes below them.
    let is_new = document.get("presets").is_none();
    let ending = is_new.then(|| String::from(document.trailing().as_str().unwrap_or_default()));

    let mut presets = Table::new();
    presets.set_implicit(true);
    let mut preset = Table::new();
    if let Some(ending) = ending {
        document.set_trailing("");
        preset.set_position(Some(isize::MAX));
        let gap = if ending.trim().is_empty() { "" } else { "\n" };
        preset
            .decor_mut()
            .set_prefix([ending.trim_end(), gap, "\n"].concat());
    }
    let presets = table(document.as_table_mut(), "presets", presets);
    let preset = table(presets, name, preset);

    for knob in knobs.iter() {
        let mut value = Value::from(knob.value());
        match preset.get_mut(knob.name()).and_then(Item::as_value_mut) {
            Some(old) if old.as_integer() == value.as_integer() => {}
            Some(old) => {
                *value.decor_mut() = old.decor().clone();
                *old = value;
            }
            None if defaults.get(knob.name()) == Some(knob.value()) => {}
            None => append(preset, knob.name(), Item::Value(value)),
        }
    }

    // toml_edit ends every line with a line feed alone.
    let edited = document.to_string().replace("\r\n", "\n");
    if text.contains("\r\n") {
        edited.replace('\n', "\r\n")
    } else {
        edited
    }
}

/// The table under `key`, which is `empty` if there was none.
fn table<'a>(parent: &'a mut dyn TableLike, key: &str, empty: Table) -> &'a mut dyn TableLike {
    if !parent.contains_key(key) {
        append(parent, key, Item::Table(empty));
    }
    let table = parent.get_mut(key).and_then(Item::as_table_like_mut);
    table.expect("presets were read as tables")
}

fn append(table: &mut dyn TableLike, key: &str, item: Item) {
    // The space before an inline table's `}` is kept with its last value, and would end up before
    // the comma.
    if let Some((_, Item::Value(last))) = table.iter_mut().last()
        && last.decor().suffix().and_then(RawString::as_str) == Some(" ")
    {
        last.decor_mut().set_suffix("");
    }
    table.insert(key, item);
}
