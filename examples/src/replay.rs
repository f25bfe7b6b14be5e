//! `--record`: a match as a page for the browser.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use decision_tree::record::Recorder;

use crate::note;

/// A recording, and the file that it will be written to.
pub struct Replay {
    recorder: Recorder,
    path: PathBuf,
    /// A rematch counts its frames from 0 again, which the recorder would take for a rollback.
    frames_of_earlier_matches: u32,
}

impl Replay {
    /// Tries the file now, so that nobody learns after a match that it cannot be kept.
    pub fn new(path: &Path) -> io::Result<Self> {
        let opened = File::options().create(true).append(true).open(path);
        opened.map_err(|error| cannot_write(path, &error))?;
        Ok(Self {
            recorder: Recorder::new(),
            path: path.into(),
            frames_of_earlier_matches: 0,
        })
    }

    /// Records `advance` as this frame of the current match. After a rewind it is an earlier one.
    pub fn frame(&mut self, frame: u32, advance: impl FnOnce()) {
        self.recorder
            .frame(self.frames_of_earlier_matches + frame, advance);
    }

    /// Puts the next match after the frames that there are.
    pub fn rematch(&mut self) {
        self.frames_of_earlier_matches =
            self.recorder.frames().map_or(0, |frames| frames.end() + 1);
    }

    /// Writes the page, and says where it is.
    pub fn write(&self) -> io::Result<()> {
        let path = &self.path;
        fs::write(path, self.recorder.to_html()).map_err(|error| cannot_write(path, &error))?;
        note(&format!(
            "The recording is in {path:?}. Open it in a browser."
        ));
        Ok(())
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> io::Error {
    io::Error::other(format!(
        "the recording cannot be written to {path:?}: {error}"
    ))
}
