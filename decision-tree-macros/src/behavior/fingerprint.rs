//! The fingerprint that a save carries.
//!
//! It is read from the syntax, not from the graph, so that the lowering is free to change. Any
//! change to the text described here stops every released save from loading.

use std::{fmt::Write, hash::Hasher};

use syn::{
    Expr, Label, Lifetime,
    visit::{self, Visit},
};

use super::{
    analyze::Storage,
    graph::{Graph, VarKind},
    inspect::{canonical_text, is_defer, is_lazy, statement_suspends, suspends, without_parens},
    model::{Child, ForSource, Origin, Reshaping, Sequence, Source},
};

pub fn of(body: &syn::Block, graph: &Graph, storage: &Storage, version: Option<u64>) -> String {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(describe(body, graph, storage).as_bytes());
    if let Some(version) = version {
        hasher.write(format!("\nversion {version}").as_bytes());
    }
    format!("{:016x}", hasher.finish())
}

/// The control flow around the suspensions, then a line for each saved local.
pub fn describe(body: &syn::Block, graph: &Graph, storage: &Storage) -> String {
    let mut outline = Outline::default();
    outline.visit_block(body);
    let mut text = outline.words.join(" ");
    for local in &storage.saved {
        let var = &graph.vars[local.var];
        let ty = match &var.kind {
            VarKind::Hidden(role) => role.type_text.clone(),
            VarKind::Turns => "turns".to_owned(),
            _ => canonical_text(&var.ty),
        };
        _ = write!(text, "\n{}: {ty} at", local.key);
        for (first, last) in &local.held_at {
            _ = write!(text, " {first}-{last}");
        }
    }
    text
}

#[derive(Default)]
struct Outline {
    words: Vec<String>,
    /// The enclosing loops and labelled blocks.
    enclosing: Vec<Enclosing>,
}

struct Enclosing {
    label: Option<Lifetime>,
    is_loop: bool,
    suspends: bool,
}

impl Outline {
    fn word(&mut self, word: &str) {
        self.words.push(word.to_owned());
    }

    fn group(&mut self, name: &str, shown: bool, inside: impl FnOnce(&mut Self)) {
        if shown {
            self.words.push(format!("{name}("));
        }
        inside(self);
        if shown {
            self.word(")");
        }
    }

    fn enclose(&mut self, name: &str, label: Option<&Label>, expr: &Expr) {
        let (label, suspends) = (label.map(|label| label.name.clone()), suspends(expr));
        self.enclosing.push(Enclosing {
            label,
            is_loop: name != "block",
            suspends,
        });
        self.group(name, suspends, |outline| {
            if let Expr::ForLoop(each) = expr
                && suspends
            {
                match ForSource::read(&each.expr) {
                    Ok(ForSource::Child(child)) => outline.child(&child),
                    Ok(ForSource::Sequence(sequence)) => outline.sequence(&sequence),
                    Err(_) => {}
                }
            } else if let Expr::ForLoop(each) = expr {
                outline.namesakes_of_guards(&each.expr);
            }
            visit::visit_expr(outline, expr);
        });
        self.enclosing.pop();
    }

    fn jump(&mut self, name: &str, label: Option<&Lifetime>) {
        let is_meant =
            |outer: &Enclosing| label.map_or(outer.is_loop, |_| outer.label.as_ref() == label);
        let Some(index) = self.enclosing.iter().rposition(is_meant) else {
            return;
        };
        if self.enclosing[index].suspends {
            let depth = self.enclosing[..index]
                .iter()
                .filter(|outer| outer.suspends)
                .count();
            self.words.push(format!("{name}{depth}"));
        }
    }

    fn child(&mut self, child: &Child) {
        child
            .guards()
            .for_each(|guard| self.word(guard.adapter.name));
        if let Source::Group(group) = &child.source {
            self.group(group.kind.name(), true, |outline| {
                group.lanes.iter().for_each(|lane| outline.lane(lane))
            });
        }
    }

    fn sequence(&mut self, sequence: &Sequence) {
        if matches!(sequence.origin, Origin::Each(_)) {
            self.word("each");
        }
        for adapter in &sequence.adapters {
            adapter.name().iter().for_each(|name| self.word(name));
            if let Reshaping::Zip(other) = adapter {
                self.group("", true, |outline| outline.sequence(other));
            }
        }
    }

