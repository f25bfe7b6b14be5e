//! Writes a preset into a file's text. It replaces numbers and adds text.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use toml::de::DeTable;
use toml_writer::ToTomlKey;

use super::editor::Editor;
use crate::{Knobs, file::read::Style};

/// `text` is a file with no mistakes, in which the preset now gives the values of `old`.
pub fn with_preset(text: &str, name: &str, old: &Knobs, new: &Knobs) -> String {
    let document = DeTable::parse(text).expect("it was parsed before");
    let presets = document.get_ref().get("presets");
    let preset = presets.and_then(|presets| presets.get_ref().get(name));
    let mut editor = Editor::new(text);

    let mut added = Vec::new();
    for knob in new.iter() {
        let (name, value) = (knob.name(), knob.value());
        match preset.and_then(|preset| preset.get_ref().get(name)) {
            _ if old.get(name) == Some(value) => {}
            Some(number) => editor.replace(number.span(), value.to_string()),
            None => added.push(format!("{} = {value}", name.to_toml_key())),
        }
    }

    let name = name.to_toml_key();
    let inline_presets = presets.filter(|presets| Style::of(presets, text) == Style::Inline);
    match (preset, inline_presets) {
        (Some(_), _) if added.is_empty() => {}
        (Some(preset), _) if Style::of(preset, text) == Style::Inline => {
            editor.add_in_braces(preset, &added.join(", "));
        }
        (Some(_), Some(presets)) => {
            let dotted = Vec::from_iter(added.iter().map(|entry| format!("{name}.{entry}")));
            editor.add_in_braces(presets, &dotted.join(", "));
        }
        (Some(preset), None) => editor.add_lines(preset, &added),
        (None, Some(presets)) => {
            editor.add_in_braces(presets, &format!("{name} = {{ {} }}", added.join(", ")));
        }
        (None, None) => editor.add_tables(presets, &[(format!("presets.{name}"), added)]),
    }
    editor.finish()
}
