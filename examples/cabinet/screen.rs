//! The part of the terminal that a game draws in.

use ratatui::{
    Frame,
    layout::{Constraint::Length, Rect},
    widgets::{Block, BorderType, Paragraph, Wrap},
};

const WIDTH: u16 = 80;
const HEIGHT: u16 = 24;

/// The 80 by 24 cells in the middle. If there are too few, it says so on the screen.
pub fn playfield(frame: &mut Frame, game: &str) -> Option<Rect> {
    let area = frame.area();
    if fits(area) {
        return Some(area.centered(Length(WIDTH), Length(HEIGHT)));
    }
    let text = format!(
        "The {game} needs {WIDTH}x{HEIGHT}, and this terminal is {}x{}. Enlarge it, or press q to quit.",
        area.width, area.height
    );
    frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), area);
    None
}

pub(crate) fn fits(area: Rect) -> bool {
    area.width >= WIDTH && area.height >= HEIGHT
}

/// A border with a title.
pub fn panel(title: &str) -> Block<'static> {
    Block::bordered()
        .border_type(BorderType::Rounded)
        .title(format!(" {title} "))
}
