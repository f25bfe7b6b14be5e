//! `for` over a chain of iterator adapters, or over `each!`.

use super::{
    Generator,
    jumps::Kind,
    scope::{Ty, Var},
    tables::TABLES,
};

/// Something that a `for` can run over.
pub struct Source {
    pub code: String,
    pub item: Item,
    pub order: Order,
    /// The spelling without `.iter()` or `.into_iter()`, for where that is enough.
    pub bare: Option<String>,
}

#[derive(Clone)]
pub enum Item {
    One(Ty),
    Pair(Box<Item>, Box<Item>),
}

/// What is known of an iterator, which decides whether `rev` applies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Forwards,
    BothWays,
    /// Both ways, and of an exact size.
    Exact,
}

impl Source {
    pub fn new(code: impl Into<String>, item: Ty, order: Order) -> Self {
        Self {
            code: code.into(),
            item: Item::One(item),
            order,
            bare: None,
        }
    }

    /// A list's elements, by reference.
    pub fn borrowing(list: &str, item: Ty) -> Self {
        Self {
            bare: Some(format!("&{list}")),
            ..Self::new(format!("{list}.iter()"), item, Order::Exact)
        }
    }

    pub fn owning(list: &str, item: Ty) -> Self {
        Self {
            bare: Some(list.to_owned()),
            ..Self::new(format!("{list}.into_iter()"), item, Order::Exact)
        }
    }

    /// Adds a call that can only be reversed if the size is known.
    fn counted(&mut self, call: &str) {
        self.call(call);
        if self.order != Order::Exact {
            self.order = Order::Forwards;
        }
    }

    fn call(&mut self, call: &str) {
        self.code += call;
        self.bare = None;
    }
}

impl Generator {
    pub fn for_chain(&mut self) -> String {
        let source = self.calm(|this| this.chain(true));
        let code = self.spelling(&source);
        self.looping(Kind::Loop, Ty::Unit, |this| {
            this.for_items(&code, &source.item, true)
        })
    }

    /// A loop straight after the list that it may run over.
    pub fn for_new_table(&mut self) -> String {
        let (name, ty) = (self.name(), Ty::Table(self.one_of(TABLES)));
        let value = self.expr(ty);
        let pattern = self.binding(Var::saved(name, ty));
        format!(
            "let {pattern}: {} = {value};\n{}",
            ty.written(),
            self.scoped(Self::for_chain)
        )
    }

    fn spelling(&mut self, source: &Source) -> String {
        let bare = source.bare.as_ref().filter(|_| !self.one_in(3));
        bare.unwrap_or(&source.code).clone()
    }

    fn chain(&mut self, may_zip: bool) -> Source {
        let mut source = self.table();
        for _ in 0..self.one_of(&[0, 1, 1, 2, 2, 3, 4]) {
            self.iterator_adapter(&mut source, may_zip);
        }
        source
    }

    fn iterator_adapter(&mut self, source: &mut Source, may_zip: bool) {
        match (self.rng.u32(..8), source.item.clone()) {
            (0 | 1, _) if source.order != Order::Forwards => source.call(".rev()"),
            (2, item) => {
                source.counted(".enumerate()");
                source.item = Item::Pair(Item::One(Ty::Integer).into(), item.into());
            }
            (3, item) if may_zip => {
                let other = match self.one_in(6) {
                    true => self.open_range(),
                    false => self.chain(false),
                };
                if other.order != Order::Exact {
                    source.order = Order::Forwards;
                }
                source.counted(&format!(".zip({})", self.spelling(&other)));
                source.item = Item::Pair(item.into(), other.item.into());
            }
            (4, _) => source.counted(&format!(".step_by({})", self.count(1, 3))),
            (5, _) => source.counted(&format!(".skip({})", self.count(0, 3))),
            (_, Item::One(Ty::NumRef)) if self.rng.bool() => {
                source.call(self.one_of(&[".copied()", ".cloned()"]));
                source.item = Item::One(Ty::Num);
            }
            (_, Item::One(Ty::TextRef)) if self.rng.bool() => {
                source.call(".cloned()");
                source.item = Item::One(Ty::Text);
            }
            _ => source.counted(&format!(".take({})", self.count(1, 4))),
        }
    }

