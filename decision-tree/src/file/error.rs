//! Mistakes as a person reads them.

use alloc::{
    format,
    string::{String, ToString},
    sync::Arc,
    vec::Vec,
};
use core::fmt;
use std::io;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{
    mistakes::{Fault, Mistakes, Span},
    source::Source,
};
use crate::{KnobError, text::Plain};

/// Why a file was refused: every mistake that the call could see, in the order of their files and lines.
///
/// Needs the `toml` feature.
///
/// `Display` and `Debug` give the whole report, with the text underlined.
/// [`mistakes`](Self::mistakes) has the parts, for a game that draws its own.
#[derive(Clone, thiserror::Error)]
#[error("{report}")]
pub struct FileError {
    report: String,
    mistakes: Vec<Mistake>,
    #[source]
    cause: Option<Arc<io::Error>>,
}

/// One of the mistakes in a [`FileError`]. `Display` gives it on one line.
///
/// Needs the `toml` feature.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    message: String,
    help: Option<String>,
    file: Option<Arc<str>>,
    position: Option<(usize, usize)>,
}

impl FileError {
    /// The mistakes: at least one, and at most 200.
    #[must_use]
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// The game's own reason to refuse a file, for a [`Reloader`](super::Reloader) to pass on.
    #[must_use]
    pub fn other(message: impl fmt::Display) -> Self {
        Self::whole(None, Fault::new(message))
    }

    pub(super) fn one(source: &Source, fault: Fault) -> Self {
        Self::new(source, Vec::from([fault]), 0)
    }

    fn new(source: &Source, faults: Vec<Fault>, omitted: usize) -> Self {
        let (mistakes, mut reports): (Vec<_>, Vec<_>) = located(source, faults)
            .map(|(mistake, excerpt)| {
                let report = mistake.report(excerpt);
                (mistake, report)
            })
            .unzip();
        if omitted > 0 {
            reports.push(format!("and {omitted} more"));
        }
        Self {
            report: reports.join("\n\n"),
            mistakes,
            cause: None,
        }
    }

    /// A mistake of the file as a whole, or of none.
    pub(super) fn whole(name: Option<&str>, fault: Fault) -> Self {
        let mut source = Source::default();
        _ = source.push(name.map(String::from), &[]);
        Self::one(&source, fault)
    }

    pub(super) fn io(name: &str, what: &str, cause: io::Error) -> Self {
        let error = Self::whole(Some(name), Fault::new(format!("{what}: {cause}")));
        Self {
            cause: Some(Arc::new(cause)),
            ..error
        }
    }
}

impl Mistakes {
    pub fn finish(self, source: &Source) -> Result<(), FileError> {
        if self.is_empty() {
            return Ok(());
        }
        Err(FileError::new(source, self.shown, self.omitted))
    }
}

/// Gives each fault its file and line, and puts them in that order.
pub fn located(
    source: &Source,
    mut faults: Vec<Fault>,
) -> impl Iterator<Item = (Mistake, Option<Excerpt>)> {
    faults.sort_by_key(|fault| fault.span.as_ref().map(|span| span.start));
    let mut cursors = Vec::from_iter(source.parts.iter().map(|_| Cursor::default()));
    faults.into_iter().map(move |fault| {
        let part = fault
            .span
            .as_ref()
            .map_or(fault.part, |span| source.part_at(span.start));
        let (cursor, start) = (&mut cursors[part], source.parts[part].span.start);
        let span = fault.span.map(|span| span.start - start..span.end - start);
        let excerpt = span.map(|span| cursor.excerpt(source.text_of(part), span));
        let mistake = Mistake {
            message: one_line(&fault.message),
            help: fault.help.as_deref().map(one_line),
            file: source.name_of(part).map(Arc::from),
            position: excerpt
                .as_ref()
                .map(|_| (cursor.line + 1, cursor.column + 1)),
        };
        (mistake, excerpt)
    })
}

impl From<KnobError> for FileError {
    fn from(error: KnobError) -> Self {
        Self::other(error)
    }
}

impl fmt::Debug for FileError {
    // `unwrap` and `main` print this, and a person has to read it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report)
    }
}

impl Mistake {
    /// What is wrong.
    #[must_use]
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it, such as the name that was meant.
    #[must_use]
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The path of its file, which may be one that is included. `None` for a text that was parsed.
    #[must_use]
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// Its line, from 1. `None` if it is not in the text, as when the file cannot be read.
    #[must_use]
    pub fn line(&self) -> Option<usize> {
        self.position.map(|(line, _)| line)
    }

    /// Where it starts in its line, in characters from 1.
    #[must_use]
    pub fn column(&self) -> Option<usize> {
        self.position.map(|(_, column)| column)
    }

    fn report(&self, excerpt: Option<Excerpt>) -> String {
        let path = self.file();
        let mut group = Group::with_title(Level::ERROR.primary_title(&self.message));
        let origin = path.map(Origin::path);
        if let (Some(excerpt), Some((line, column))) = (excerpt, self.position) {
            let underline = AnnotationKind::Primary.span(excerpt.underlined);
            let mut snippet = Snippet::source(excerpt.text).line_start(line);
            if excerpt.starts_line {
                snippet = snippet.path(path);
            } else {
                group = group.elements(origin.map(|origin| origin.line(line).char_column(column)));
            }
            group = group.element(snippet.annotation(underline));
        } else {
            group = group.elements(origin);
        }
        let help = self.help.as_ref().map(|help| Level::HELP.message(help));
        Renderer::plain().render(&[group.elements(help)])
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line() {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

/// A message may quote a name, which may be megabytes long or hold anything.
fn one_line(text: &str) -> String {
    const LONGEST: usize = 2_000;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", Plain(&text[..end])),
        None => Plain(text).to_string(),
    }
}

/// The part of a line that a report shows.
pub struct Excerpt {
    text: String,
    underlined: Span,
    starts_line: bool,
}

/// A place in the text, which only moves forwards, so that all the mistakes take one pass.
#[derive(Default)]
struct Cursor {
    offset: usize,
    line: usize,
    column: usize,
}

impl Cursor {
    /// Moves to `span`, and cuts out its first line, or a part of it if that is very long.
    fn excerpt(&mut self, text: &str, span: Span) -> Excerpt {
        const MARGIN: usize = 400;
        // The line after the last has no text to show.
        self.advance(text, span.start.min(text.trim_end().len()));

        let (before, after) = text.split_at(self.offset);
        let before = before.chars().rev().take(self.column.min(MARGIN));
        let before: usize = before.map(char::len_utf8).sum();
        let after = after.chars().take(MARGIN);
        let after = after.take_while(|&c| c != '\n' && c != '\r');
        let after: usize = after.map(char::len_utf8).sum();

        let shown = &text[self.offset - before..self.offset + after];
        let mut end = before + span.len().min(after);
        while !shown.is_char_boundary(end) {
            end += 1;
        }
        Excerpt {
            // The renderer disarms ASCII's controls. The others take two bytes, as the dot does.
            text: shown.replace(|c: char| c.is_control() && !c.is_ascii(), "·"),
            underlined: before..end,
            starts_line: self.column <= MARGIN,
        }
    }

    fn advance(&mut self, text: &str, to: usize) {
        let mut chars = text[self.offset..].chars();
        while self.offset < to
            && let Some(c) = chars.next()
        {
            self.offset += c.len_utf8();
            (self.line, self.column) = match c {
                '\n' => (self.line + 1, 0),
                _ => (self.line, self.column + 1),
            };
        }
    }
}
