//! The screen: the fight above, and below it the keys and the CPU's mind.

mod arena;
mod help;
mod mind;
#[rustfmt::skip]
mod poses;
mod sprites;

use ratatui::{
    Frame,
    layout::{Constraint::Length, Layout},
    style::Color,
};

use crate::app::App;

/// Of each side.
const COLOURS: [Color; 2] = [Color::Cyan, Color::Yellow];

pub fn draw(frame: &mut Frame, app: &App) {
    let Some(area) = cabinet::playfield(frame, "fighter") else {
        return;
    };
    let [top, bottom] = Layout::vertical([Length(15), Length(9)]).areas(area);
    let [left, right] = Layout::horizontal([Length(40), Length(40)]).areas(bottom);
    arena::draw(frame, top, app);
    if let Some(trouble) = app.trouble() {
        return mind::draw_trouble(frame, bottom, &trouble);
    }
    match app.seats[0] {
        Some(_) => mind::draw(frame, left, app, 0),
        None => help::draw(frame, left, app.round.fight.fighters[0].who),
    }
    mind::draw(frame, right, app, 1);
}
