//! The game loop: takes over the terminal, keeps time, and gives the terminal back.

use std::{
    hash::{BuildHasher, RandomState},
    io::{self, IsTerminal},
    iter, mem,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver},
    },
    thread,
    time::{Duration, Instant},
};

use ratatui::{
    DefaultTerminal, Frame,
    crossterm::event::{self, Event, KeyEvent},
};
use signal_hook::consts::TERM_SIGNALS;

use crate::screen;

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
const MOST_WAITING_EVENTS: usize = 256;

/// A game that runs at 60 frames a second.
pub trait Program {
    /// Draws the whole screen.
    fn draw(&self, frame: &mut Frame);
    /// Takes a key that went down, or that repeated.
    fn press(&mut self, key: KeyEvent);
    /// Lets a sixtieth of a second pass.
    fn tick(&mut self);
    /// Stops play until the user resumes it.
    fn pause(&mut self);
    /// Whether the user has asked to leave.
    fn has_quit(&self) -> bool;
}

/// Whether there is a terminal to play in.
pub fn has_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// A random seed that is short enough to be copied from the screen.
pub fn short_seed() -> u64 {
    RandomState::new().hash_one(()) % 10_000
}

/// Plays until the user quits, a signal says to stop, or the terminal closes.
pub fn play(app: &mut impl Program) -> io::Result<()> {
    let signalled = Arc::new(AtomicBool::new(false));
    for &signal in TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&signalled))?;
    }
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&signalled))?;

    // `try_init` also sets a panic hook that restores the terminal.
    let mut terminal = ratatui::try_init().inspect_err(|_| _ = ratatui::try_restore())?;
    let result = run(&mut terminal, app, &signalled).and(ratatui::try_restore());
    if io::stdout().is_terminal() {
        return result;
    }
    // It has closed. Its `Drop` would fail to show the cursor, and panic in saying so.
    mem::forget(terminal);
    Ok(())
}

/// Reads on a thread of its own, since crossterm can ignore its timeout: it waits for the rest of
/// half an escape sequence, and reads a closed terminal for ever.
fn events() -> Receiver<io::Result<Event>> {
    let (sender, receiver) = mpsc::sync_channel(MOST_WAITING_EVENTS);
    thread::spawn(move || iter::repeat_with(event::read).try_for_each(|event| sender.send(event)));
    receiver
}

fn run(
    terminal: &mut DefaultTerminal,
    app: &mut impl Program,
    signalled: &AtomicBool,
) -> io::Result<()> {
    let events = events();
    let mut next_frame = Instant::now();
    while !app.has_quit() && !signalled.load(Ordering::Relaxed) {
        let drawn = terminal.draw(|frame| app.draw(frame))?;
        // Nobody should lose a round they cannot see.
        if !screen::fits(drawn.area) {
            app.pause();
        }

        // A slow terminal slows the game down: catching up would skip frames a player must see.
        next_frame = (next_frame + FRAME).max(Instant::now());
        let time_left = || next_frame.saturating_duration_since(Instant::now());
        while let Ok(event) = events.recv_timeout(time_left()) {
            if let Event::Key(key) = event?
                && key.is_press()
            {
                app.press(key);
            }
        }
        app.tick();
    }
    Ok(())
}
