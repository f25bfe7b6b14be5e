//! What a player is thinking: its tree with the latest decision lit, its beliefs and its behaviours.

use std::path::Path;

use decision_tree::{DecisionTree, Leaf, Node, NodeId, file::FileError};
use examples::duel::{
    Player, REACTIONS, Tactics,
    cpu::{Beliefs, Cpu, TACTICS},
};
use ratatui::{
    Frame,
    layout::Rect,
    style::Stylize,
    text::{Line, Span},
    widgets::{Padding, Paragraph, Wrap},
};

use super::{panel, side_name};
use crate::{app::App, tactics};

/// The rows that a tree may take, which leaves room for the beliefs and a backtrace.
const TREE_ROWS: usize = 16;
/// A deeper backtrace loses its outermost frame, which never changes.
const BACKTRACE_ROWS: usize = 4;
/// The columns for a node's indent and name, before its odds.
const LABEL_WIDTH: usize = 23;

pub fn draw(frame: &mut Frame, area: Rect, app: &App) {
    let file = app.tactics.as_ref();
    if let Some(file) = file
        && let Some(error) = &file.error
    {
        let text = Paragraph::new(error_lines(error)).wrap(Wrap { trim: true });
        return frame.render_widget(text.block(panel(&file.name).red()), area);
    }
    if let Some(script) = &app.pairing.scripts[app.watched] {
        let title = format!("Script, {}", side_name(app.watched));
        let steps = Paragraph::new(script.to_string().replace(", ", ",\n"));
        let block = panel(&title).padding(Padding::horizontal(1));
        return frame.render_widget(steps.block(block), area);
    }
    let player = &app.game.players[app.watched];
    let lines = match player {
        Player::Cpu(cpu) => cpu_lines(cpu, tactics::by_side(file)[app.watched]),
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
    let mut panel = panel(&title);
    if let Some(file) = file.filter(|file| file.side == app.watched) {
        let version = format!(" {} v{} ", file.name, file.version);
        panel = panel.title_bottom(Line::from(version).right_aligned());
    }
    frame.render_widget(Paragraph::new(lines).block(panel), area);
}

fn error_lines(error: &FileError) -> Vec<Line<'static>> {
    let heading = Line::from("Not loaded. The CPU plays on as it was.").bold();
    let mistakes = error.mistakes().iter();
    let mistakes = mistakes.flat_map(|mistake| [Line::default(), mistake.to_string().into()]);
    [heading].into_iter().chain(mistakes).collect()
}

fn cpu_lines(cpu: &Cpu, tactics: Option<&Tactics>) -> Vec<Line<'static>> {
    let tree = tactics.map_or(&*TACTICS, Tactics::tree);
    let Some(decision) = cpu.decision() else {
        return tree_lines(tree, None, &[]);
    };
    let odds = match tactics {
        Some(tactics) => tactics.odds(&decision.sight),
        None => tree
            .odds(&decision.sight)
            .expect("`tree!` has checked every answer"),
    };
    let mut lines = tree_lines(tree, Some((decision.leaf, decision.sight.frame)), &odds);
    lines.push(belief_line(cpu.beliefs()));
    let backtrace = cpu.backtrace();
    let hidden = backtrace.frames().len().saturating_sub(BACKTRACE_ROWS);
    for (depth, frame) in backtrace.frames()[hidden..].iter().enumerate() {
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

fn belief_line(beliefs: Beliefs) -> Line<'static> {
    let Beliefs {
        read,
        high_risk,
        low_risk,
    } = beliefs;
    Line::from_iter([
        " Read ".bold(),
        format!("{read:3}%").cyan(),
        "  Risk ".bold(),
        format!("▲{high_risk:3}% ▼{low_risk:3}%").cyan(),
    ])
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

    let rows = shown(tree, &lit).into_iter().map(|node| {
        let odds = odds.iter().find(|(leaf, _)| **leaf == node);
        let odds = odds.map_or_else(String::new, |(_, odds)| format!("{:3.0}%", odds * 100.0));
        let label = label(node.depth(), node.name());
        if lit.contains(&node) {
            Line::from(format!(" ▸ {label}{odds}")).green().bold()
        } else {
            Line::from(format!("   {label}{odds}")).dim()
        }
    });
    [Line::from(heading).bold()]
        .into_iter()
        .chain(rows)
        .collect()
}

/// The whole tree if it fits. Otherwise the lit path with its siblings, as far as the leaf.
fn shown<'t, S, R>(tree: &'t DecisionTree<S, R>, lit: &[Node<'t, S, R>]) -> Vec<Node<'t, S, R>> {
    if tree.nodes().len() <= TREE_ROWS {
        return tree.nodes().collect();
    }
    let root = [tree.root()];
    let open = if lit.is_empty() { &root } else { lit };
    let mut nodes: Vec<_> = open.iter().flat_map(Node::children).chain(root).collect();
    nodes.sort_by_key(Node::id);
    let leaf = nodes.iter().position(|node| Some(node) == lit.last());
    let above = leaf.map_or(0, |leaf| (leaf + 1).saturating_sub(TREE_ROWS));
    nodes.into_iter().skip(above).take(TREE_ROWS).collect()
}

/// An indented name, cut or padded to its columns. A file's names may be long, deep or wide.
fn label(depth: usize, name: &str) -> String {
    let mut label = "  ".repeat(depth.min(6)) + name;
    while Span::raw(&label).width() > LABEL_WIDTH {
        label.pop();
    }
    let padding = LABEL_WIDTH - Span::raw(&label).width();
    label + &" ".repeat(padding)
}
