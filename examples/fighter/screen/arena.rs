//! The fight: health, clock, fighters and fireballs.

use cabinet::panel;
use decision_tree::spar::Game;
use examples::fighter::{Action, Fight, Fighter, HEALTH, ROUND_FRAMES, STAGE};
use ratatui::{
    Frame,
    buffer::Buffer,
    layout::{Constraint::Length, Layout, Rect},
    style::{Style, Stylize},
    text::{Line, Span},
};

use super::{COLOURS, sprites};
use crate::app::App;

const UNITS_PER_COLUMN: i32 = 8;
const UNITS_PER_ROW: i32 = 24;
const LEFT_MARGIN: i32 = 15;
const HEALTH_COLUMNS: i32 = 36;

pub fn draw(frame: &mut Frame, area: Rect, app: &App) {
    let fight = &app.round.fight;
    let title = |side: usize| Line::from(format!(" {} ", app.name(side))).fg(COLOURS[side]);
    let block = panel(&format!("{} - {}", app.wins()[0], app.wins()[1]))
        .title_alignment(ratatui::layout::Alignment::Center)
        .title(title(0).left_aligned())
        .title(title(1).right_aligned())
        .title_bottom(Line::from(" space pause  , . step  b rewind  q quit ").left_aligned())
        .title_bottom(Line::from(format!(" seed {} ", app.seed)).right_aligned());
    let [health, stage, floor] = Layout::vertical([1, 11, 1].map(Length)).areas(block.inner(area));
    frame.render_widget(block, area);

    let seconds = (ROUND_FRAMES - fight.frame + 59) / 60;
    frame.render_widget(Line::from(seconds.to_string()).centered(), health);
    frame.render_widget("▀".repeat(floor.width.into()).dark_gray(), floor);
    for wall in [column(0) - 1, column(STAGE) + 1] {
        for row in 0..stage.height.into() {
            put(
                frame.buffer_mut(),
                stage,
                [wall, row],
                "▒".chars(),
                Style::new().dark_gray(),
            );
        }
    }
    for (side, fighter) in fight.fighters.iter().enumerate() {
        frame.render_widget(health_bar(side, fighter), health);
        let (buffer, style) = (frame.buffer_mut(), Style::new().fg(COLOURS[side]));
        draw_fighter(buffer, stage, fighter, style);
        for (row, note) in (0..stage.height.into()).rev().zip(notes(fight, side)) {
            let start = [0, i32::from(stage.width) - note.len() as i32][side];
            put(buffer, stage, [start, row], note.chars(), style);
        }
        if let Some(shot) = fight.shots[side] {
            let x = (shot.area[0] + shot.area[1]) / 2;
            let ball = if shot.speed > 0 { "~=(@)" } else { "(@)=~" };
            put(
                buffer,
                stage,
                [column(x) - 2, 2],
                ball.chars(),
                style.bold(),
            );
        }
    }
    if !fight.is_over() {
        let seen = column(fight.sight(1).foe.x);
        let style = Style::new().fg(COLOURS[1]);
        put(frame.buffer_mut(), floor, [seen, 0], "^".chars(), style);
    }
    let banner = Rect {
        y: stage.y + 1,
        height: 1,
        ..stage
    };
    frame.render_widget(Line::from(announcement(app)).centered(), banner);
}

/// What changes the damage that a side does.
fn notes(fight: &Fight, side: usize) -> Vec<String> {
    let (me, foe) = (&fight.fighters[side], &fight.fighters[1 - side]);
    let mut notes = vec![format!(" momentum {:<2} ", me.momentum)];
    if matches!(foe.action, Action::Hit | Action::Down) && foe.staleness > 1 {
        notes.push(format!(" stale 1/{:<3} ", foe.staleness));
    }
    notes
}

fn health_bar(side: usize, fighter: &Fighter) -> Line<'static> {
    let full = (fighter.health * HEALTH_COLUMNS + HEALTH - 1) / HEALTH;
    let bar = "█".repeat(full as usize);
    let bar = match fighter.health > HEALTH / 4 {
        true => bar.green(),
        false => bar.red(),
    };
    let lost = "░".repeat((HEALTH_COLUMNS - full) as usize).dark_gray();
    match side {
        0 => Line::from_iter([lost, bar]),
        _ => Line::from_iter([bar, lost]).right_aligned(),
    }
}

fn column(x: i32) -> i32 {
    x / UNITS_PER_COLUMN + LEFT_MARGIN
}

/// Writes from a column and a row, which counts up from the bottom. Spaces are see-through.
fn put(
    buffer: &mut Buffer,
    area: Rect,
    [column, row]: [i32; 2],
    text: impl Iterator<Item = char>,
    style: Style,
) {
    for (column, symbol) in (column..).zip(text) {
        let is_inside =
            (0..area.width.into()).contains(&column) && (0..area.height.into()).contains(&row);
        if is_inside && symbol != ' ' {
            let cell = &mut buffer[(area.x + column as u16, area.bottom() - 1 - row as u16)];
            cell.set_char(symbol).set_style(Style::reset().patch(style));
        }
    }
}

fn draw_fighter(buffer: &mut Buffer, area: Rect, fighter: &Fighter, style: Style) {
    let style = match fighter.action {
        Action::Hit | Action::Held => style.red(),
        _ => style,
    };
    let (middle, feet) = (column(fighter.x), fighter.y / UNITS_PER_ROW);
    for (row, text) in (feet..).zip(sprites::of(fighter).into_iter().rev()) {
        if fighter.facing > 0 {
            let start = middle - sprites::BODY_COLUMN;
            put(buffer, area, [start, row], text.chars(), style);
        } else {
            let start = middle + sprites::BODY_COLUMN + 1 - text.len() as i32;
            let text = text.chars().rev().map(sprites::mirror);
            put(buffer, area, [start, row], text, style);
        }
    }
    if matches!(fighter.action, Action::Hit | Action::Down) && fighter.combo > 1 {
        let times = format!("x{}", fighter.combo);
        put(
            buffer,
            area,
            [middle, feet + 6],
            times.chars(),
            style.bold(),
        );
    }
    if let Some((attack, _)) = fighter.attack() {
        // It extends backwards, clear of the other's.
        let name = format!("{attack:?}");
        let start = middle + 1
            - if fighter.facing > 0 {
                name.len() as i32 - 1
            } else {
                2
            };
        let start = start.clamp(column(0) - 1, column(STAGE) + 2 - name.len() as i32);
        put(buffer, area, [start, feet + 5], name.chars(), style);
    }
}

fn announcement(app: &App) -> Span<'static> {
    let fight = &app.round.fight;
    match app.winner() {
        Some(side) => {
            format!(" {} won. Press Enter for the next round ", app.name(side)).reversed()
        }
        None if fight.is_over() => " A draw. Press Enter for the next round ".reversed(),
        None if app.paused && fight.frame == 0 => " Press space to begin ".reversed(),
        None if app.paused => format!(" Paused on frame {} ", fight.frame).reversed(),
        None => Span::default(),
    }
}
