//! The keys, and what to do with them.

use examples::duel::Height;
use ratatui::{
    Frame,
    crossterm::event::KeyCode,
    layout::Rect,
    style::Stylize,
    text::{Line, Span},
    widgets::{Padding, Paragraph},
};

use super::{colour_of, panel, side_name};
use crate::{app::App, keyboard::KEYS};

pub fn draw(frame: &mut Frame, area: Rect, app: &App) {
    let mut lines = Vec::new();
    if app.humans() == 0 {
        lines.push(Line::from_iter([
            key("tab"),
            " shows the other fighter's mind".into(),
        ]));
    } else {
        lines.push(Line::from_iter([
            "       walk   cut ".into(),
            at(Height::High, "▲ "),
            at(Height::Low, "▼"),
            "   parry ".into(),
            at(Height::High, "▲ "),
            at(Height::Low, "▼"),
        ]));
        let humans = (0..2).filter(|&side| app.pairing.is_human(side));
        lines.extend(humans.map(fighter_keys));
        lines.push("Cuts reach when the floor lights up.".into());
        lines.push("After a hit, cut again to lunge.".into());
        lines.push("Parry at the cut's height, then cut back.".into());
    }
    lines.resize(6, Line::default());
    lines.push(Line::from_iter([
        key("space"),
        " pause   ".into(),
        key(", ."),
        " step back, forward".into(),
    ]));
    lines.push(Line::from_iter([
        key("q"),
        " quit        ".into(),
        key("b"),
        "   rewind a second".into(),
    ]));
    let block = panel("Keys").padding(Padding::left(1));
    frame.render_widget(Paragraph::new(lines).block(block), area);
}

fn fighter_keys(side: usize) -> Line<'static> {
    let keys = &KEYS[side];
    let [left, right] = keys.walk.map(|code| match code {
        KeyCode::Left => String::from("←"),
        KeyCode::Right => String::from("→"),
        other => other.to_string(),
    });
    let pair = |[high, low]: [char; 2]| {
        [
            at(Height::High, &format!("{high} ")),
            at(Height::Low, &format!("{low:10}")),
        ]
    };
    let mut line = Line::from(format!("{:7}", side_name(side)));
    line.push_span(key(&format!("{left} {right:9}")));
    line.extend([keys.cut, keys.parry].into_iter().flat_map(pair));
    line
}

fn key(name: &str) -> Span<'static> {
    name.to_owned().bold()
}

fn at(height: Height, text: &str) -> Span<'static> {
    key(text).fg(colour_of(height))
}
