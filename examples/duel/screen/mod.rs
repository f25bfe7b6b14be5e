//! The screen: the fight and the keys on the left, and a player's mind on the right.

mod arena;
mod help;
mod mind;
mod sprites;

use cabinet::panel;
use examples::duel::Height;
use ratatui::{
    Frame,
    layout::{Constraint::Length, Layout},
    style::Color,
};

use crate::app::App;

pub fn draw(frame: &mut Frame, app: &App) {
    let Some(area) = cabinet::playfield(frame, "duel") else {
        return;
    };
    let [left, right] = Layout::horizontal([Length(47), Length(33)]).areas(area);
    let [top, bottom] = Layout::vertical([Length(14), Length(10)]).areas(left);
    arena::draw(frame, top, app);
    help::draw(frame, bottom, app);
    mind::draw(frame, right, app);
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
