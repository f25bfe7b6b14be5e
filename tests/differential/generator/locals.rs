//! Statements that declare, assign, move and borrow locals.

use super::{
    Generator,
    scope::{Mode, Ty, Var},
};

pub const OWNING: &[Ty] = &[Ty::Text, Ty::MaybeText, Ty::List, Ty::Texts];

impl Generator {
    pub fn value_type(&mut self) -> Ty {
        use Ty::*;
        self.one_of(&[
            Num, Num, Num, Num, Text, Text, Text, Flag, Maybe, MaybeText, Array, List, Texts,
        ])
    }

    pub fn declaration(&mut self) -> String {
        let (name, ty) = (self.name(), self.value_type());
        self.choose(&[
            (6, &|this| {
                let value = this.expr(ty);
                Some(format!(
                    "let {}: {} = {value};",
                    this.binding(Var::saved(name, ty)),
                    ty.written()
                ))
            }),
            (2, &|this| {
                let value = this.expr(ty);
                Some(format!(
                    "let {} = {value};",
                    this.binding(Var::untyped(name, ty))
                ))
            }),
            (1, &|this| {
                let value = this.expr(Ty::Num);
                this.declare(Var {
                    mutable: true,
                    watched: true,
                    ..Var::saved(name, Ty::Num)
                });
                Some(format!(
                    "let «mut ¦»{name}«: u32 = ¦ = Watched::new(»{value}«¦)»;"
                ))
            }),
            (1, &|this| {
                let ([first, second], [left, right]) =
                    (this.two_names(), this.operands(Ty::Num, ty));
                let (first, second) = (
                    this.binding(Var::saved(first, Ty::Num)),
                    this.binding(Var::saved(second, ty)),
                );
                Some(format!(
                    "let ({first}, {second}): (u32, {}) = ({left}, {right});",
                    ty.written()
                ))
            }),
        ])
    }

    /// Perhaps `let n: u32 = n;` for the variables from `first` on, which a pattern has just bound.
    pub fn annotate_bindings(&mut self, first: usize) -> String {
        let mut code = String::new();
        for id in first..self.vars.len() {
            let Var {
                name, ty, saved, ..
            } = self.vars[id].clone();
            let is_visible = self.vars[id + 1..].iter().all(|later| later.name != name);
            if matches!(ty, Ty::Num | Ty::Text)
                && !saved
                && is_visible
                && !self.flow.lost.contains(&id)
                && !self.one_in(3)
            {
                code += &format!(
                    "let {}: {} = {name};\n",
                    self.binding(Var::saved(&name, ty)),
                    ty.written()
                );
            }
        }
        code
    }

    pub fn assignment(&mut self) -> Option<String> {
        if self.one_in(3)
            && let Some(code) = self.assign_watched()
        {
            return Some(code);
        }
        let (id, name) = self.pick_named(|this, id| {
            let var = &this.vars[id];
            this.is_writable(id)
                && !matches!(var.ty, Ty::Child | Ty::Integer)
                && (var.saved || !this.flow.lost.contains(&id))
        })?;
        let Var { ty, saved, .. } = self.vars[id];
        let mode = Mode {
            suspend: self.mode.suspend && saved,
            ..self.mode
        };
        let in_place = self.can_reserve() && !self.flow.lost.contains(&id) && self.rng.bool();
        let number = |this: &mut Self| this.reserving(&name, |this| this.operand(Ty::Num));
        Some(self.in_mode(mode, |this| match ty {
            Ty::Num if in_place => format!("{name} += {} % 7;", number(this)),
            Ty::Array if in_place => format!("{name}[1] ^= {};", number(this)),
            Ty::List if in_place => format!("{name}.push({});", number(this)),
            Ty::Text if in_place => {
                // A jump would leave it moved.
                let mode = Mode {
                    first_target: this.targets.len(),
                    ..this.mode
                };
                format!("{name} = append({name}, {});", this.in_mode(mode, number))
            }
            _ => {
                let value = this.expr(ty);
                this.flow.lost.remove(&id);
                format!("{name} = {value};")
            }
        }))
    }

