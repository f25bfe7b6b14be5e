//! What a CPU saw, and what it chose.

use cabinet::panel;
use decision_tree::spar::Game;
use examples::fighter::{Cpu, NEVER, Round, Sight};
use ratatui::{
    Frame,
    layout::Rect,
    style::Stylize,
    text::Line,
    widgets::{Padding, Paragraph, Wrap},
};

use super::COLOURS;
use crate::app::App;

const ROWS_SHOWN: usize = 4;
const BAR_COLUMNS: f64 = 16.0;

pub fn draw(frame: &mut Frame, area: Rect, app: &App, side: usize) {
    let Some(seat) = &app.seats[side] else { return };
    let mut block = panel("Mind").fg(COLOURS[side]).padding(Padding::left(1));
    if seat.is_out_of_date() {
        block = block.title_bottom(Line::from(" lost weights ").red());
    }
    if seat.version > 1 {
        let version = format!(" version {} ", seat.version);
        block = block.title_bottom(Line::from(version).right_aligned());
    }
    let pick = latest_pick(app, &seat.cpu, side);
    let lines = pick.map_or_else(Vec::new, |pick| pick.lines(&seat.cpu));
    let inside = block.inner(area);
    frame.render_widget(block, area);
    frame.render_widget(Paragraph::new(lines).reset(), inside);
}

pub fn draw_trouble(frame: &mut Frame, area: Rect, (heading, text): &(&str, String)) {
    let block = panel(heading).red();
    let width = block.inner(area).width.into();
    let lines = text.lines().filter_map(|line| {
        match line.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit()) {
            // The panel has no row to spare.
            "|" => None,
            // A quoted line of a file has marks under it, which wrapping would move.
            rest if rest.starts_with('|') => {
                Some(String::from_iter(line.chars().take(width)).into())
            }
            _ => Some(Line::from(line)),
        }
    });
    let paragraph = Paragraph::new(Vec::from_iter(lines)).wrap(Wrap { trim: false });
    frame.render_widget(paragraph.block(block), area);
}

/// A pick of a `learn` node.
struct Pick<'a> {
    node: &'a str,
    row: &'a str,
    sight: Sight,
}

/// Goes back through the round to the first step of the latest move that a `learn` node picked.
fn latest_pick<'a>(app: &App, cpu: &'a Cpu, side: usize) -> Option<Pick<'a>> {
    let pick_between = |before: &Round, after: &Round| {
        let sight = before.fight.sight(side);
        let path: Vec<_> = cpu.begun(&after.playheads[side])?.path().collect();
        let at = (path.iter()).rposition(|node| cpu.situation(node.name(), &sight).is_some())?;
        let is_first_step = path[at + 1..]
            .windows(2)
            .all(|pair| pair[0].children().next() == Some(pair[1]));
        let (node, row) = (path[at].name(), path.get(at + 1)?.name());
        let goes_on = cpu
            .playing(&before.playheads[side])
            .is_some_and(|leaf| leaf.path().any(|node| node == path[at + 1]));
        (is_first_step || !goes_on).then_some(Pick { node, row, sight })
    };
    let afters = [&app.round].into_iter().chain(app.past.iter().rev());
    (app.past.iter().rev().zip(afters)).find_map(|(before, after)| pick_between(before, after))
}

impl Pick<'_> {
    fn lines(&self, cpu: &Cpu) -> Vec<Line<'static>> {
        let Self { node, row, sight } = self;
        let mut facts = format!("gap {}, advantage {:+}", sight.gap(), sight.advantage());
        if sight.fireball_in() != NEVER {
            facts += ", fireball";
        }
        let mut odds = cpu.odds(node, sight).unwrap_or_default();
        odds.sort_by(|a, b| b.1.total_cmp(&a.1));
        if let Some(rank @ ROWS_SHOWN..) = odds.iter().position(|(name, _)| name == row) {
            odds.swap(rank, ROWS_SHOWN - 1);
        }
        let bars = odds.iter().take(ROWS_SHOWN).map(|(name, share)| {
            let bar = "█".repeat((share * BAR_COLUMNS).round() as usize);
            let line = Line::from(format!("{name:15.15}{:4.0}% {bar}", 100.0 * share));
            if name == row {
                line.bold().green()
            } else {
                line
            }
        });
        let heading = [
            format!(
                "Saw the foe {:?}, {} frames late",
                sight.foe.pose, sight.delay
            )
            .into(),
            facts.into(),
            format!("{node} > {row}").bold().into(),
        ];
        heading.into_iter().chain(bars).collect()
    }
}
