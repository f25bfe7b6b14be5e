//! What a player is thinking: its tree with the latest decision lit, and its behaviours.

use std::path::Path;

use decision_tree::{DecisionTree, Leaf, Node, NodeId};
use examples::duel::{
    Player, REACTIONS,
    cpu::{Cpu, TACTICS},
};
use ratatui::{Frame, layout::Rect, style::Stylize, text::Line, widgets::Paragraph};

use super::{panel, side_name};
use crate::app::App;

pub fn draw(frame: &mut Frame, area: Rect, app: &App) {
    let player = &app.game.players[app.watched];
    let lines = match player {
        Player::Cpu(cpu) => cpu_lines(cpu),
        Player::Reaction(reactor) => tree_lines(&REACTIONS, reactor.decision(), &[]),
        Player::Human => vec![
            " Two humans are playing, and".into(),
            " their minds are their own.".into(),
        ],
    };
    let title = match player {
        Player::Human => String::from("Mind"),
        _ => format!("Mind: {}, {}", player.role().name(), side_name(app.watched)),
    };
    frame.render_widget(Paragraph::new(lines).block(panel(&title)), area);
}

fn cpu_lines(cpu: &Cpu) -> Vec<Line<'static>> {
    let Some(decision) = cpu.decision() else {
        return tree_lines(&TACTICS, None, &[]);
    };
    let odds = TACTICS
        .odds(&decision.sight)
        .expect("`tree!` has checked every answer");
    let mut lines = tree_lines(&TACTICS, Some((decision.leaf, decision.sight.frame)), &odds);
    // Deep backtraces need the room, so the heading shares a row with the outermost frame.
    for (depth, frame) in cpu.backtrace().frames().iter().enumerate() {
        let file = Path::new(frame.file())
            .file_name()
            .unwrap_or_default()
            .display();
        let heading = if depth == 0 { "Playing" } else { ">" };
        lines.push(Line::from_iter([
            format!(" {heading:>7} ").bold(),
            format!("{:10}", frame.name()).green(),
            format!("{file}:{}", frame.line()).into(),
        ]));
    }
    lines
}

/// A heading, and then a row for each node.
fn tree_lines<S, R>(
    tree: &DecisionTree<S, R>,
    decision: Option<(NodeId, u32)>,
    odds: &[(Leaf<'_, S, R>, f64)],
) -> Vec<Line<'static>> {
    let heading = match decision {
        Some((_, frame)) if odds.is_empty() => format!(" Chosen on frame {frame}"),
        Some((_, frame)) => format!(" Chosen on frame {frame:<9}odds"),
        None => String::from(" Nothing chosen yet"),
    };
    let chosen = decision.and_then(|(leaf, _)| tree.node(leaf));
    let lit: Vec<_> = chosen.iter().flat_map(Node::path).collect();

    let rows = tree.nodes().map(|node| {
        let odds = odds.iter().find(|(leaf, _)| **leaf == node);
        let odds = odds.map_or_else(String::new, |(_, odds)| format!("{:3.0}%", odds * 100.0));
        let label = format!("{}{}", "  ".repeat(node.depth()), node.name());
        if lit.contains(&node) {
            Line::from(format!(" ▸ {label:23}{odds}")).green().bold()
        } else {
            Line::from(format!("   {label:23}{odds}")).dim()
        }
    });
    [Line::from(heading).bold()]
        .into_iter()
        .chain(rows)
        .collect()
}
