//! Which variables may be used, and how, so that the borrow checker and `behavior!` accept a body.

use std::collections::BTreeSet;

use super::{Generator, tables::Table};

/// Few, so that most declarations shadow something.
const NAMES: [&str; 4] = ["a", "b", "c", "d"];

#[derive(Clone)]
pub struct Var {
    pub name: String,
    pub ty: Ty,
    pub mutable: bool,
    /// Whether it may be used after a suspension.
    pub saved: bool,
    /// The twin keeps it in a cell, so that it can change while a drop guard or an `until` sees it.
    pub watched: bool,
    /// How many loops enclose its declaration.
    pub loops: usize,
    /// For a child, how many suspensions had been written when it was first stepped.
    pub started_at: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ty {
    Unit,
    Num,
    Flag,
    Maybe,
    Outcome,
    Array,
    Text,
    MaybeText,
    List,
    Texts,
    /// Any integer type.
    Integer,
    NumRef,
    TextRef,
    /// A reference to a list of numbers, in a loop over a list of lists.
    Row,
    /// Anything that can be printed.
    Opaque,
    Table(Table),
    Context,
    Child,
}

/// What is known at one place in the body.
#[derive(Clone, Default)]
pub struct Flow {
    /// Moved, not yet assigned, or without a written type and behind a suspension.
    pub lost: BTreeSet<usize>,
    pub unreachable: bool,
}

/// What the enclosing constructs allow.
#[derive(Clone, Copy)]
pub struct Mode {
    pub suspend: bool,
    pub defer: bool,
    pub leave_body: bool,
    pub write_context: bool,
    /// The targets before this one are out of reach.
    pub first_target: usize,
    /// The variables before this one may only be read.
    pub first_writable: usize,
    /// In a `defer!`, how many variables were declared before it.
    pub deferred_after: usize,
}

impl Var {
    pub fn saved(name: &str, ty: Ty) -> Self {
        Self {
            name: name.to_owned(),
            ty,
            mutable: false,
            saved: true,
            watched: false,
            loops: 0,
            started_at: None,
        }
    }

    pub fn untyped(name: &str, ty: Ty) -> Self {
        Self {
            saved: false,
            ..Self::saved(name, ty)
        }
    }
}

impl Ty {
    pub fn written(self) -> &'static str {
        match self {
            Self::Unit => "()",
            Self::Num => "u32",
            Self::Flag => "bool",
            Self::Maybe => "Option<u32>",
            Self::Outcome => "Result<u32, u64>",
            Self::Array => "[u32; 2]",
            Self::Text => "String",
            Self::MaybeText => "Option<String>",
            Self::List => "Vec<u32>",
            Self::Texts => "Vec<String>",
            Self::Table(table) => table.written(),
            _ => unreachable!("never annotated"),
        }
    }

    pub fn is_copy(self) -> bool {
        !matches!(
            self,
            Self::Text | Self::MaybeText | Self::List | Self::Texts | Self::Table(_) | Self::Child
        )
    }
}

impl Flow {
    /// Where this path and `other` meet.
    pub fn join(&mut self, other: Self) {
        match (self.unreachable, other.unreachable) {
            (true, false) => *self = other,
            (false, true) => {}
            _ => self.lost.extend(other.lost),
        }
    }
}

impl Mode {
    pub fn of_body(write_context: bool) -> Self {
        Self {
            suspend: true,
            defer: true,
            leave_body: true,
            write_context,
            first_target: 0,
            first_writable: 0,
            deferred_after: 0,
        }
    }
}

