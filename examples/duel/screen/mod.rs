//! The screen: the fight and the keys on the left, and a player's mind on the right.

mod arena;
mod help;
mod mind;
mod sprites;

use examples::duel::Height;
use ratatui::{
    Frame,
    layout::{Constraint::Length, Layout, Rect},
    style::Color,
    widgets::{Block, BorderType, Paragraph, Wrap},
};

use crate::app::App;

const WIDTH: u16 = 80;
const HEIGHT: u16 = 24;

pub fn draw(frame: &mut Frame, app: &App) {
    let area = frame.area();
    if !fits(area) {
        let text = format!(
            "The duel needs {WIDTH}x{HEIGHT}, and this terminal is {}x{}. Enlarge it, or press q to quit.",
            area.width, area.height
        );
        frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), area);
        return;
    }
    let area = area.centered(Length(WIDTH), Length(HEIGHT));
    let [left, right] = Layout::horizontal([Length(47), Length(33)]).areas(area);
    let [top, bottom] = Layout::vertical([Length(14), Length(10)]).areas(left);
    arena::draw(frame, top, app);
    help::draw(frame, bottom, app);
    mind::draw(frame, right, app);
}

/// Whether there is room to play.
pub fn fits(area: Rect) -> bool {
    area.width >= WIDTH && area.height >= HEIGHT
}

fn panel(title: &str) -> Block<'static> {
    Block::bordered()
        .border_type(BorderType::Rounded)
        .title(format!(" {title} "))
}

/// A cut, its warning and the key that parries it share a colour.
fn colour_of(height: Height) -> Color {
    match height {
        Height::High => Color::Yellow,
        Height::Low => Color::Cyan,
    }
}

pub fn side_name(side: usize) -> &'static str {
    ["left", "right"][side]
}
