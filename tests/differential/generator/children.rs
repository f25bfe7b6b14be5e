//! Running one of the first bodies as a child: awaited, guarded, looped over, moved in or lent.

use super::{
    CHILDREN, DERIVES, Generator,
    adapters::{Action, Child},
    jumps::Kind,
    only_observes,
    scope::{Ty, Var},
};

/// The source of the enums that hold any child, and any that only observes.
pub fn enums() -> String {
    let variants = |wanted: fn(u64) -> bool| -> String {
        (0..CHILDREN)
            .filter(|&child| wanted(child))
            .map(|child| format!("Body{child}(body{child}::Ours), "))
            .collect()
    };
    format!(
        "behavior!(\n{DERIVES}\ntype Each;\nenum Actor {{ {} }}\nenum Observer {{ {} }}\n);\n\n",
        variants(|_| true),
        variants(only_observes)
    )
}

impl Generator {
    /// A child that this body's context can run.
    pub fn child(&mut self) -> Option<u64> {
        let fits = |&child: &u64| only_observes(child) || !self.only_observes();
        let children: Vec<_> = (0..self.index.min(CHILDREN)).filter(fits).collect();
        self.rng.choice(children)
    }

    pub fn call(&mut self, child: u64) -> Child {
        let [number, text] = self.operands(Ty::Num, Ty::Text);
        let code = format!(
            "«body{child}::ours(¦stage.spawn(body{child}::twin(stage, »{number}, {text})«¦)»"
        );
        Child::new(code, only_observes(child))
    }

    pub fn awaited(&mut self) -> Option<String> {
        self.await_with(0, "0")
    }

    pub fn guarded_await(&mut self) -> Option<String> {
        let guards = self.rng.usize(1..=2);
        self.await_with(guards, "None")
    }

    fn await_with(&mut self, guards: usize, if_finished: &str) -> Option<String> {
        let child = self.child().filter(|_| self.mode.suspend)?;
        let code = self.scoped(|this| match this.kept_child() {
            Some((id, name)) => {
                let mut child = this.hand_over(id, &name);
                this.reserving(&name, |this| this.adapt(&mut child, guards));
                let code = child.code;
                format!("(if {name}.is_done() {{ {if_finished} }} else {{ {code}.await }})")
            }
            None => {
                let mut child = this.call(child);
                this.adapt(&mut child, guards);
                child.code + ".await"
            }
        });
        self.suspended();
        Some(code)
    }

    pub fn kept_child(&mut self) -> Option<(usize, String)> {
        (self.can_reserve() && !self.one_in(4)).then_some(())?;
        self.pick(&[Ty::Child], |this, id| id >= this.mode.first_writable)
    }

    /// Moves in the child that a local holds, or lends it.
    pub fn hand_over(&mut self, id: usize, name: &str) -> Child {
        // Only `behavior!` can tell that a started child would be moved in later, and so cancel it.
        let now = self.suspensions;
        let has_waited = *self.vars[id].started_at.get_or_insert(now) < now;
        let code = if self.is_movable(id) && !has_waited && self.one_in(3) {
            self.flow.lost.insert(id);
            format!("{name}«¦.owned()»")
        } else {
            format!("«(&mut {name})¦{name}.lend()»")
        };
        Child::new(code, self.only_observes())
    }

    /// The type of a local for `child`, and what turns the child into that.
    fn holder(&mut self, child: u64) -> (String, &'static str) {
        if self.index < CHILDREN || self.rng.bool() {
            (format!("body{child}::Ours"), "")
        } else if self.only_observes() || (only_observes(child) && self.rng.bool()) {
            ("Observer".to_owned(), ".into()")
        } else {
            ("Actor".to_owned(), ".into()")
        }
    }

