//! `if`, `match`, `let else`, and their conditions and patterns.

use super::{
    Generator,
    scope::{Flow, Ty, Var},
};

impl Generator {
    pub fn if_else(&mut self, ty: Ty) -> String {
        let (head, skipped) = self.scoped(|this| {
            let first_binding = this.vars.len();
            let (condition, skipped) = this.condition(false);
            let opening = this.annotate_bindings(first_binding);
            // One branch always has a value, which gives the whole its type.
            (
                format!(
                    "if {condition} {}",
                    this.block_after(opening, ty, ty == Ty::Unit)
                ),
                skipped,
            )
        });
        let after_then = std::mem::replace(&mut self.flow, skipped);
        let otherwise = self.choose(&[
            (3, &|_| (ty == Ty::Unit).then(String::new)),
            (3, &|this| {
                Some(format!(
                    " else {}",
                    this.block_after(String::new(), ty, true)
                ))
            }),
            (1, &|this| Some(format!(" else {}", this.if_else(ty)))),
        ]);
        self.flow.join(after_then);
        head + &otherwise
    }

    /// A chain of tests and `let`s, whose bindings it declares, and the flow where it fails.
    pub fn condition(&mut self, continues_a_chain: bool) -> (String, Flow) {
        let mut failed = Flow {
            unreachable: true,
            ..self.flow.clone()
        };
        let count = self.one_of(&[1, 1, 1, 2, 3]);
        let mut suspensions_in_first = 0;
        let part = |index| {
            let (lost, vars) = (self.flow.lost.clone(), self.vars.len());
            let part = match self.one_in(3) {
                true => {
                    let (value, content) = self.optional_value();
                    format!("let {} = {value}", self.some_pattern(content))
                }
                false if count == 1 && !continues_a_chain => self.expr(Ty::Flag),
                false => self.operand(Ty::Flag),
            };
            // `behavior!` counts on an assignment right of `&&` only where it takes the chain apart.
            if index == 0 {
                suspensions_in_first = self.suspensions;
            } else if self.suspensions == suspensions_in_first {
                self.flow.lost.extend(lost.range(..vars));
            }
            failed.join(self.flow.clone());
            part
        };
        let parts: Vec<_> = (0..count).map(part).collect();
        (parts.join(" && "), failed)
    }

    /// An `Option` to match on, and the type of what its `Some` binds.
    fn optional_value(&mut self) -> (String, Ty) {
        if self.rng.bool()
            && let Some((id, name)) = self.readable(&[Ty::MaybeText])
        {
            self.borrowed.push(id);
            return (format!("&{name}"), Ty::TextRef);
        }
        let (ty, content) = self.one_of(&[
            (Ty::Maybe, Ty::Num),
            (Ty::Maybe, Ty::Num),
            (Ty::MaybeText, Ty::Text),
        ]);
        (self.operand(ty), content)
    }

    pub fn some_pattern(&mut self, content: Ty) -> String {
        let var = Var::untyped(self.name(), content);
        if content == Ty::TextRef {
            let pattern = format!("Some({})", var.name);
            self.declare(var);
            return pattern;
        }
        format!("Some({})", self.binding(var))
    }

    pub fn match_arms(&mut self, ty: Ty) -> String {
        self.scoped(|this| {
            let (scrutinee, content) = match this.rng.bool() {
                true => (format!("{} % 4", this.operand(Ty::Num)), None),
                false => {
                    let (value, content) = this.optional_value();
                    (value, Some(content))
                }
            };
            let (before, count) = (this.flow.clone(), this.rng.usize(2..4));
            let (mut after, mut arms) = (
                Flow {
                    unreachable: true,
                    ..before.clone()
                },
                String::new(),
            );
            for index in 0..count {
                arms += &this.scoped(|this| this.arm(ty, content, index, index + 1 == count));
                after.join(std::mem::replace(&mut this.flow, before.clone()));
            }
            this.flow = after;
            format!("match {scrutinee} {{\n{arms}}}")
        })
    }

    fn arm(&mut self, ty: Ty, content: Option<Ty>, index: usize, is_last: bool) -> String {
        let first_binding = self.vars.len();
        let mut pattern = match content {
            _ if is_last => "_".to_owned(),
            Some(content) => self.some_pattern(content),
            None if self.rng.bool() => format!("{index} | 3"),
            None => {
                let var = Var::untyped(self.name(), Ty::Num);
                format!("{} @ 0..={}", self.binding(var), index + 1)
            }
        };
        if !is_last && self.rng.bool() {
            pattern += &format!(" if {}", self.read_only(|this| this.expr(Ty::Flag)));
        }
        let may_jump = index > 0;
        let body = self.choose(&[
            (5, &|this| {
                let opening = this.annotate_bindings(first_binding);
                Some(this.block_after(opening, ty, may_jump))
            }),
            (2, &|this| {
                if ty == Ty::Unit {
                    this.yield_action()
                } else {
                    Some(this.expr(ty))
                }
            }),
            (1, &|this| may_jump.then(|| this.jump())?),
        ]);
        format!("{pattern} => {body},\n")
    }

    pub fn let_else(&mut self) -> Option<String> {
        self.mode.leave_body.then_some(())?;
        let (value, content) = self.optional_value();
        let matched = self.flow.clone();
        let (statements, jump) = self.scoped(|this| (this.statements(), this.jump()));
        self.flow = matched;
        let (first_binding, pattern) = (self.vars.len(), self.some_pattern(content));
        let (jump, annotations) = (
            jump.expect("it can return"),
            self.annotate_bindings(first_binding),
        );
        Some(format!(
            "let {pattern} = {value} else {{\n{statements}{jump};\n}};\n{annotations}"
        ))
    }
}
