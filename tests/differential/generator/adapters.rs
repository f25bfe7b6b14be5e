//! `until`, `limit`, `with` and `map_yield`.

use super::{
    Generator,
    scope::{Ty, Var},
};

/// A child as far as it has been written.
pub struct Child {
    pub code: String,
    pub action: Action,
    /// Whether a shared context is enough for it.
    pub only_observes: bool,
    pub is_guarded: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Number,
    Text,
    /// A group's.
    Tuple,
}

impl Child {
    pub fn new(code: String, only_observes: bool) -> Self {
        Self {
            code,
            action: Action::Number,
            only_observes,
            is_guarded: false,
        }
    }
}

impl Generator {
    /// Adds `guards` guards and perhaps other adapters, in any order.
    pub fn adapt(&mut self, child: &mut Child, guards: usize) {
        let mut adapters: Vec<fn(&mut Self, &mut Child)> = vec![Self::guard; guards];
        for _ in 0..self.one_of(&[0, 0, 0, 0, 1, 1, 2]) {
            adapters.push(self.one_of(&[Self::with, Self::map_yield]));
        }
        self.rng.shuffle(&mut adapters);
        for adapter in adapters {
            adapter(self, child);
        }
    }

    fn guard(&mut self, child: &mut Child) {
        if !std::mem::replace(&mut child.is_guarded, true) {
            child.code += "«¦.guarded()»";
        }
        child.code += &match self.rng.bool() {
            true => format!(
                ".limit({} % 4)",
                self.read_only(|this| this.operand(Ty::Num))
            ),
            false => format!(".until(|| {})", self.closure(|this| this.expr(Ty::Flag))),
        };
    }

    /// The part may change from one step to the next. Choosing it has no effects, since no rule
    /// says how often that is done.
    fn with(&mut self, child: &mut Child) {
        let mut whole = "cx";
        let part = self.closure(|this| match this.readable(&[Ty::Num]) {
            Some((id, name)) if this.rng.bool() => {
                whole = "whole";
                name + if this.vars[id].watched {
                    "«¦.get()»"
                } else {
                    ""
                }
            }
            _ => this.one_of(&["0", "1", "cx.wind"]).to_owned(),
        });
        child.only_observes &= self.only_observes() || self.rng.bool();
        let method = if child.only_observes {
            "part"
        } else {
            "part_mut"
        };
        child.code += &format!(".with(|{whole}| «{whole}.{method}(¦»{part}«)¦»)");
    }

    /// Makes the action a number.
    pub fn map_yield(&mut self, child: &mut Child) {
        let action = std::mem::replace(&mut child.action, Action::Number);
        let closure = self.closure(|this| {
            let (pattern, number) = this.action_pattern(action);
            format!("|{pattern}| mix({number}, {})", this.expr(Ty::Num))
        });
        child.code += &format!(".map_yield({closure})");
    }

    /// Declares a pattern for an action, and gives it with a number made from its variables.
    pub fn action_pattern(&mut self, action: Action) -> (String, String) {
        let [first, last] = self.two_names();
        if action == Action::Number {
            self.declare(Var::untyped(first, Ty::Num));
            return (first.to_owned(), first.to_owned());
        }
        self.declare(Var::untyped(first, Ty::Opaque));
        if action == Action::Tuple && self.one_in(3) {
            self.declare(Var::untyped(last, Ty::Opaque));
            return (
                format!("«(¦Tuple([»{first}, .., {last}«)¦])»"),
                format!("digest(&(&{first}, &{last}))"),
            );
        }
        (first.to_owned(), format!("digest(&{first})"))
    }

    /// The inside of a closure that is called again after each suspension.
    pub fn closure(&mut self, write: impl FnOnce(&mut Self) -> String) -> String {
        self.lose_unsaved();
        self.capturing(|this| this.enclosed(|this| this.scoped(write)))
    }
}
