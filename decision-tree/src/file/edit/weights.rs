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
    mistakes::Span,
    outline::NO_NOISE,
    read::{Item, Style},
    table::Table,
};

/// `text` is a file with no mistakes. Each node's table there is replaced, and its comments stay.
pub fn with_weights<'a>(
    text: &str,
    nodes: impl Iterator<Item = (&'a Lesson, &'a Table)>,
) -> String {
    let text = &with_no_outer_braces(text);
    let document = DeTable::parse(text).expect("it was parsed before");
    let all = document.get_ref().get("weights");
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
    editor.finish()
}

/// Nothing can be added to `weights = { .. }`, so each entry becomes a line, as `weights.Neutral = ..`.
fn with_no_outer_braces(text: &str) -> String {
    let document = DeTable::parse(text).expect("it was parsed before");
    let mut editor = Editor::new(text);
    if let Some((key, all)) = document.get_ref().get_key_value("weights")
        && Style::of(all, text) == Style::Inline
    {
        let mut statements = Vec::new();
        list_statements("weights", all, text, &mut statements);
        statements.sort_by_key(|(_, value)| value.start);
        let (mut lines, mut end) = (String::new(), key.span().start);
        for (path, value) in statements {
            let comments = editor.comments_in(end..value.start);
            lines.extend([
                &comments,
                &path,
                " = ",
                &text[value.clone()],
                editor.newline,
            ]);
            end = value.end;
        }
        lines += &editor.comments_in(end..all.span().end);
        editor.replace(key.span().start..all.span().end, lines.trim_end().into());
    }
    editor.finish()
}

/// The whole dotted key of each statement in `table`, with where its value is.
fn list_statements(path: &str, table: &Item<'_>, text: &str, found: &mut Vec<(String, Span)>) {
    for (key, item) in table.get_ref().as_table().into_iter().flatten() {
        let path = format!("{path}.{}", &text[key.span()]);
        if is_one_statement(item, text) {
            found.push((path, item.span()));
        } else {
            list_statements(&path, item, text, found);
        }
    }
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
                editor.replace_value(item.span(), value);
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
