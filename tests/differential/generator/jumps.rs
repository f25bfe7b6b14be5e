//! `break`, `continue` and `return`, and what they can aim at.

use super::{
    Generator,
    locals::OWNING,
    scope::{Flow, Mode, Ty},
};

/// An enclosing loop or labelled block.
pub struct Target {
    label: Option<String>,
    kind: Kind,
    ty: Ty,
    at_breaks: Flow,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Block,
    Loop,
    /// A `while` whose condition is being written, from where nothing jumps to it.
    Condition,
}

impl Generator {
    /// Labels what `write` gives. That leaves the flow as it is where the construct ends by itself.
    pub fn breakable(
        &mut self,
        kind: Kind,
        ty: Ty,
        write: impl FnOnce(&mut Self) -> String,
    ) -> String {
        let label = (kind == Kind::Block || self.rng.bool()).then(|| self.label());
        self.targets.push(Target {
            label: label.clone(),
            kind,
            ty,
            at_breaks: Flow {
                unreachable: true,
                ..self.flow.clone()
            },
        });
        let code = self.scoped(write);
        let target = self.targets.pop().expect("pushed above");
        self.flow.join(target.at_breaks);
        label.map_or(String::new(), |label| format!("{label}: ")) + &code
    }

    fn label(&mut self) -> String {
        match self.shadows_labels {
            true => self.one_of(&["'x", "'y", "'dispatch"]).to_owned(),
            false => format!("'block{}", self.targets.len()),
        }
    }

    pub fn end_loop_condition(&mut self) {
        self.targets.last_mut().expect("in a loop").kind = Kind::Loop;
    }

    pub fn loop_depth(&self) -> usize {
        self.targets
            .iter()
            .filter(|target| target.kind != Kind::Block)
            .count()
    }

    pub fn labelled_block(&mut self, ty: Ty) -> String {
        self.breakable(Kind::Block, ty, |this| {
            let opening = this.statements() + &this.conditional_jump().unwrap_or_default() + "\n";
            this.block_after(opening, ty, false)
        })
    }

    fn reachable_targets(&self) -> Vec<usize> {
        let can_be_named = |&index: &usize| {
            let (target, inner) = (&self.targets[index], &self.targets[index + 1..]);
            let is_labelled =
                target.label.is_some() && inner.iter().all(|inner| inner.label != target.label);
            target.kind != Kind::Condition && (is_labelled || inner.is_empty())
        };
        (self.mode.first_target..self.targets.len())
            .filter(can_be_named)
            .collect()
    }

    fn can_jump(&self) -> bool {
        self.mode.leave_body || !self.reachable_targets().is_empty()
    }

    pub fn jump(&mut self) -> Option<String> {
        self.can_jump().then_some(())?;
        let targets = self.reachable_targets();
        let code = match self.rng.choice(targets) {
            Some(index) if self.targets[index].kind == Kind::Loop && self.one_in(3) => {
                format!("continue{}", self.label_of(index))
            }
            Some(index) if !self.mode.leave_body || !self.one_in(5) => self.break_to(index),
            _ => format!("return{}", self.jump_value(self.returns)),
        };
        self.flow.unreachable = true;
        Some(code)
    }

    pub fn break_to(&mut self, index: usize) -> String {
        let code = format!(
            "break{}{}",
            self.label_of(index),
            self.jump_value(self.targets[index].ty)
        );
        self.targets[index].at_breaks.join(self.flow.clone());
        self.flow.unreachable = true;
        code
    }

    fn label_of(&mut self, index: usize) -> String {
        let is_implied = index + 1 == self.targets.len()
            && self.targets[index].kind == Kind::Loop
            && self.rng.bool();
        self.targets[index]
            .label
            .as_ref()
            .filter(|_| !is_implied)
            .map_or(String::new(), |label| format!(" {label}"))
    }

    fn jump_value(&mut self, ty: Ty) -> String {
        if ty == Ty::Unit {
            String::new()
        } else {
            format!(" {}", self.operand(ty))
        }
    }

    pub fn conditional_jump(&mut self) -> Option<String> {
        // Returning often from the top level would leave the rest of the body untried.
        (self.can_jump() && (!self.targets.is_empty() || self.one_in(3))).then_some(())?;
        Some(format!(
            "if {} {{\n{};\n}}",
            self.expr(Ty::Flag),
            self.optional(Self::jump)?
        ))
    }

    /// Moves a variable on a way out, even one that later turns of the loop still need.
    pub fn move_and_leave(&mut self) -> Option<String> {
        self.sees_context().filter(|()| self.mode.leave_body)?;
        let (id, name) = self.pick(OWNING, Self::is_free)?;
        let leaves_its_loops = |&index: &usize| {
            self.targets[..index]
                .iter()
                .filter(|target| target.kind != Kind::Block)
                .count()
                <= self.vars[id].loops
        };
        let (target, serial) = (
            self.reachable_targets().into_iter().rfind(leaves_its_loops),
            self.serial(),
        );
        let jump = self.optional(|this| {
            this.flow.lost.insert(id);
            let mode = Mode {
                first_target: this.targets.len(),
                ..this.mode
            };
            let jump = this.in_mode(mode, |this| match target {
                Some(index) => this.break_to(index),
                None => format!("return{}", this.jump_value(this.returns)),
            });
            this.flow.unreachable = true;
            jump
        });
        Some(format!(
            "if cx.roll() % 4 == 0 {{\ncx.log_value({serial}, {name});\n{jump};\n}}"
        ))
    }
}
