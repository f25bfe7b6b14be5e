//! `race!` and `join!`, awaited or looped over.

use super::{
    Generator,
    adapters::{Action, Child},
    scope::Ty,
};

const MOST_NESTED: usize = 2;

/// A local that holds a child.
type Kept = (usize, String);

impl Generator {
    /// A number made from a group's results.
    pub fn awaited_group(&mut self) -> Option<String> {
        self.run_group("0", |this, mut group| {
            if group.action != Action::Number {
                this.map_yield(&mut group);
            }
            this.suspended();
            format!("digest(&{}.await)", group.code)
        })
        .map(|code| format!("({code})"))
    }

    pub fn for_group(&mut self) -> Option<String> {
        self.run_group("", Self::for_actions)
    }

    /// Up to two lanes come from locals, which must not have finished.
    fn run_group(
        &mut self,
        if_finished: &str,
        run: impl FnOnce(&mut Self, Child) -> String,
    ) -> Option<String> {
        self.child().filter(|_| self.mode.suspend)?;
        let (reserved, mut kept) = (self.reserved.len(), Vec::new());
        while let Some(local) = self.kept_child() {
            self.reserved.push(local.1.clone());
            kept.push(local);
        }
        let finished: Vec<_> = kept
            .iter()
            .map(|(_, name)| format!("{name}.is_done()"))
            .collect();
        let code = self.optional(|this| {
            this.scoped(|this| {
                let group = this.calm(|this| this.group(&mut kept, 1));
                run(this, group)
            })
        });
        self.reserved.truncate(reserved);
        Some(match finished.join(" || ").as_str() {
            "" => code,
            finished => format!("if {finished} {{ {if_finished} }} else {{\n{code}\n}}"),
        })
    }

    fn group(&mut self, kept: &mut Vec<Kept>, level: usize) -> Child {
        let count = match self.one_in(12) {
            true => self.rng.usize(4..=8),
            false => self.one_of(&[2, 2, 3]),
        };
        // Each lane costs as much to compile as a construct does.
        self.budget = self.budget.saturating_sub(count);
        let lanes: Vec<_> = (0..count).map(|_| self.lane(kept, level)).collect();
        let code: Vec<_> = lanes
            .iter()
            .map(|lane| format!("{}«¦.lane()»", lane.code))
            .collect();
        let name = self.one_of(&["race", "join"]);
        let mut group = Child {
            action: Action::Tuple,
            ..Child::new(
                format!("{name}«!(¦([»\n{}\n«)¦])»", code.join(",\n")),
                lanes.iter().all(|lane| lane.only_observes),
            )
        };
        let guards = self.one_of(&[0, 0, 0, 1, 1, 2]);
        self.adapt(&mut group, guards);
        group
    }

    fn lane(&mut self, kept: &mut Vec<Kept>, level: usize) -> Child {
        if level <= MOST_NESTED && self.one_in(8) {
            return self.group(kept, level + 1);
        }
        let mut lane = if !self.one_in(3)
            && let Some((id, name)) = kept.pop()
        {
            self.hand_over(id, &name)
        } else if self.one_in(6) {
            self.recital()
        } else {
            let child = self.child().expect("a group is only begun if there is one");
            self.call(child)
        };
        let guards = self.one_of(&[0, 0, 0, 1, 1, 2]);
        self.adapt(&mut lane, guards);
        lane
    }

    /// A lane that needs no context, and whose action and result are not `Copy`.
    fn recital(&mut self) -> Child {
        let count = self.operand(Ty::Num);
        let code = format!("«recite(¦recite_twin(stage, »{count} % 4)«.with(|_| &())¦»");
        Child {
            action: Action::Text,
            ..Child::new(code, true)
        }
    }
}