    /// A `usize`, written out or computed, that is one of the `span` from `least` on.
    pub fn count(&mut self, least: usize, span: usize) -> String {
        match self.rng.bool() {
            true => self.rng.usize(least..least + span).to_string(),
            false if least == 0 => format!("{} as usize % {span}", self.operand(Ty::Num)),
            false => format!("{least} + {} as usize % {span}", self.operand(Ty::Num)),
        }
    }

    /// `each!` makes its list anew, so the expression has no effects. A variable outlives a
    /// suspension only where the list stays the same.
    pub fn for_afresh(&mut self) -> Option<String> {
        self.sees_context().filter(|()| self.mode.suspend)?;
        self.lose_unsaved();
        let number = self.hold(&[Ty::Num], "TWO");
        let (list, item, is_steady) = match self.rng.u32(..8) {
            0 => ("cx.gusts()".to_owned(), Ty::Num, false),
            1 => ("0..cx.wind«¦()» % 4".to_owned(), Ty::Num, false),
            2 if self.only_observes() => ("&cx.script".to_owned(), Ty::NumRef, true),
            3 => (
                format!("cx.steps().filter(|step| step % 3 != {number} % 3)"),
                Ty::Num,
                true,
            ),
            4 => (
                format!("cx.steps().rev().map(|step| mix(step, {number}).to_string())"),
                Ty::Text,
                true,
            ),
            5 | 6 => {
                let list = self.hold(&[Ty::List, Ty::Array], "STEPS");
                (format!("{list}.iter().chain(SLICE)"), Ty::NumRef, true)
            }
            _ => ("cx.steps()".to_owned(), Ty::Num, true),
        };
        let source = format!("each«!(¦(|| »{list})");
        Some(self.breakable(Kind::Loop, Ty::Unit, |this| {
            this.for_items(&source, &Item::One(item), is_steady)
        }))
    }

    /// A variable that stays as it is for the rest of the scope, or else the constant.
    fn hold(&mut self, types: &[Ty], constant: &str) -> String {
        let Some((id, name)) = self.pick(types, |this, id| !this.vars[id].watched) else {
            return constant.to_owned();
        };
        self.borrowed.push(id);
        name
    }

    /// A loop that starts by showing its variables, perhaps on both sides of a suspension.
    fn for_items(&mut self, source: &str, item: &Item, are_saved: bool) -> String {
        let (finished, mut names) = (self.flow.clone(), Vec::new());
        let pattern = self.item_pattern(item, are_saved, &mut names);
        let shown: String = names.iter().map(|name| format!("&{name}, ")).collect();
        let opening = if self.mode.suspend {
            self.suspended();
            let times = 1 + usize::from(are_saved && self.rng.bool());
            format!("«yield ¦stage.pause(»digest(&({shown}))«¦).await»;\n").repeat(times)
        } else if self.sees_context().is_some() {
            format!("cx.log({}, &({shown}));\n", self.serial())
        } else {
            String::new()
        };
        let inner = self.for_row().unwrap_or_default();
        let body = self.block_after(opening + &inner, Ty::Unit, true);
        self.flow = finished;
        format!("for {pattern} in {source} {body}")
    }

    /// A loop over the variable of the loop around it.
    fn for_row(&mut self) -> Option<String> {
        self.vars.last().filter(|var| var.ty == Ty::Row)?;
        self.compound(&[(1, &|this| Some(this.scoped(Self::for_chain) + "\n"))])
    }

    fn item_pattern(&mut self, item: &Item, saved: bool, names: &mut Vec<&'static str>) -> String {
        let mut ty = match item {
            Item::Pair(left, right) if !self.one_in(4) => {
                let left = self.item_pattern(left, saved, names);
                return format!("({left}, {})", self.item_pattern(right, saved, names));
            }
            Item::Pair(..) => Ty::Opaque,
            Item::One(ty) => *ty,
        };
        let name = self.name();
        if names.contains(&name) {
            return "_".to_owned();
        }
        let mut pattern = name.to_owned();
        if ty == Ty::NumRef && self.rng.bool() {
            (ty, pattern) = (Ty::Num, format!("&{name}"));
        }
        names.push(name);
        self.declare(Var {
            saved,
            ..Var::saved(name, ty)
        });
        pattern
    }
}