    pub fn child_in_a_local(&mut self) -> Option<String> {
        let child = self.child().filter(|_| self.mode.suspend)?;
        let (call, name) = (
            self.call(child).code,
            self.two_names().into_iter().find(|&name| name != "cx")?,
        );
        let is_cancelled = self.sees_context().is_some() && self.rng.bool();
        let id = self.declare(Var {
            mutable: true,
            ..Var::saved(name, Ty::Child)
        });
        let end = if is_cancelled {
            self.borrowed.push(id);
            format!(";«\ndefer! {{ {name}.cancel{}(cx); }}¦»", self.sharing())
        } else {
            "«¦.unowned()»;".to_owned()
        };
        let first_use = self.choose(&[
            (2, &Self::guarded_await),
            (1, &Self::tick),
            (1, &Self::for_child),
            (2, &Self::awaited_group),
            (1, &Self::for_group),
        ]);
        let (ty, conversion) = self.holder(child);
        Some(format!(
            "let mut {name}«: {ty}¦» = {call}«{conversion}¦»{end}\n{first_use};"
        ))
    }

    /// A started child that waits to be moved in, which is sure to happen.
    pub fn waiting_child(&mut self) -> Option<String> {
        let child = self.child().filter(|_| self.mode.suspend)?;
        self.sees_context()
            .filter(|()| self.mode.write_context || self.only_observes())?;
        let (call, sharing) = (self.call(child).code, self.sharing());
        self.suspended();
        Some(format!(
            "{{ let mut w«: body{child}::Ours¦» = {call};\nw.«tick{sharing}(cx)¦next()»;\n\
             «yield ¦stage.pause(»1«¦).await»;\nif !w.is_done() {{ w.await; }} }}"
        ))
    }

    pub fn tick(&mut self) -> Option<String> {
        self.sees_context()
            .filter(|()| self.mode.write_context || self.only_observes())?;
        let (id, name) = self.kept_child()?;
        self.vars[id].started_at.get_or_insert(self.suspensions);
        Some(format!("{name}.«tick{}(cx)¦next()»", self.sharing()))
    }

    /// The suffix of a method that takes a shared context even on an enum of children named by path.
    fn sharing(&self) -> &'static str {
        if self.only_observes() { "_shared" } else { "" }
    }

    pub fn for_child(&mut self) -> Option<String> {
        let child = self.child().filter(|_| self.mode.suspend)?;
        let guards = self.one_of(&[0, 0, 1, 2]);
        let run = |this: &mut Self, mut child| {
            this.adapt(&mut child, guards);
            this.for_actions(child)
        };
        let code = self.scoped(|this| match this.kept_child() {
            Some((id, name)) => {
                let child = this.hand_over(id, &name);
                this.reserving(&name, |this| run(this, child))
            }
            None => {
                let child = this.call(child);
                run(this, child)
            }
        });
        Some(code)
    }

    pub fn for_actions(&mut self, child: Child) -> String {
        self.lose_unsaved();
        self.breakable(Kind::Loop, Ty::Unit, |this| {
            let finished = this.flow.clone();
            let (pattern, kept) = this.loop_variable(child.action);
            // Only a `for` that suspends runs over a child.
            let opening = format!("{kept}{};\n", this.yield_action().expect("it may suspend"));
            let body = this.block_after(opening, Ty::Unit, true);
            this.flow = finished;
            format!("for {pattern} in {} {body}", child.code)
        })
    }

    /// The pattern of a `for` over a child, and the statements that keep what it binds.
    fn loop_variable(&mut self, action: Action) -> (String, String) {
        let (first_binding, name) = (self.vars.len(), self.name());
        if action == Action::Number {
            let pattern = self.binding(Var::untyped(name, Ty::Num));
            return (pattern, self.annotate_bindings(first_binding));
        }
        let (pattern, number) = self.action_pattern(action);
        self.declare(Var::saved(name, Ty::Num));
        let shown = format!("«yield ¦stage.pause(»{name}«¦).await»");
        self.suspended();
        (pattern, format!("let {name}: u32 = {number};\n{shown};\n"))
    }
}
