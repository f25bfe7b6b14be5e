//! The game loop: takes over the terminal, keeps time, and gives the terminal back.

use std::{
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

use examples::duel::FRAMES_PER_SECOND;
use ratatui::{
    DefaultTerminal,
    crossterm::event::{self, Event},
};
use signal_hook::consts::TERM_SIGNALS;

use crate::{app::App, screen};

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / FRAMES_PER_SECOND as u64);
const MOST_WAITING_EVENTS: usize = 256;

/// Plays until the user quits, a signal says to stop, or the terminal closes.
pub fn play(app: &mut App) -> io::Result<()> {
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

fn run(terminal: &mut DefaultTerminal, app: &mut App, signalled: &AtomicBool) -> io::Result<()> {
    let events = events();
    let mut next_frame = Instant::now();
    while !app.has_quit && !signalled.load(Ordering::Relaxed) {
        let drawn = terminal.draw(|frame| screen::draw(frame, app))?;
        // Nobody should lose a round they cannot see.
        app.paused |= !screen::fits(drawn.area);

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
