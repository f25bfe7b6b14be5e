//! `--record`: a match as a page for the browser.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use decision_tree::{record::Recorder, roll};
use examples::duel::{Input, Pairing};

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

    /// Records the first match of the series that has this seed.
    pub fn play_first_match(&mut self, pairing: &Pairing, series_seed: u64) {
        let (mut game, mut hands) = pairing.start(roll([series_seed, 0], u32::MAX).into());
        let tactics = pairing.tactics.each_ref().map(Option::as_ref);
        while !game.bout.is_over() {
            let pressed = hands.press(&game.bout, [Input::Wait; 2]);
            self.frame(game.bout.frame, || game.advance_with(pressed, tactics));
        }
    }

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
