//! A graph and its analysis as text, for tests and for reading.
//!
//! ```text
//! b4 loop at b0, live {n}
//!     let __yielded: u8 = n;
//!     suspend 1: resume b5, cancel b2, live {n}
//! ```

use std::fmt::Write;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::{
    analyze::{Analysis, Home, Op, VarSet},
    graph::{End, Graph, Hole, Placement, VarId},
    source_text::source_text,
};

/// Each block that can run: where it is written, what is live there, and its code.
pub fn blocks(graph: &Graph, analysis: &Analysis) -> String {
    let mut reachable = analysis.layout.reachable.clone();
    reachable.sort_unstable();
    let mut text = String::new();
    for id in reachable {
        let placement = match analysis.layout.placement[id] {
            Placement::Inline => "inline".to_owned(),
            Placement::After(anchor) => format!("after b{anchor}"),
            Placement::Loop(anchor) => format!("loop at b{anchor}"),
            Placement::Root => "root".to_owned(),
        };
        let live = names(graph, &analysis.liveness.on_entry[id]);
        _ = writeln!(text, "b{id} {placement}, live {live}");
        for code in &graph.blocks[id].code {
            _ = writeln!(text, "    {}", readable(graph, &code.tokens));
        }
        _ = match graph.blocks[id].end {
            End::Goto(next) => writeln!(text, "    goto b{next}"),
            End::Suspend(index) => {
                let (point, held) = (&graph.points[index], &analysis.liveness.at_point[index]);
                let held = names(graph, &held.clone().unwrap_or_default());
                let (number, resume, cancel) = (index + 1, point.resume, point.cancel);
                writeln!(
                    text,
                    "    suspend {number}: resume b{resume}, cancel b{cancel}, live {held}"
                )
            }
            End::Diverge => Ok(()),
        };
    }
    text
}

/// Each stored variable with its field.
pub fn homes(graph: &Graph, analysis: &Analysis) -> String {
    let home = |var| {
        Some(format!(
            "{} in {}",
            name(graph, var),
            field(analysis.storage.home[var]?)
        ))
    };
    let homes: Vec<_> = (0..graph.vars.len()).filter_map(home).collect();
    homes.join(", ")
}

/// Each region on a line, as the transfers between its pieces of code.
pub fn regions(graph: &Graph, analysis: &Analysis) -> String {
    let line = |root| format!("b{root}: {}\n", ops(graph, &analysis.regions[root]));
    analysis.layout.roots.iter().map(line).collect()
}

fn ops(graph: &Graph, list: &[Op]) -> String {
    let op = |op: &Op| match op {
        Op::Clear(home) => format!("clear {}", field(*home)),
        Op::Borrow(var) => format!("borrow {}", name(graph, *var)),
        Op::Take { var, .. } => format!("take {}", name(graph, *var)),
        Op::Store(var) => format!("store {}", name(graph, *var)),
        Op::Derive { var, .. } => format!("derive {}", name(graph, *var)),
        Op::Declared(var) => format!("own {}", name(graph, *var)),
        Op::RefuseRebinding(var) => format!("check {}", name(graph, *var)),
        Op::Run(piece) => {
            let exits = piece
                .exits
                .values()
                .map(|exit| format!(" [{}]", ops(graph, exit)));
            format!("run{}", exits.collect::<String>())
        }
        Op::Loop { header, body } => format!("loop b{header} [{}]", ops(graph, body)),
        Op::Before { follower, body } => format!("[{}] b{follower}", ops(graph, body)),
        Op::Jump(target) => format!("goto b{target}"),
        Op::Tidy(_) => "tidy".to_owned(),
        Op::Suspend(point) => format!("suspend {}", point + 1),
    };
    list.iter().map(op).collect::<Vec<_>>().join(", ")
}

fn readable(graph: &Graph, tokens: &TokenStream) -> String {
    let filled = Hole::fill(tokens.clone(), &mut |hole, _| match hole {
        Hole::Named(var) | Hole::Reached(var) => name(graph, var).to_token_stream(),
        Hole::Exit(block) => {
            let block = format_ident!("b{block}");
            quote!({ goto #block })
        }
    });
    source_text(filled).replace("__rt::", "")
}

fn name(graph: &Graph, var: VarId) -> &Ident {
    &graph.vars[var].ident
}

fn names(graph: &Graph, vars: &VarSet) -> String {
    let names: Vec<_> = vars
        .ones()
        .map(|var| name(graph, var).to_string())
        .collect();
    format!("{{{}}}", names.join(", "))
}

fn field(home: Home) -> String {
    match home {
        Home::Cell { index, .. } => format!("cell{index}"),
        Home::Counter { index } => format!("turns{index}"),
    }
}
