//! The game loop: takes over the terminal, keeps time, and gives the terminal back.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use examples::duel::FRAMES_PER_SECOND;
use ratatui::{
    DefaultTerminal,
    crossterm::event::{self, Event},
};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::{app::App, screen};

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / FRAMES_PER_SECOND as u64);

/// Plays until the user quits.
pub fn play(app: App) -> io::Result<()> {
    let signalled = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&signalled))?;
    }
    // `try_init` also sets a panic hook that restores the terminal.
    let result = ratatui::try_init().and_then(|terminal| run(terminal, app, &signalled));
    result.and(ratatui::try_restore())
}

fn run(mut terminal: DefaultTerminal, mut app: App, signalled: &AtomicBool) -> io::Result<()> {
    let mut next_frame = Instant::now();
    while !app.has_quit && !signalled.load(Ordering::Relaxed) {
        let drawn = terminal.draw(|frame| screen::draw(frame, &app))?;
        // Nobody should lose a round they cannot see.
        app.paused |= !screen::fits(drawn.area);

        // A slow terminal slows the game down: catching up would skip frames a player must see.
        next_frame = (next_frame + FRAME).max(Instant::now());
        while event::poll(next_frame.saturating_duration_since(Instant::now()))? {
            if let Event::Key(key) = event::read()?
                && key.is_press()
            {
                app.press(key);
            }
        }
        app.tick();
    }
    Ok(())
}
