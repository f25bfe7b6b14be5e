//! The keys, and what to do with them.

use cabinet::panel;
use examples::fighter::Who;
use ratatui::{
    Frame,
    layout::Rect,
    style::Stylize,
    text::Line,
    widgets::{Padding, Paragraph},
};

use crate::keyboard::SPECIAL_KEYS;

pub fn draw(frame: &mut Frame, area: Rect, who: Who) {
    let row = |stick: &'static str, key: char, attack: String| {
        Line::from_iter([format!("{stick:7}{key} ").bold(), attack.into()])
    };
    let mut lines = vec![
        row("  w", 'j', "punch, 6P overhead, 2P upper".into()),
        row("a s d", 'k', "kick, 2K low, 3K sweep".into()),
        row("z x c", 'l', "throw, or tech one".into()),
    ];
    let specials = SPECIAL_KEYS.into_iter().zip(who.specials());
    lines.extend(
        specials
            .zip(["or the", "digits", ""])
            .map(|((key, special), words)| {
                row(
                    words,
                    key,
                    format!("{:11}{}", format!("{special:?}"), special.data().input),
                )
            }),
    );
    lines.push("Back blocks. z s c stay down until x.".into());
    let block = panel("Keys").padding(Padding::left(1));
    frame.render_widget(Paragraph::new(lines).block(block), area);
}
