//! Follows `include` from file to file, and gathers their texts.

use alloc::{collections::BTreeMap, format, string::String, vec::Vec};
use core::slice;
use std::{
    io,
    path::{self, Component, Path, PathBuf},
};

use super::{
    error::FileError,
    mistakes::{Fault, Span},
    read::{self, Item},
    source::{Source, name_of},
};
use crate::text::Quoted;

const MOST_FILES: usize = 256;

/// Gives the bytes of the file at a path.
pub type Fetch<'a> = &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>;

/// The file at `path`, with all that it includes.
pub fn gather(path: &Path, fetch: Fetch<'_>) -> Result<Source, FileError> {
    let bytes = fetch(path)
        .map_err(|cause| FileError::io(&name_of(path), "the file cannot be read", cause))?;
    let mut gatherer = Gatherer {
        source: Source::default(),
        fetch,
        known: BTreeMap::new(),
        open: Vec::new(),
    };
    match gatherer.visit(path, &bytes) {
        Ok(_) => Ok(gatherer.source),
        Err(fault) => Err(FileError::one(&gatherer.source, fault)),
    }
}

/// A text with no path, and so with nowhere to include from.
pub fn alone(text: &str) -> Result<Source, FileError> {
    let mut source = Source::default();
    let pushed = source.push(None, text.as_bytes());
    let fault = match pushed.and_then(|()| included_by(&source, 0)) {
        Ok(paths) if paths.is_empty() => return Ok(source),
        Ok(paths) => Fault::at(
            paths[0].1.clone(),
            "a text that is parsed has no folder to include from",
        )
        .help("use `TreeFile::read`, or `TreeFile::read_with` to supply each file's text yourself"),
        Err(fault) => fault,
    };
    Err(FileError::one(&source, fault))
}

struct Gatherer<'a> {
    source: Source,
    fetch: Fetch<'a>,
    /// The part of each file, by its whole path.
    known: BTreeMap<PathBuf, usize>,
    /// The parts whose includes are being followed, from the outer one.
    open: Vec<usize>,
}

impl Gatherer<'_> {
    fn visit(&mut self, path: &Path, bytes: &[u8]) -> Result<usize, Fault> {
        let part = self.source.parts.len();
        self.source.push(Some(name_of(path)), bytes)?;
        self.known.insert(identity(path), part);
        self.open.push(part);
        for (relative, span) in included_by(&self.source, part)? {
            let inner = self.follow(&tidy(&path.with_file_name(relative)), span)?;
            let below = self.source.parts[inner].includes.clone();
            self.source.parts[part]
                .includes
                .extend(below.into_iter().chain([inner]));
        }
        self.open.pop();
        Ok(part)
    }

    fn follow(&mut self, path: &Path, span: Span) -> Result<usize, Fault> {
        if let Some(&part) = self.known.get(&identity(path)) {
            let Some(depth) = self.open.iter().position(|&open| open == part) else {
                return Ok(part);
            };
            let round = self.open[depth..].iter().chain([&part]);
            let names = Vec::from_iter(round.filter_map(|&part| self.source.name_of(part)));
            let message = format!("these files include each other: {}", names.join(" -> "));
            return Err(Fault::at(span, message));
        }
        if self.source.parts.len() == MOST_FILES {
            return Err(Fault::at(
                span,
                format!("this makes more than {MOST_FILES} files"),
            ));
        }
        let bytes = (self.fetch)(path).map_err(|cause| {
            Fault::at(
                span,
                format!("{} cannot be read: {cause}", Quoted(&name_of(path))),
            )
            .help("the path starts from the folder of the file that includes it")
        })?;
        self.visit(path, &bytes)
    }
}

/// The paths in a part's `include`, each with where it is written.
fn included_by(source: &Source, part: usize) -> Result<Vec<(String, Span)>, Fault> {
    let text = source.text_of(part);
    // Spares most files a second parse. A key may be written with escapes.
    if !text.contains("include") && !text.contains('\\') {
        return Ok(Vec::new());
    }
    let document = read::document(source, part)?;
    let Some(value) = document.get("include") else {
        return Ok(Vec::new());
    };
    let listed = value.get_ref().as_array();
    let items = listed.map_or(slice::from_ref(value), |list| list);
    items.iter().map(relative_path).collect()
}

fn relative_path(item: &Item<'_>) -> Result<(String, Span), Fault> {
    // With either slash, a file means the same on every system.
    let path = item.get_ref().as_str().map(|path| path.replace('\\', "/"));
    let message = match path {
        None => "`include` takes paths in quotes",
        Some(path) if path.starts_with('/') || path.contains(':') => {
            "only a relative path can be included, so that the files work on another machine"
        }
        Some(path) if !path.to_ascii_lowercase().ends_with(".toml") => {
            "only a file whose name ends in `.toml` can be included"
        }
        Some(path) => return Ok((path, item.span())),
    };
    Err(Fault::at(item.span(), message).help(r#"write it as in `include = ["../common.toml"]`"#))
}

/// What two spellings of one file's path have in common.
fn identity(path: &Path) -> PathBuf {
    tidy(&path::absolute(path).unwrap_or_else(|_| path.into()))
}

/// With each `.` gone, and each `..` that follows a folder's name. No file system is asked.
fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if tidied.file_name().is_some() => _ = tidied.pop(),
            _ => tidied.push(component),
        }
    }
    tidied
}