impl Generator {
    /// A name to declare, now and then the context's.
    pub fn name(&mut self) -> &'static str {
        loop {
            let name = if self.depth > 1 && self.one_in(12) {
                "cx"
            } else {
                self.one_of(&NAMES)
            };
            if !self.reserved.iter().any(|reserved| reserved == name) {
                return name;
            }
        }
    }

    pub fn two_names(&mut self) -> [&'static str; 2] {
        let first = self.name();
        [first, self.reserving(first, Self::name)]
    }

    pub fn can_reserve(&self) -> bool {
        self.reserved.len() + 2 < NAMES.len()
    }

    pub fn reserving<T>(&mut self, name: &str, write: impl FnOnce(&mut Self) -> T) -> T {
        self.reserved.push(name.to_owned());
        let code = write(self);
        self.reserved.pop();
        code
    }

    pub fn declare(&mut self, var: Var) -> usize {
        let id = self.vars.len();
        self.vars.push(Var {
            loops: self.loop_depth(),
            ..var
        });
        self.flow.lost.remove(&id);
        id
    }

    /// Declares `var`, perhaps as `mut`, and returns its pattern.
    pub fn binding(&mut self, var: Var) -> String {
        let mutable = self.rng.bool();
        let pattern = format!("{}{}", if mutable { "mut " } else { "" }, var.name);
        self.declare(Var { mutable, ..var });
        pattern
    }

    pub fn scoped<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let (vars, borrowed) = (self.vars.len(), self.borrowed.len());
        let code = write(self);
        self.vars.truncate(vars);
        self.borrowed.truncate(borrowed);
        code
    }

    /// Any variable that can be named here and is `wanted`, even a lost one.
    pub fn pick_named(&mut self, wanted: impl Fn(&Self, usize) -> bool) -> Option<(usize, String)> {
        let can_be_named = |&id: &usize| {
            let var = &self.vars[id];
            (var.saved || id >= self.mode.deferred_after)
                && !self.reserved.contains(&var.name)
                && self.vars[id + 1..]
                    .iter()
                    .all(|later| later.name != var.name)
        };
        let candidates: Vec<_> = (0..self.vars.len())
            .filter(can_be_named)
            .filter(|&id| wanted(self, id))
            .collect();
        let id = self.rng.choice(candidates)?;
        self.picked.push(id);
        Some((id, self.vars[id].name.clone()))
    }

    pub fn pick(
        &mut self,
        types: &[Ty],
        wanted: impl Fn(&Self, usize) -> bool,
    ) -> Option<(usize, String)> {
        self.pick_named(|this, id| {
            types.contains(&this.vars[id].ty) && !this.flow.lost.contains(&id) && wanted(this, id)
        })
    }

    pub fn readable(&mut self, types: &[Ty]) -> Option<(usize, String)> {
        self.pick(types, |_, _| true)
    }

    pub fn sees_context(&mut self) -> Option<()> {
        self.readable(&[Ty::Context]).map(drop)
    }

    /// Whether nothing else has a hold on the variable.
    pub fn is_free(&self, id: usize) -> bool {
        id >= self.mode.first_writable && !self.borrowed.contains(&id) && !self.vars[id].watched
    }

    pub fn is_writable(&self, id: usize) -> bool {
        self.vars[id].mutable && self.is_free(id)
    }

    pub fn is_movable(&self, id: usize) -> bool {
        self.is_free(id) && self.vars[id].loops == self.loop_depth()
    }

    /// Writes a closure, whose captures stay borrowed to the end of the scope.
    pub fn capturing(&mut self, write: impl FnOnce(&mut Self) -> String) -> String {
        let (picked, vars) = (self.picked.len(), self.vars.len());
        let code = write(self);
        self.borrowed
            .extend(self.picked[picked..].iter().filter(|&&id| id < vars));
        code
    }

    pub fn in_mode<T>(&mut self, mode: Mode, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.mode, mode);
        let code = write(self);
        self.mode = outer;
        code
    }

    /// Code that neither suspends nor defers.
    pub fn calm<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        self.in_mode(
            Mode {
                suspend: false,
                defer: false,
                ..self.mode
            },
            write,
        )
    }

    /// Calm code that changes nothing outside itself but the log and the dice.
    pub fn read_only<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        self.in_mode(
            Mode {
                first_writable: self.vars.len(),
                write_context: false,
                ..self.mode
            },
            |this| this.calm(write),
        )
    }

    /// Read-only code that does not jump out.
    pub fn enclosed<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        self.in_mode(
            Mode {
                leave_body: false,
                first_target: self.targets.len(),
                ..self.mode
            },
            |this| this.read_only(write),
        )
    }

    /// Code that may be skipped.
    pub fn optional<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let skipped = self.flow.clone();
        let code = write(self);
        self.flow.join(skipped);
        code
    }

    pub fn lose_unsaved(&mut self) {
        self.flow
            .lost
            .extend((0..self.vars.len()).filter(|&id| !self.vars[id].saved));
    }

    pub fn suspended(&mut self) {
        self.suspensions += 1;
        self.lose_unsaved();
    }
}
