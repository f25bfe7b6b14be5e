//! Changes to TOML text, gathered first and made in one pass.

use alloc::{format, string::String, vec::Vec};

use toml::de::DeTable;
use toml_parser::lexer::TokenKind;

use crate::file::{
    mistakes::Span,
    read::{Item, Style},
};

pub struct Editor<'a> {
    pub text: &'a str,
    pub newline: &'static str,
    /// Parts of `text`, each with what takes its place.
    splices: Vec<(Span, String)>,
}

impl<'a> Editor<'a> {
    pub fn new(text: &'a str) -> Self {
        let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
        Self {
            text,
            newline,
            splices: Vec::new(),
        }
    }

    pub fn add_in_braces(&mut self, table: &Item<'_>, entries: &str) {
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
    pub fn add_lines(&mut self, preset: &Item<'_>, entries: &[String]) {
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

    /// Each is a heading and its lines. They go below the last table of `parent` that has a
    /// heading, or else at the end.
    pub fn add_tables(&mut self, parent: Option<&Item<'_>>, tables: &[(String, Vec<String>)]) {
        let siblings = parent.into_iter().flat_map(values);
        let headed = siblings.filter(|table| Style::of(table, self.text) == Style::Heading);
        let end = match headed.map(end_of).max() {
            Some(end) => self.below_closing_comments(self.end_of_line(end)),
            None => self.text.trim_end_matches(['\r', '\n']).len(),
        };
        let (newline, mut text) = (self.newline, String::new());
        for (heading, lines) in tables {
            let gap = newline.repeat(if end == 0 && text.is_empty() { 0 } else { 2 });
            text.extend([&gap, "[", heading, "]"]);
            text.extend(lines.iter().flat_map(|line| [newline, line]));
        }
        if end == self.text.len() && !text.is_empty() {
            text.push_str(newline);
        }
        self.insert(end, text);
    }

    /// Deletes from the start of the line to the end of `span`, and the line too if that empties it.
    /// Comments stay.
    pub fn delete_statement(&mut self, span: Span) {
        let before = &self.text[..self.start_of_line(span.start)];
        let end = self.end_of_line(span.end);
        let rest = self.text[span.end..end].trim_start();
        let mut comments = self.comments_in(span);
        let start = match before
            .strip_suffix('\n')
            .filter(|_| rest.is_empty() && comments.is_empty())
        {
            Some(above) => above.strip_suffix('\r').unwrap_or(above).len(),
            None => before.len(),
        };
        if rest.is_empty() {
            comments.truncate(comments.trim_end().len());
        }
        self.replace(start..end - rest.len(), comments);
    }

    /// Replaces a statement's value. Comments within it go above the statement.
    pub fn replace_value(&mut self, span: Span, value: String) {
        self.insert(
            self.start_of_line(span.start),
            self.comments_in(span.clone()),
        );
        self.replace(span, value);
    }

    /// A line for each. `span` starts and ends between tokens.
    pub fn comments_in(&self, span: Span) -> String {
        let text = &self.text[span];
        let tokens = toml_parser::Source::new(text).lex();
        let comments = tokens.filter(|token| token.kind() == TokenKind::Comment);
        let lines = comments.flat_map(|token| {
            [
                &text[token.span().start()..token.span().end()],
                self.newline,
            ]
        });
        lines.collect()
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

    fn start_of_line(&self, from: usize) -> usize {
        self.text[..from]
            .rfind('\n')
            .map_or(0, |newline| newline + 1)
    }

    pub fn end_of_line(&self, from: usize) -> usize {
        let rest = &self.text[from..];
        from + rest.find(['\r', '\n']).unwrap_or(rest.len())
    }

    pub fn insert(&mut self, at: usize, text: String) {
        self.replace(at..at, text);
    }

    pub fn replace(&mut self, span: Span, text: String) {
        self.splices.push((span, text));
    }

    pub fn finish(mut self) -> String {
        self.splices.sort_by_key(|(span, _)| (span.start, span.end));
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
