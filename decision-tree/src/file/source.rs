//! The text of a file and of those that it includes, end to end, so that one span finds any place.

use alloc::{
    collections::BTreeSet,
    format,
    string::{String, ToString},
    vec::Vec,
};
use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use super::mistakes::{Fault, Span};
use crate::text::Plain;

const LARGEST: usize = 4 << 20;
const LARGEST_IN_ALL: usize = 32 << 20;
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone, Default)]
pub struct Source {
    /// With no byte-order marks, which would count as columns.
    pub text: String,
    /// The outer file comes first.
    pub parts: Vec<Part>,
}

/// One file.
#[derive(Clone)]
pub struct Part {
    /// What messages call it.
    pub name: Option<String>,
    pub span: Span,
    pub has_mark: bool,
    /// The parts that it includes, directly or not.
    pub includes: BTreeSet<usize>,
}

impl Source {
    /// Adds a file. It has a place even if it is refused, so that the mistake can name it.
    pub fn push(&mut self, name: Option<String>, bytes: &[u8]) -> Result<(), Fault> {
        let excess = if bytes.len() > LARGEST {
            Some(format!("the file is larger than {} MB", LARGEST >> 20))
        } else if self.text.len() + bytes.len() > LARGEST_IN_ALL {
            Some(format!(
                "with this file, those included come to more than {} MB",
                LARGEST_IN_ALL >> 20
            ))
        } else {
            None
        };
        let kept = if excess.is_some() { &[] } else { bytes };
        let unmarked = kept.strip_prefix(BYTE_ORDER_MARK.as_bytes());
        let kept = unmarked.unwrap_or(kept);

        if !self.parts.is_empty() {
            // So that the end of one file is not the start of the next.
            self.text.push('\n');
        }
        let start = self.text.len();
        self.text.push_str(&String::from_utf8_lossy(kept));
        self.parts.push(Part {
            name,
            span: start..self.text.len(),
            has_mark: unmarked.is_some(),
            includes: BTreeSet::new(),
        });
        if let Some(message) = excess {
            return Err(Fault::new(message).about(self.parts.len() - 1));
        }
        str::from_utf8(kept).map(drop).map_err(|error| {
            let start = start + error.valid_up_to();
            Fault::at(start..start + 1, "the file is not UTF-8 text")
                .help("save it again, with UTF-8 as its encoding")
        })
    }

    /// The same files, with another text for the outer one.
    pub fn with_outer(&self, text: &str) -> Result<Self, Fault> {
        let mut source = Self::default();
        for (index, part) in self.parts.iter().enumerate() {
            let mark = if part.has_mark { BYTE_ORDER_MARK } else { "" };
            let text = if index == 0 {
                text
            } else {
                self.text_of(index)
            };
            source.push(part.name.clone(), [mark, text].concat().as_bytes())?;
            source.parts[index].includes = part.includes.clone();
        }
        Ok(source)
    }

    pub fn text_of(&self, part: usize) -> &str {
        &self.text[self.parts[part].span.clone()]
    }

    /// The part that holds this byte of the text.
    pub fn part_at(&self, offset: usize) -> usize {
        self.parts.partition_point(|part| part.span.start <= offset) - 1
    }

    pub fn name_of(&self, part: usize) -> Option<&str> {
        self.parts.get(part)?.name.as_deref()
    }
}

pub fn name_of(path: &Path) -> String {
    Plain(&path.to_string_lossy()).to_string()
}

/// The file's bytes, or enough of them to show that there are too many.
pub fn bytes_of(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(LARGEST as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}
