//! Runs a step with a recorder listening, or with none. Without `record` there never is one.

use std::sync::{PoisonError, RwLock};

/// While any thread records, all of them run the copy of a body that reports. So a recording waits
/// for the plain runs, which would otherwise leave the usual copy untried.
static RECORDING: RwLock<()> = RwLock::new(());

pub fn unrecorded<T>(run: &mut dyn FnMut() -> T) -> T {
    let _shared = RECORDING.read().unwrap_or_else(PoisonError::into_inner);
    run()
}

#[derive(Default)]
pub struct Watcher {
    #[cfg(feature = "record")]
    recorder: decision_tree::record::Recorder,
}

#[cfg(feature = "record")]
impl Watcher {
    pub fn frame<T>(&mut self, frame: usize, run: &mut dyn FnMut() -> T) -> T {
        let _alone = RECORDING.write().unwrap_or_else(PoisonError::into_inner);
        self.recorder.frame(frame as u32, run)
    }

    pub fn assert_saw(&self, name: &str, seed: u64) {
        let timeline = self.recorder.to_string();
        assert!(timeline.contains(name), "world {seed}: {timeline:?}");
    }
}

#[cfg(not(feature = "record"))]
impl Watcher {
    pub fn frame<T>(&mut self, _: usize, run: &mut dyn FnMut() -> T) -> T {
        run()
    }
}
