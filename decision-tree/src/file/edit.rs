//! Writes a preset into a file's text. It replaces numbers and adds text, and moves no other byte.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use toml::de::DeTable;
use toml_writer::ToTomlKey;

use super::{
    mistakes::Span,
    read::{Item, Style},
};
use crate::Knobs;

/// `text` is a file with no mistakes, in which the preset now gives the values of `old`.
pub fn with_preset(text: &str, name: &str, old: &Knobs, new: &Knobs) -> String {
    let document = DeTable::parse(text).expect("it was parsed before");
    let presets = document.get_ref().get("presets");
    let preset = presets.and_then(|presets| presets.get_ref().get(name));
    let mut editor = Editor {
        text,
        newline: if text.contains("\r\n") { "\r\n" } else { "\n" },
        splices: Vec::new(),
    };

    let mut added = Vec::new();
    for knob in new.iter() {
        let (name, value) = (knob.name(), knob.value());
        match preset.and_then(|preset| preset.get_ref().get(name)) {
            _ if old.get(name) == Some(value) => {}
            Some(number) => editor.splices.push((number.span(), value.to_string())),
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
        (None, None) => editor.add_table(presets, &name, &added),
    }
    editor.finish()
}

struct Editor<'a> {
    text: &'a str,
    newline: &'static str,
    /// Parts of `text`, each with what takes its place.
    splices: Vec<(Span, String)>,
}

impl Editor<'_> {
    fn add_in_braces(&mut self, table: &Item<'_>, entries: &str) {
        let inside = table.span().start + 1;
        match values(table).map(end_of).max() {
            Some(end) => self.insert(end, format!(", {entries}")),
            None if self.text[inside..].starts_with('}') => {
                self.insert(inside, format!(" {entries} "));
            }
            None => self.insert(inside, format!(" {entries}")),
        }
    }

    /// Each starts as the preset's last line does, with its indent or its `presets.easy.`.
    fn add_lines(&mut self, preset: &Item<'_>, entries: &[String]) {
        let keys = preset
            .get_ref()
            .as_table()
            .into_iter()
            .flat_map(DeTable::keys);
        let last_key = keys.map(|key| key.span().start).max();
        let before = &self.text[..last_key.unwrap_or(0)];
        let lead = before.rsplit('\n').next().unwrap_or_default();
        let lines = entries.iter().flat_map(|entry| [self.newline, lead, entry]);
        self.insert(self.end_of_line(end_of(preset)), lines.collect());
    }

    /// It goes below the last preset that has a heading, or else at the end.
    fn add_table(&mut self, presets: Option<&Item<'_>>, name: &str, entries: &[String]) {
        let siblings = presets.into_iter().flat_map(values);
        let headed = siblings.filter(|preset| Style::of(preset, self.text) == Style::Heading);
        let end = match headed.map(end_of).max() {
            Some(end) => self.below_closing_comments(self.end_of_line(end)),
            None => self.text.trim_end_matches(['\r', '\n']).len(),
        };
        let newline = self.newline;
        let gap = newline.repeat(if end == 0 { 0 } else { 2 });
        let mut table = format!("{gap}[presets.{name}]");
        table.extend(entries.iter().flat_map(|entry| [newline, entry]));
        if end == self.text.len() {
            table.push_str(newline);
        }
        self.insert(end, table);
    }

    /// Comments right below a table are its own, unless they lead straight into the next heading.
    fn below_closing_comments(&self, table_end: usize) -> usize {
        let mut end = table_end;
        while let Some(newline) = self.text[end..].find('\n') {
            let start = end + newline + 1;
            let line = &self.text[start..self.end_of_line(start)];
            match line.trim_start().chars().next() {
                Some('#') => end = start + line.len(),
                Some(_) => return table_end,
                None => break,
            }
        }
        end
    }

    fn end_of_line(&self, from: usize) -> usize {
        let rest = &self.text[from..];
        from + rest.find(['\r', '\n']).unwrap_or(rest.len())
    }

    fn insert(&mut self, at: usize, text: String) {
        self.splices.push((at..at, text));
    }

    fn finish(mut self) -> String {
        self.splices.sort_by_key(|(span, _)| span.start);
        let (mut edited, mut copied) = (String::new(), 0);
        for (span, replacement) in &self.splices {
            edited.extend([&self.text[copied..span.start], replacement]);
            copied = span.end;
        }
        edited + &self.text[copied..]
    }
}

fn values<'t>(table: &'t Item<'t>) -> impl Iterator<Item = &'t Item<'t>> {
    let table = table.get_ref().as_table();
    table.into_iter().flat_map(DeTable::values)
}

/// The span of a table without braces is only its heading or its key.
fn end_of(item: &Item<'_>) -> usize {
    values(item).map(end_of).fold(item.span().end, usize::max)
}
