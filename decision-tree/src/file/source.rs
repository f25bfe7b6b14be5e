//! A file's bytes into text.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use super::{FileError, mistakes::Fault};
use crate::text::Plain;

const LARGEST: usize = 4 << 20;
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The text of a file, and what messages call it.
#[derive(Clone)]
pub struct Source {
    pub name: Option<String>,
    /// With no byte-order mark, which would count as a column.
    pub text: String,
    pub has_mark: bool,
}

impl Source {
    pub fn new(name: Option<String>, text: &str) -> Result<Self, FileError> {
        check_size(name.as_deref(), text.as_bytes())?;
        let unmarked = text.strip_prefix(BYTE_ORDER_MARK);
        Ok(Self {
            name,
            text: unmarked.unwrap_or(text).into(),
            has_mark: unmarked.is_some(),
        })
    }

    /// `bytes` are what [`bytes_of`] gave for `path`.
    pub fn decode(path: &Path, bytes: io::Result<Vec<u8>>) -> Result<Self, FileError> {
        let name = name_of(path);
        let bytes =
            bytes.map_err(|cause| FileError::io(&name, "the file cannot be read", cause))?;
        check_size(Some(&name), &bytes)?;
        let error = match str::from_utf8(&bytes) {
            Ok(text) => return Self::new(Some(name), text),
            Err(error) => error,
        };
        let start = error.valid_up_to();
        let fault = Fault::at(start..start + 1, "the file is not UTF-8 text")
            .help("save it again, with UTF-8 as its encoding");
        let source = Self {
            name: Some(name),
            text: String::from_utf8_lossy(&bytes).into(),
            has_mark: false,
        };
        Err(FileError::new(&source, [fault].into(), 0))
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

fn check_size(name: Option<&str>, bytes: &[u8]) -> Result<(), FileError> {
    if bytes.len() > LARGEST {
        let message = format!("the file is larger than {} MB", LARGEST >> 20);
        return Err(FileError::whole(name, Fault::new(message)));
    }
    Ok(())
}
