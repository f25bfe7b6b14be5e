//! Running one of the first bodies as a child: awaited, guarded, looped over, moved in or lent.

use super::{
    CHILDREN, Generator,
    jumps::Kind,
    only_observes,
    scope::{Ty, Var},
};

impl Generator {
    /// A child that this body's context can run.
    fn child(&mut self) -> Option<u64> {
        let fits = |&child: &u64| only_observes(child) || !only_observes(self.index);
        let children: Vec<_> = (0..self.index.min(CHILDREN)).filter(fits).collect();
        self.rng.choice(children)
    }

    fn call(&mut self, child: u64) -> String {
        let [number, text] = self.operands(Ty::Num, Ty::Text);
        format!("«body{child}::ours(¦stage.spawn(body{child}::twin(stage, »{number}, {text})«¦)»")
    }

    /// `until` and `limit`, at least one, in any order.
    fn guards(&mut self) -> String {
        let count = self.rng.usize(1..=2);
        let guard = |_| match self.rng.bool() {
            true => format!(
                ".limit({} % 4)",
                self.read_only(|this| this.operand(Ty::Num))
            ),
            false => {
                // It is asked again after each suspension.
                self.lose_unsaved();
                format!(
                    ".until(|| {})",
                    self.capturing(|this| this.enclosed(|this| this.expr(Ty::Flag)))
                )
            }
        };
        "«¦.guarded()»".to_owned() + &(0..count).map(guard).collect::<String>()
    }

    pub fn awaited(&mut self) -> Option<String> {
        self.await_with(|_| String::new(), "0")
    }

    pub fn guarded_await(&mut self) -> Option<String> {
        self.await_with(|this| this.scoped(Self::guards), "None")
    }

    fn await_with(&mut self, guards: fn(&mut Self) -> String, if_finished: &str) -> Option<String> {
        let child = self.child().filter(|_| self.mode.suspend)?;
        let code = match self.kept_child() {
            Some((id, name)) => {
                let source = self.hand_over(id, &name);
                let guards = self.reserving(&name, guards);
                format!(
                    "(if {name}.is_done() {{ {if_finished} }} else {{ {source}{guards}.await }})"
                )
            }
            None => format!("{}{}.await", self.call(child), guards(self)),
        };
        self.suspended();
        Some(code)
    }

    fn kept_child(&mut self) -> Option<(usize, String)> {
        (self.can_reserve() && !self.one_in(4)).then_some(())?;
        self.pick(&[Ty::Child], |this, id| id >= this.mode.first_writable)
    }

    /// Moves in the child that a local holds, or lends it.
    fn hand_over(&mut self, id: usize, name: &str) -> String {
        if self.is_movable(id) && self.one_in(3) {
            self.flow.lost.insert(id);
            return format!("{name}«¦.owned()»");
        }
        format!("«(&mut {name})¦{name}.lend()»")
    }

    pub fn child_in_a_local(&mut self) -> Option<String> {
        let child = self.child().filter(|_| self.mode.suspend)?;
        let (call, name) = (
            self.call(child),
            self.two_names().into_iter().find(|&name| name != "cx")?,
        );
        let is_cancelled = self.sees_context().is_some() && self.rng.bool();
        let id = self.declare(Var {
            mutable: true,
            ..Var::saved(name, Ty::Child)
        });
        let end = if is_cancelled {
            self.borrowed.push(id);
            format!(";«\ndefer! {{ {name}.cancel(cx); }}¦»")
        } else {
            "«¦.unowned()»;".to_owned()
        };
        let first_use = self.choose(&[
            (2, &Self::guarded_await),
            (1, &Self::tick),
            (1, &Self::for_child),
        ]);
        Some(format!(
            "let mut {name}«: body{child}::Ours¦» = {call}{end}\n{first_use};"
        ))
    }

    pub fn tick(&mut self) -> Option<String> {
        self.sees_context()
            .filter(|()| self.mode.write_context || only_observes(self.index))?;
        let (_, name) = self.kept_child()?;
        Some(format!("{name}.«tick(cx)¦next()»"))
    }

    pub fn for_child(&mut self) -> Option<String> {
        let child = self.child().filter(|_| self.mode.suspend)?;
        let code = self.scoped(|this| match this.kept_child() {
            Some((id, name)) => {
                let source = this.hand_over(id, &name);
                this.reserving(&name, |this| this.for_actions(source))
            }
            None => {
                let source = this.call(child);
                this.for_actions(source)
            }
        });
        Some(code)
    }

    fn for_actions(&mut self, mut source: String) -> String {
        if self.rng.bool() {
            source += &self.guards();
        }
        self.lose_unsaved();
        self.breakable(Kind::Loop, Ty::Unit, |this| {
            let (finished, name) = (this.flow.clone(), this.name());
            let (first_binding, pattern) =
                (this.vars.len(), this.binding(Var::untyped(name, Ty::Num)));
            // Only a `for` that suspends runs over a child.
            let opening = format!(
                "{}{};\n",
                this.annotate_bindings(first_binding),
                this.yield_action().expect("it may suspend")
            );
            let body = this.block_after(opening, Ty::Unit, true);
            this.flow = finished;
            format!("for {pattern} in {source} {body}")
        })
    }
}
