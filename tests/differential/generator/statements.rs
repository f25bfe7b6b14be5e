//! Blocks, and the statements whose effects the test can see.

use super::{
    CHILDREN, Generator, LONG,
    scope::{Mode, Ty},
};

const PRINTABLE: &[Ty] = &[
    Ty::Num,
    Ty::Flag,
    Ty::Maybe,
    Ty::Array,
    Ty::Text,
    Ty::MaybeText,
    Ty::List,
    Ty::Texts,
    Ty::Integer,
    Ty::NumRef,
    Ty::TextRef,
    Ty::Opaque,
];

impl Generator {
    pub fn body(&mut self) -> String {
        let mut code = self.farewell();
        while self.budget > 0 || self.suspensions == 0 {
            code += &self.statement();
        }
        code + &self.long_run() + &self.tail(self.returns)
    }

    /// Most children say when they end, which shows the order in which lanes are cancelled.
    fn farewell(&self) -> String {
        if self.index + 1 >= CHILDREN {
            return String::new();
        }
        deferred(&format!("cx.log({}, &\"ended\");\n", self.index)) + "\n"
    }

    pub fn block(&mut self, ty: Ty) -> String {
        self.block_after(String::new(), ty, false)
    }

    /// A block that starts with `opening`, and has a value of `ty` unless it `may_jump` instead.
    pub fn block_after(&mut self, opening: String, ty: Ty, may_jump: bool) -> String {
        self.scoped(|this| {
            let statements = this.statements();
            let jump = (may_jump && this.one_in(4)).then(|| this.jump()).flatten();
            let end = match jump {
                Some(jump) => jump + this.one_of(&[";", ""]),
                None => this.tail(ty),
            };
            format!("{{\n{opening}{statements}{end}\n}}")
        })
    }

    fn tail(&mut self, ty: Ty) -> String {
        match ty {
            Ty::Unit if self.one_in(6) => self.yield_action().unwrap_or_default(),
            Ty::Unit => String::new(),
            _ => self.expr(ty),
        }
    }

    pub fn statements(&mut self) -> String {
        let code: String = (0..self.rng.usize(1..4))
            .map(|_| self.statement())
            .collect();
        if self.mode.suspend && self.depth < 3 && self.rng.bool() {
            code + &self.long_run()
        } else {
            code
        }
    }

    fn long_run(&mut self) -> String {
        let mut code = String::new();
        let enough = self.suspensions
            + if std::mem::take(&mut self.owes_long_block) {
                LONG
            } else {
                0
            };
        while self.suspensions < enough {
            self.budget = 2;
            // Rare exits, so that runs get to the far end.
            let first_target = if self.one_in(8) {
                self.mode.first_target
            } else {
                self.targets.len()
            };
            let leave_body = self.mode.leave_body && self.one_in(8);
            code += &self.in_mode(
                Mode {
                    first_target,
                    leave_body,
                    ..self.mode
                },
                Self::statement,
            );
        }
        code
    }

    fn statement(&mut self) -> String {
        let code = self.choose(&[
            (6, &|this| Some(this.yield_action()? + ";")),
            (4, &Self::log_variable),
            (1, &Self::write_context),
            (4, &|this| Some(this.declaration())),
            (4, &Self::assignment),
            (10, &Self::compound_statement),
        ]);
        code + "\n"
    }

    fn compound_statement(&mut self) -> Option<String> {
        self.compound(&[
            (5, &|this| Some(this.if_else(Ty::Unit))),
            (3, &|this| Some(this.match_arms(Ty::Unit))),
            (1, &|this| Some(this.block(Ty::Unit))),
            (2, &|this| Some(this.labelled_block(Ty::Unit))),
            (2, &|this| Some(this.plain_loop(Ty::Unit))),
            (2, &|this| Some(this.while_loop())),
            (5, &|this| Some(this.for_loop())),
            (2, &Self::let_else),
            (4, &Self::conditional_jump),
            (2, &Self::move_and_leave),
            (4, &Self::defer),
            (2, &Self::log_value),
            (2, &|this| Some(this.awaited()? + ";")),
            (2, &Self::child_in_a_local),
            (1, &Self::waiting_child),
            (2, &Self::for_child),
            (1, &|this| Some(this.awaited_group()? + ";")),
            (1, &Self::for_group),
            (1, &|this| Some(this.for_new_table())),
            (2, &Self::late_initialisation),
            (2, &Self::move_and_refill),
            (3, &Self::reference),
            (1, &Self::move_closure),
        ])
    }

    pub fn yield_action(&mut self) -> Option<String> {
        self.mode.suspend.then_some(())?;
        let action = self.expr(Ty::Num);
        self.suspended();
        Some(format!("«yield ¦stage.pause(»{action}«¦).await»"))
    }

    fn log_variable(&mut self) -> Option<String> {
        self.sees_context()?;
        let serial = self.serial();
        Some(match self.readable(PRINTABLE) {
            Some((_, name)) if self.one_in(4) => {
                format!("cx.log({serial}, &format!(\"{{{name}:?}}\"));")
            }
            Some((_, name)) => format!("cx.log({serial}, &{name});"),
            None => format!("cx.log({serial}, &());"),
        })
    }

    fn log_value(&mut self) -> Option<String> {
        self.sees_context()?;
        let (serial, ty) = (self.serial(), self.value_type());
        let value = self.in_mode(
            Mode {
                write_context: false,
                ..self.mode
            },
            |this| this.expr(ty),
        );
        Some(format!("cx.log_value({serial}, {value});"))
    }

    fn write_context(&mut self) -> Option<String> {
        self.sees_context().filter(|()| self.mode.write_context)?;
        Some(format!(
            "cx.«total += ¦add_to_total(»{}«¦)»;",
            self.expr(Ty::Num)
        ))
    }

    fn defer(&mut self) -> Option<String> {
        self.sees_context().filter(|()| self.mode.defer)?;
        let (serial, write_context) = (self.serial(), self.mode.write_context);
        let statements = self.capturing(|this| {
            this.enclosed(|this| {
                let mode = Mode {
                    deferred_after: this.vars.len(),
                    write_context,
                    ..this.mode
                };
                this.in_mode(mode, |this| this.scoped(Self::statements))
            })
        });
        Some(deferred(&format!(
            "cx.log({serial}, &\"deferred\");\n{statements}"
        )))
    }
}

fn deferred(statements: &str) -> String {
    format!("«defer! ¦let _guard = OnDrop(|| »{{\n{statements}}}«¦);»")
}
