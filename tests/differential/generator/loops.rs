//! `loop`, `while` and `for`. Each ends after a few turns, whatever its body does.

use super::{
    Generator,
    jumps::Kind,
    scope::{Mode, Ty, Var},
};

/// What a loop can run over, and the type of its variable.
const CONSTANTS: &[(&str, Ty)] = &[
    ("0..2_u32", Ty::Num),
    ("1..=TWO", Ty::Num),
    ("(0..TWO + 1).rev()", Ty::Num),
    ("TWO..TWO", Ty::Num),
    ("0..3", Ty::Integer),
    ("-2..1", Ty::Integer),
    ("254..=u8::MAX", Ty::Integer),
    ("(i8::MIN..=-127).rev()", Ty::Integer),
    ("u64::MAX - 1..=u64::MAX", Ty::Integer),
    ("[4_u32, TWO]", Ty::Num),
    ("STEPS", Ty::Num),
    ("STEPS.into_iter().rev()", Ty::Num),
    ("SLICE.iter().copied()", Ty::Num),
    ("SLICE", Ty::NumRef),
    ("&STEPS", Ty::NumRef),
    ("SLICE.iter().rev()", Ty::NumRef),
];

impl Generator {
    /// Decides whether the loop suspends. If so, a later turn has lost what has no written type.
    pub fn looping(
        &mut self,
        kind: Kind,
        ty: Ty,
        write: impl FnOnce(&mut Self) -> String,
    ) -> String {
        let suspend = self.mode.suspend && !self.one_in(4);
        if suspend {
            self.lose_unsaved();
        }
        self.in_mode(
            Mode {
                suspend,
                ..self.mode
            },
            |this| this.breakable(kind, ty, write),
        )
    }

    pub fn plain_loop(&mut self, ty: Ty) -> String {
        let counter = format!("turns{}", self.serial());
        let (declaration, is_over) = match self.sees_context() {
            Some(()) if self.rng.bool() => (None, "if cx.roll() % 3 == 0".to_owned()),
            _ => (
                Some(format!("let mut {counter}: u8 = 0;")),
                format!("{counter} += 1;\nif {counter} > 2"),
            ),
        };
        let code = self.looping(Kind::Loop, ty, |this| {
            // A `continue` in the value would skip the way out.
            let mode = Mode {
                first_target: this.targets.len(),
                ..this.mode
            };
            let leave = this
                .optional(|this| this.in_mode(mode, |this| this.break_to(this.targets.len() - 1)));
            let body = this.block_after(format!("{is_over} {{\n{leave};\n}}\n"), Ty::Unit, true);
            this.flow.unreachable = true;
            format!("loop {body}")
        });
        match declaration {
            Some(declaration) => format!("{{\n{declaration}\n{code}\n}}"),
            None => code,
        }
    }

    pub fn while_loop(&mut self) -> String {
        let left = format!("left{}", self.serial());
        let code = self.looping(Kind::Condition, Ty::Unit, |this| {
            let first_binding = this.vars.len();
            let (condition, finished) = if this.rng.bool() {
                (
                    format!("let {} = {left}.checked_sub(1)", this.some_pattern(Ty::Num)),
                    this.flow.clone(),
                )
            } else {
                let spent = this.flow.clone();
                let (condition, mut finished) = this.condition(true);
                finished.join(spent);
                (format!("{left} > 0 && {condition}"), finished)
            };
            this.end_loop_condition();
            let opening = format!("{left} -= 1;\n{}", this.annotate_bindings(first_binding));
            let body = this.block_after(opening, Ty::Unit, true);
            this.flow = finished;
            format!("while {condition} {body}")
        });
        format!("let mut {left}: u32 = 3;\n{code}")
    }

    pub fn for_loop(&mut self) -> String {
        self.scoped(|this| {
            this.choose(&[
                (2, &|this| {
                    let (source, item) = this.one_of(CONSTANTS);
                    Some(this.for_each(source, item, false))
                }),
                (3, &|this| Some(this.for_computed_range())),
                (5, &Self::for_local),
                (6, &|this| Some(this.for_chain())),
                (4, &Self::for_afresh),
                (1, &|this| Some(this.for_pairs())),
            ])
        })
    }

    fn for_computed_range(&mut self) -> String {
        let bound = self.operand(Ty::Num);
        let (range, item) = match self.rng.u32(..5) {
            0 => (format!("0..{bound} % 4"), Ty::Num),
            1 => (
                format!(
                    "({bound} % 3..={} % 4).rev()",
                    self.calm(|this| this.operand(Ty::Num))
                ),
                Ty::Num,
            ),
            2 => (format!("-1..=({bound} % 3) as i8 - 1"), Ty::Integer),
            3 => (format!("(253 + ({bound} % 3) as u8)..=255"), Ty::Integer),
            _ => (
                format!("(i64::MIN..i64::MIN + ({bound} % 3) as i64).rev()"),
                Ty::Integer,
            ),
        };
        self.for_each(&range, item, false)
    }

    fn for_local(&mut self) -> Option<String> {
        let (id, name) = self.pick(&[Ty::Array, Ty::List, Ty::Texts], |this, id| {
            this.vars[id].saved
        })?;
        let ty = self.vars[id].ty;
        let (owned, borrowed) = if ty == Ty::Texts {
            (Ty::Text, Ty::TextRef)
        } else {
            (Ty::Num, Ty::NumRef)
        };
        if (ty.is_copy() || self.is_movable(id)) && self.rng.bool() {
            self.flow.lost.extend((!ty.is_copy()).then_some(id));
            let source = name + self.one_of(&["", "", ".into_iter().rev()"]);
            return Some(self.for_each(&source, owned, true));
        }
        self.borrowed.push(id);
        Some(match self.rng.u32(..3) {
            0 => self.for_each(&format!("&{name}"), borrowed, false),
            1 => self.for_each(&format!("{name}.iter().rev()"), borrowed, false),
            _ => self.for_each(&format!("{name}.iter().cloned()"), owned, false),
        })
    }

    /// A `mut` variable has no type to be saved by, unless it is an element of a list the loop owns.
    fn for_each(&mut self, source: &str, item: Ty, owns_list: bool) -> String {
        self.for_body(source, |this| {
            let name = this.name();
            if this.one_in(8) {
                return "_".to_owned();
            }
            let mutable = matches!(item, Ty::Num | Ty::Text) && this.one_in(3);
            this.declare(Var {
                mutable,
                saved: owns_list || !mutable,
                ..Var::saved(name, item)
            });
            format!("{}{name}", if mutable { "mut " } else { "" })
        })
    }

    fn for_pairs(&mut self) -> String {
        let (source, prefix) = self.one_of(&[("PAIRS", ""), ("&PAIRS", "&")]);
        self.for_body(source, |this| {
            let [first, second] = this.two_names();
            this.declare(Var::saved(first, Ty::Num));
            this.declare(Var::saved(second, Ty::Integer));
            format!("{prefix}({first}, {second})")
        })
    }

    fn for_body(&mut self, source: &str, pattern: impl FnOnce(&mut Self) -> String) -> String {
        self.looping(Kind::Loop, Ty::Unit, |this| {
            let (finished, first_binding, pattern) =
                (this.flow.clone(), this.vars.len(), pattern(this));
            let opening = this.annotate_bindings(first_binding);
            let body = this.block_after(opening, Ty::Unit, true);
            this.flow = finished;
            format!("for {pattern} in {source} {body}")
        })
    }
}
