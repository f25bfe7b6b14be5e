//! Writes learnt weights into a file's text.

use alloc::{
    collections::BTreeMap,
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::iter;

use toml::de::DeTable;
use toml_writer::ToTomlKey;

use super::editor::Editor;
use crate::file::{
    lesson::Lesson,
    mistakes::{Fault, Span},
    outline::NO_NOISE,
    read::{Item, Style},
    table::Table,
};

/// `text` is a file with no mistakes. Each node's table there is replaced, and its comments stay.
pub fn with_weights<'a>(
    text: &str,
    nodes: impl Iterator<Item = (&'a Lesson, &'a Table)>,
) -> Result<String, Fault> {
    let document = DeTable::parse(text).expect("it was parsed before");
    let all = document.get_ref().get("weights");
    if let Some(all) = all.filter(|all| Style::of(all, text) == Style::Inline) {
        let fault = Fault::at(
            all.span(),
            "weights cannot be written into a `weights` that is in braces",
        );
        return Err(fault
            .help("delete it, or give each of its nodes a heading such as `[weights.Neutral]`"));
    }
    let mut editor = Editor::new(text);
    let mut added = Vec::new();
    for (lesson, table) in nodes {
        let old = all.and_then(|all| all.get_ref().as_table()?.get_key_value(&*lesson.name));
        match old {
            Some((_, old)) if Style::of(old, text) == Style::Heading => {
                update(&mut editor, old, entries(lesson, table))
            }
            _ => {
                old.into_iter()
                    .for_each(|(key, old)| erase(&mut editor, key.span(), old));
                let lines = entries(lesson, table).map(|(label, value)| line(&label, &value));
                added.push((
                    format!("weights.{}", lesson.name.to_toml_key()),
                    Vec::from_iter(lines),
                ));
            }
        }
    }
    editor.add_tables(None, &added);
    Ok(editor.finish())
}

/// The keys of a node's table, each with its value as text.
fn entries(lesson: &Lesson, table: &Table) -> impl Iterator<Item = (String, String)> {
    let lines = table.own().map(|situation| {
        let weights = iter::zip(&lesson.rows, table.line(situation));
        let weights = Vec::from_iter(
            weights.map(|(row, weight)| format!("{} = {weight}", row.to_toml_key())),
        );
        (
            lesson.label(situation),
            format!("{{ {} }}", weights.join(", ")),
        )
    });
    let no_noise = table
        .is_noiseless
        .then(|| (NO_NOISE.to_string(), true.to_string()));
    no_noise.into_iter().chain(lines)
}

fn line(label: &str, value: &str) -> String {
    format!("{} = {value}", label.to_toml_key())
}

/// A line that is there keeps its place, and a new one goes below the line before it.
fn update(
    editor: &mut Editor<'_>,
    table: &Item<'_>,
    entries: impl Iterator<Item = (String, String)>,
) {
    let old = table.get_ref().as_table().into_iter().flatten();
    let mut old: BTreeMap<&str, _> = old
        .map(|(key, item)| (&**key.get_ref(), (key.span(), item)))
        .collect();
    let mut end = editor.end_of_line(table.span().end);
    for (label, value) in entries {
        match old.get(&*label) {
            Some(&(_, item)) if is_one_statement(item, editor.text) => {
                editor.replace(item.span(), value);
                end = editor.end_of_line(item.span().end);
                old.remove(&*label);
            }
            _ => editor.insert(end, [editor.newline, &line(&label, &value)].concat()),
        }
    }
    old.into_values()
        .for_each(|(key, item)| erase(editor, key, item));
}

fn is_one_statement(item: &Item<'_>, text: &str) -> bool {
    !item.get_ref().is_table() || Style::of(item, text) == Style::Inline
}

/// Deletes the headings and statements that make up `item`, whose key is at `key`.
fn erase(editor: &mut Editor<'_>, key: Span, item: &Item<'_>) {
    if is_one_statement(item, editor.text) {
        return editor.delete_statement(key.start..item.span().end);
    }
    if Style::of(item, editor.text) == Style::Heading {
        editor.delete_statement(item.span());
    }
    for (key, inner) in item.get_ref().as_table().into_iter().flatten() {
        erase(editor, key.span(), inner);
    }
}
