//! Loads a file again whenever it is saved.

use alloc::{collections::BTreeMap, format, string::String, vec::Vec};
use core::{fmt, panic::AssertUnwindSafe, time::Duration};
use std::{
    env, io, panic,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{self, RecvTimeoutError, Sender},
    },
    thread,
};

use super::{
    error::FileError,
    include,
    mistakes::Fault,
    source::{bytes_of, name_of},
    tree_file::TreeFile,
};

/// The time between looks at the file, and so how long it must be still before it counts as saved.
const PAUSE: Duration = Duration::from_millis(100);

/// Watches a file and those that it includes, and hands the game what it makes of each new version.
///
/// Needs the `toml` feature.
///
/// A thread reads each file by its path ten times a second, so it does not matter how an editor
/// saves. A version is loaded, on that thread, once two looks agree on it. The thread ends when
/// this is dropped.
///
/// ```no_run
/// use decision_tree::file::{Reloader, Vocabulary};
///
/// let words = Vocabulary::<u32>::new().fact("gap", |gap| *gap).action("Wait", |_| ());
/// let (mut reloader, (mut tree, mut knobs)) = Reloader::start("tactics.toml", move |file| {
///     let knobs = file.preset("easy")?;
///     Ok((file.build(&words, &knobs)?, knobs))
/// })?;
///
/// loop {
///     match reloader.poll() {
///         Some(Ok(new)) => (tree, knobs) = new,
///         Some(Err(error)) => eprintln!("{error}"), // The old tree stays.
///         None => {}
///     }
///     tree.run(&mut 40);
/// }
/// # Ok::<(), decision_tree::file::FileError>(())
/// ```
pub struct Reloader<T> {
    news: Arc<Mutex<News<T>>>,
    /// Dropping it wakes the thread, which then ends.
    _alive: Sender<()>,
}

/// What the game has not been given yet.
struct News<T> {
    /// The latest version that loaded.
    loaded: Option<T>,
    /// Why the latest version of all did not.
    error: Option<FileError>,
}

impl<T> News<T> {
    /// Gives back the version that this outdates, to be dropped outside the lock.
    fn tell(&mut self, outcome: Result<T, FileError>) -> Option<T> {
        self.error = outcome.as_ref().err().cloned();
        self.loaded.replace(outcome.ok()?)
    }
}

impl<T: Send + 'static> Reloader<T> {
    /// Loads the file now, and starts to watch it. `load` makes of each version whatever the game
    /// needs, such as a tree and knobs, and may refuse it with [`FileError::other`].
    ///
    /// # Errors
    ///
    /// If the file does not load now, or no thread can be started.
    pub fn start(
        path: impl Into<PathBuf>,
        mut load: impl FnMut(&TreeFile) -> Result<T, FileError> + Send + 'static,
    ) -> Result<(Self, T), FileError> {
        let path = path.into();
        let name = name_of(&path);
        let mut files = Files {
            // Messages keep the path as it was given, and the game may change its working directory.
            folder: env::current_dir().unwrap_or_default(),
            path,
            settled: Versions::new(),
        };
        let first = files.load(Versions::new(), &mut load)?;

        let news = Arc::new(Mutex::new(News {
            loaded: None,
            error: None,
        }));
        let shared = Arc::clone(&news);
        let (alive, dropped) = mpsc::channel();
        let watch = move || {
            let mut last = files.settled.clone();
            while dropped.recv_timeout(PAUSE) == Err(RecvTimeoutError::Timeout) {
                let now = files.look();
                if now != last {
                    last = now;
                } else if now != files.settled {
                    let outcome = files.load(now, &mut load);
                    let outdated = shared
                        .lock()
                        .unwrap_or_else(PoisonError::into_inner)
                        .tell(outcome);
                    drop(outdated);
                }
            }
        };
        let thread = thread::Builder::new().name("decision-tree reloader".into());
        thread
            .spawn(watch)
            .map_err(|cause| FileError::io(&name, "the file cannot be watched", cause))?;
        let reloader = Self {
            news,
            _alive: alive,
        };
        Ok((reloader, first))
    }
}

impl<T> Reloader<T> {
    /// The latest version of the file that loaded, if it is new; or else the error of the latest
    /// save, once. It never waits, so call it on every frame. A game that asks less often skips
    /// the versions between.
    pub fn poll(&mut self) -> Option<Result<T, FileError>> {
        let mut news = self.news.try_lock().ok()?;
        let loaded = news.loaded.take().map(Ok);
        loaded.or_else(|| news.error.take().map(Err))
    }
}

impl<T> fmt::Debug for Reloader<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reloader").finish_non_exhaustive()
    }
}

/// The bytes of each file, or why it cannot be read. Times of change would miss two saves in one tick.
type Versions = BTreeMap<PathBuf, Result<Vec<u8>, io::ErrorKind>>;

struct Files {
    folder: PathBuf,
    /// Of the outer one.
    path: PathBuf,
    /// Those that the latest attempt to load asked for.
    settled: Versions,
}

impl Files {
    fn look(&self) -> Versions {
        let read = |path: &PathBuf| bytes_of(&self.folder.join(path)).map_err(|error| error.kind());
        self.settled
            .keys()
            .map(|path| (path.clone(), read(path)))
            .collect()
    }

    /// Loads the files as they were `seen`, and any others that those include as they are now.
    fn load<T>(
        &mut self,
        mut seen: Versions,
        load: &mut impl FnMut(&TreeFile) -> Result<T, FileError>,
    ) -> Result<T, FileError> {
        self.settled.clear();
        let source = include::gather(&self.path, &mut |path| {
            let bytes = match seen.remove(path) {
                Some(Ok(bytes)) => Ok(bytes),
                _ => bytes_of(&self.folder.join(path)),
            };
            self.settled.insert(
                path.into(),
                bytes.as_ref().cloned().map_err(io::Error::kind),
            );
            bytes
        })?;
        // Valid TOML, but also what an editor leaves between emptying a file and writing it.
        if let Some(part) =
            (0..source.parts.len()).find(|&part| source.text_of(part).trim().is_empty())
        {
            return Err(FileError::one(
                &source,
                Fault::new("the file is empty").about(part),
            ));
        }
        attempt(&self.path, &TreeFile::new(source)?, load)
    }
}

fn attempt<T>(
    path: &Path,
    file: &TreeFile,
    load: &mut impl FnMut(&TreeFile) -> Result<T, FileError>,
) -> Result<T, FileError> {
    // `knobs["parry"]` panics once that knob is deleted, which must not end the watch.
    panic::catch_unwind(AssertUnwindSafe(|| load(file))).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| panic.downcast_ref::<&str>().copied());
        let message = format!(
            "the game cannot use the file: {}",
            text.unwrap_or("it panicked")
        );
        Err(FileError::whole(Some(&name_of(path)), Fault::new(message)))
    })
}
