//! The fight: health, clock, fighters, and words for what they are doing.

use examples::duel::{
    Action, Bout, FRAMES_PER_SECOND, FULL_HEALTH, Fighter, Height, Phase, REACH, ROUNDS_TO_WIN,
    STAGE, Stage,
};
use ratatui::{
    Frame,
    buffer::Buffer,
    layout::{Constraint::Length, Layout, Rect},
    style::{Style, Stylize},
    text::{Line, Span},
};

use super::{colour_of, panel, side_name, sprites};
use crate::app::App;

const UNITS_PER_COLUMN: i32 = 10;
const HEALTH_COLUMNS: usize = 20;

pub fn draw(frame: &mut Frame, area: Rect, app: &App) {
    let bout = &app.game.bout;
    let block = panel(&format!("Round {}", bout.round))
        .title(Line::from(format!(" frame {} ", bout.frame)).right_aligned())
        .title_bottom(Line::from(format!(" seed {} ", app.game.seed)).right_aligned());
    let rows = Layout::vertical([1, 1, 1, 1, 1, 5, 1, 1].map(Length));
    let [names, health, _, banner, captions, stage, floor, advice] = rows.areas(block.inner(area));
    frame.render_widget(block, area);

    for (side, fighter) in bout.fighters.iter().enumerate() {
        let wins = usize::from(bout.wins[side]);
        let marks = "●".repeat(wins) + &"○".repeat(usize::from(ROUNDS_TO_WIN) - wins);
        let name = app.pairing.name(side);
        frame.render_widget(
            from_edge(side, [name.bold(), " ".into(), marks.into()]),
            names,
        );
        frame.render_widget(from_edge(side, health_bar(fighter)), health);
        draw_fighter(frame.buffer_mut(), stage, side, fighter);
        draw_caption(frame, captions, side, fighter);
    }
    if bout.phase == Phase::Fight {
        let seconds = bout.frames_left.div_ceil(FRAMES_PER_SECOND);
        frame.render_widget(Line::from(seconds.to_string()).centered(), health);
    }
    frame.render_widget(Line::from(announcement(bout)).bold().centered(), banner);
    draw_floor(frame, floor, bout);
    frame.render_widget(Line::from(prompt(app)).centered(), advice);
}

/// Lays `spans` out from the edge on `side` towards the middle.
fn from_edge<const N: usize>(side: usize, mut spans: [Span<'static>; N]) -> Line<'static> {
    if side == 0 {
        return Line::from_iter(spans);
    }
    spans.reverse();
    Line::from_iter(spans).right_aligned()
}

fn health_bar(fighter: &Fighter) -> [Span<'static>; 2] {
    let full = (usize::from(fighter.health) * HEALTH_COLUMNS).div_ceil(FULL_HEALTH.into());
    let bar = "█".repeat(full);
    let bar = if fighter.health > FULL_HEALTH / 4 {
        bar.green()
    } else {
        bar.red()
    };
    [bar, "░".repeat(HEALTH_COLUMNS - full).dim()]
}

/// The screen column that is `ahead` columns in front of the fighter.
fn column(area: Rect, side: usize, fighter: &Fighter, ahead: i32) -> u16 {
    let margin = (i32::from(area.width) - STAGE / UNITS_PER_COLUMN) / 2;
    let from_wall = margin + (fighter.ground + UNITS_PER_COLUMN / 2) / UNITS_PER_COLUMN + ahead;
    let from_wall = from_wall.clamp(0, i32::from(area.width) - 1) as u16;
    [area.left() + from_wall, area.right() - 1 - from_wall][side]
}

fn draw_fighter(buffer: &mut Buffer, area: Rect, side: usize, fighter: &Fighter) {
    for (y, row) in (area.top()..).zip(sprites::of(fighter)) {
        for (ahead, symbol) in (-sprites::BODY_COLUMN..).zip(row.chars()) {
            let cell = &mut buffer[(column(area, side, fighter, ahead), y)];
            // A blade passes behind a body, whichever is drawn first.
            if symbol != ' ' && (symbol != '=' || cell.symbol() == " ") {
                let symbol = if side == 0 {
                    symbol
                } else {
                    sprites::mirror(symbol)
                };
                cell.set_char(symbol)
                    .set_style(Style::reset().patch(style_of(fighter)));
            }
        }
    }
}

fn style_of(fighter: &Fighter) -> Style {
    let style = Style::new();
    match fighter.action {
        _ if fighter.is_stunned() => style.red(),
        Action::Cut if fighter.stage() != Some(Stage::Recovery) => {
            style.fg(colour_of(fighter.height)).bold()
        }
        _ if fighter.is_guarding() => style.fg(colour_of(fighter.height)),
        _ => style,
    }
}

/// A word over the fighter's head. It extends backwards, clear of the other's.
fn draw_caption(frame: &mut Frame, area: Rect, side: usize, fighter: &Fighter) {
    let text = match (fighter.action, fighter.stage(), fighter.height) {
        (Action::Cut, Some(Stage::Startup), Height::High) => "▲ HIGH",
        (Action::Cut, Some(Stage::Startup), Height::Low) => "▼ LOW",
        (Action::Cut | Action::Lunge, Some(Stage::Recovery), _) if !fighter.connected => "missed",
        (Action::Lunge, ..) => "lunge",
        (Action::Hit | Action::Reel, ..) => "hit!",
        (Action::Stagger, ..) => "dazed",
        _ if fighter.is_guarding() => "parry",
        _ => return,
    };
    let caption = Span::styled(text, style_of(fighter));
    let x = column(area, side, fighter, [3 - caption.width() as i32, 2][side]);
    frame.render_widget(caption, Rect { x, ..area }.intersection(area));
}

/// The floor between the fighters is heavy while a cut would reach.
fn draw_floor(frame: &mut Frame, area: Rect, bout: &Bout) {
    frame.render_widget("─".repeat(area.width.into()).dim(), area);
    let [left, right] = &bout.fighters;
    if left.gap(right) <= REACH {
        for x in column(area, 0, left, 0)..=column(area, 1, right, 0) {
            frame.buffer_mut()[(x, area.y)]
                .set_char('━')
                .set_style(Style::reset().green());
        }
    }
}

fn announcement(bout: &Bout) -> String {
    let verdict = |winner: Option<usize>, what| match winner {
        Some(side) => format!("The {} fighter wins the {what}", side_name(side)),
        None => format!("The {what} is drawn"),
    };
    match bout.phase {
        Phase::Ready => String::from("En garde"),
        Phase::Fight if bout.fighters.iter().all(|f| f.health == FULL_HEALTH) => {
            String::from("Fight!")
        }
        Phase::Fight => String::new(),
        Phase::RoundOver => verdict(bout.round_leader(), "round"),
        Phase::MatchOver => verdict(bout.match_leader(), "match"),
    }
}

fn prompt(app: &App) -> Span<'static> {
    match app.game.bout {
        Bout {
            phase: Phase::MatchOver,
            ..
        } => " Press Enter for a rematch ".reversed(),
        Bout { frame: 0, .. } if app.paused => " Press space to begin ".reversed(),
        _ if app.paused => " Paused: space resumes ".reversed(),
        _ => Span::default(),
    }
}