    fn assign_watched(&mut self) -> Option<String> {
        let (_, name) = self.pick(&[Ty::Num], |this, id| {
            let only_a_defer_is_between = this.mode.first_writable == this.mode.deferred_after;
            this.vars[id].watched && (id >= this.mode.first_writable || only_a_defer_is_between)
        })?;
        Some(format!("{name}« = ¦.set(»{}«¦)»;", self.expr(Ty::Num)))
    }

    /// `let x: T;`, assigned in each of two branches.
    pub fn late_initialisation(&mut self) -> Option<String> {
        self.can_reserve().then_some(())?;
        let (name, ty) = (self.name(), self.value_type());
        let pattern = self.binding(Var::saved(name, ty));
        let assign = |this: &mut Self| {
            this.scoped(|this| {
                format!(
                    "{{\n{}{name} = {};\n{}}}",
                    this.statements(),
                    this.expr(ty),
                    this.statements()
                )
            })
        };
        Some(self.reserving(name, |this| {
            let (before, condition) = (this.statements(), this.expr(Ty::Flag));
            let (then, otherwise) = (this.optional(assign), this.optional(assign));
            format!(
                "let {pattern}: {};\n{before}if {condition} {then} else {otherwise}",
                ty.written()
            )
        }))
    }

    /// Leaves a variable empty for a while, even one from outside the loop.
    pub fn move_and_refill(&mut self) -> Option<String> {
        self.can_reserve().then_some(())?;
        let (id, name) = self.pick(OWNING, |this, id| {
            this.is_writable(id) && this.vars[id].saved
        })?;
        let mode = Mode {
            first_target: self.targets.len(),
            ..self.mode
        };
        let (between, value) = self.reserving(&name, |this| {
            this.in_mode(mode, |this| {
                (this.statements(), this.expr(this.vars[id].ty))
            })
        });
        Some(format!("drop({name});\n{between}{name} = {value};"))
    }

    /// A reference that is held across statements which may jump or defer, but do not suspend.
    pub fn reference(&mut self) -> Option<String> {
        self.sees_context().filter(|()| self.can_reserve())?;
        let (id, name) = self.pick(&[Ty::Num, Ty::Text, Ty::List], |this, id| {
            !this.vars[id].watched
        })?;
        let (serial, mode) = (
            self.serial(),
            Mode {
                suspend: false,
                ..self.mode
            },
        );
        if self.is_writable(id) && self.rng.bool() {
            let between = self.reserving(&name, |this| this.in_mode(mode, Self::statements));
            return Some(format!(
                "let held{serial} = &mut {name};\n{between}Change::change(held{serial});"
            ));
        }
        let position = self.borrowed.len();
        self.borrowed.push(id);
        let between = self.in_mode(mode, Self::statements);
        self.borrowed.remove(position);
        let last_use = match self.sees_context() {
            Some(()) => format!("cx.log({serial}, held{serial});"),
            None => format!("drop(held{serial});"),
        };
        Some(format!("let held{serial} = &{name};\n{between}{last_use}"))
    }

    /// A closure that keeps its own copy of a variable while the original goes on.
    pub fn move_closure(&mut self) -> Option<String> {
        let (id, name) = self.pick(&[Ty::Num, Ty::Text], |this, id| {
            !this.vars[id].watched && (this.vars[id].ty.is_copy() || this.is_movable(id))
        })?;
        if !self.vars[id].ty.is_copy() {
            self.flow.lost.insert(id);
        }
        let (serial, between) = (
            self.serial(),
            self.in_mode(
                Mode {
                    suspend: false,
                    ..self.mode
                },
                Self::statements,
            ),
        );
        let result = self.name();
        let result = self.binding(Var::saved(result, Ty::Num));
        Some(format!(
            "let call{serial} = move || digest(&{name});\n{between}let {result}: u32 = call{serial}();"
        ))
    }
}
