//! A file on disk, saved in the ways that editors save.

use std::{
    fs, iter,
    path::PathBuf,
    sync::{Arc, mpsc},
    thread::sleep,
    time::{Duration, Instant},
};

use decision_tree::file::{FileError, Reloader, TreeFile};
use tempfile::TempDir;

/// Several of the reloader's looks at the file.
const A_WHILE: Duration = Duration::from_millis(350);

struct Watched {
    path: PathBuf,
    reloader: Reloader<i64>,
    _folder: TempDir,
}

impl Watched {
    fn new() -> Self {
        Self::with(|file| Ok(file.knobs()["a"]))
    }

    fn with(load: impl FnMut(&TreeFile) -> Result<i64, FileError> + Send + 'static) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tactics.toml");
        fs::write(&path, "knobs.a = 1").unwrap();
        let (reloader, first) = Reloader::start(&path, load).unwrap();
        assert_eq!(first, 1);
        Self {
            path,
            reloader,
            _folder: folder,
        }
    }

    fn next(&mut self) -> Result<i64, String> {
        let news = eventually(|| self.reloader.poll());
        news.map_err(|error| error.mistakes()[0].to_string())
    }

    fn save(&mut self, text: &str) -> Result<i64, String> {
        fs::write(&self.path, text).unwrap();
        self.next()
    }

    fn assert_quiet(&mut self) {
        sleep(A_WHILE);
        assert!(self.reloader.poll().is_none());
    }
}

fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(20), "nothing came");
        sleep(Duration::from_millis(5));
    }
}

#[test]
fn each_version_comes_once_even_if_it_is_renamed_into_place() {
    let mut file = Watched::new();
    file.assert_quiet();
    assert_eq!(file.save("knobs.a = 2"), Ok(2));

    let draft = file.path.with_extension("tmp");
    fs::write(&draft, "knobs.a = 3").unwrap();
    fs::rename(&draft, &file.path).unwrap();
    assert_eq!(file.next(), Ok(3));
}

#[test]
fn a_game_that_asks_seldom_gets_the_latest() {
    let (tell, seen) = mpsc::channel();
    let mut file = Watched::with(move |file| {
        let value = file.knobs()["a"];
        _ = tell.send(value);
        match value {
            0.. => Ok(value),
            _ => Err(FileError::other(value)),
        }
    });
    seen.recv().unwrap();
    let mut after_saving = |values: &[i64]| {
        for &value in values {
            fs::write(&file.path, format!("knobs.a = {value}")).unwrap();
            assert_eq!(seen.recv_timeout(Duration::from_secs(20)), Ok(value));
        }
        sleep(A_WHILE);
        let news = iter::from_fn(|| file.reloader.poll());
        Vec::from_iter(news.map(|news| news.map_err(|error| error.mistakes()[0].to_string())))
    };
    assert_eq!(after_saving(&[2, -1, 3]), [Ok(3)]);
    assert_eq!(after_saving(&[4, -2, -3]), [Ok(4), Err("-3".into())]);
}

#[test]
fn a_half_written_file_is_one_error_and_then_loads() {
    let mut file = Watched::new();
    assert_eq!(file.save(""), Err("the file is empty".into()));
    assert!(file.save("knobs.a =").unwrap_err().starts_with("line 1: "));
    file.assert_quiet();
    assert_eq!(file.save("knobs.a = 50"), Ok(50));
}

#[test]
fn a_deleted_file_may_come_back_as_it_was() {
    let mut file = Watched::new();
    fs::remove_file(&file.path).unwrap();
    assert!(
        file.next()
            .unwrap_err()
            .starts_with("the file cannot be read")
    );
    assert_eq!(file.save("knobs.a = 1"), Ok(1));
}

#[test]
fn a_panic_over_a_missing_knob_does_not_end_the_watch() {
    let mut file = Watched::new();
    let expected = r#"the game cannot use the file: there is no knob named "a"; the knobs are "b""#;
    assert_eq!(file.save("knobs.b = 1"), Err(expected.into()));
    assert_eq!(file.save("knobs.a = 2"), Ok(2));
}

#[test]
fn asking_does_not_wait_for_a_load_and_dropping_ends_the_thread() {
    let gate = Arc::new(std::sync::Barrier::new(2));
    let inside = Arc::clone(&gate);
    let mut file = Watched::with(move |file| {
        let value = file.knobs()["a"];
        if value == 2 {
            inside.wait();
            inside.wait();
        }
        Ok(value)
    });
    fs::write(&file.path, "knobs.a = 2").unwrap();
    gate.wait();
    assert!(file.reloader.poll().is_none());
    gate.wait();
    assert_eq!(file.next(), Ok(2));

    drop(file);
    eventually(|| (Arc::strong_count(&gate) == 1).then_some(()));
}