    /// Released fingerprints also count an iterator's own `until` and `limit`, in a loop that never suspends.
    fn namesakes_of_guards(&mut self, mut source: &Expr) {
        while let Expr::MethodCall(call) = without_parens(source)
            && let Some(name) = ["until", "limit"]
                .into_iter()
                .find(|name| call.method == name)
        {
            self.word(name);
            source = &call.receiver;
        }
    }

    /// A lane is inside a macro call, where the walk does not go.
    fn lane(&mut self, lane: &Child) {
        self.group("lane", true, |outline| {
            match &lane.source {
                Source::Call { call, .. } => outline.visit_expr(call),
                Source::Lent(_) => outline.word("lent"),
                Source::Moved(_) | Source::Group(_) => {}
            }
            lane.adapters
                .iter()
                .for_each(|it| outline.visit_expr(&it.argument));
            outline.child(lane);
        });
    }
}

impl Visit<'_> for Outline {
    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Closure(_) | Expr::Async(_) | Expr::Const(_) => {}
            Expr::Loop(it) => self.enclose("loop", it.label.as_ref(), expr),
            Expr::While(it) => self.enclose("while", it.label.as_ref(), expr),
            Expr::ForLoop(it) => self.enclose("for", it.label.as_ref(), expr),
            Expr::Block(it) if it.label.is_some() => self.enclose("block", it.label.as_ref(), expr),
            Expr::If(it) if suspends(expr) => {
                self.group("if", true, |outline| outline.visit_expr(&it.cond));
                self.group("then", true, |outline| outline.visit_block(&it.then_branch));
                self.group("else", true, |outline| {
                    it.else_branch
                        .iter()
                        .for_each(|(_, branch)| outline.visit_expr(branch));
                });
            }
            Expr::Match(it) if suspends(expr) => {
                self.group("match", true, |outline| outline.visit_expr(&it.expr));
                for arm in &it.arms {
                    let start = self.words.len();
                    self.group("arm", true, |outline| outline.visit_arm(arm));
                    // An arm that neither suspends nor jumps is no part of the outline.
                    if self.words.len() == start + 2 {
                        self.words.truncate(start);
                    }
                }
            }
            Expr::Binary(it) if is_lazy(&it.op) => {
                self.visit_expr(&it.left);
                let name = if matches!(it.op, syn::BinOp::And(_)) {
                    "and"
                } else {
                    "or"
                };
                self.group(name, suspends(&it.right), |outline| {
                    outline.visit_expr(&it.right)
                });
            }
            _ => {
                visit::visit_expr(self, expr);
                match expr {
                    Expr::Yield(_) => self.word("yield"),
                    Expr::Await(it) => self.group("await", true, |outline| {
                        Child::read(&it.base)
                            .iter()
                            .for_each(|child| outline.child(child))
                    }),
                    Expr::Break(it) => self.jump("break", it.label.as_ref()),
                    Expr::Continue(it) => self.jump("continue", it.label.as_ref()),
                    Expr::Return(_) | Expr::Try(_) => self.word("return"),
                    _ => {}
                }
            }
        }
    }

    fn visit_local_init(&mut self, init: &syn::LocalInit) {
        self.visit_expr(&init.expr);
        if let Some((_, otherwise)) = &init.diverge {
            self.group("let-else", suspends(otherwise), |outline| {
                outline.visit_expr(otherwise)
            });
        }
    }

    /// A block shows when it bounds a `defer!`.
    fn visit_block(&mut self, block: &syn::Block) {
        let defers = |statement: &syn::Stmt| match statement {
            syn::Stmt::Macro(_) | syn::Stmt::Expr(Expr::Macro(_), _) => {
                statement_suspends(statement)
            }
            _ => false,
        };
        self.group("scope", block.stmts.iter().any(defers), |outline| {
            visit::visit_block(outline, block)
        });
    }

    fn visit_macro(&mut self, mac: &syn::Macro) {
        if is_defer(mac) {
            self.word("defer");
        }
    }

    fn visit_type(&mut self, _: &syn::Type) {}

    fn visit_item(&mut self, _: &syn::Item) {}
}
