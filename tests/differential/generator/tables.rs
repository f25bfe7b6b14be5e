//! What a chain of iterator adapters starts from: a constant, a range or a typed local.

use super::{
    Generator,
    scope::Ty,
    sources::{Order, Source},
};

/// A type of local that is only there to be looped over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Table {
    /// An alias of a `Vec`.
    Route,
    Boxed,
    Deque,
    /// It derefs to a slice, but has an `iter` of its own.
    Ring,
    /// A struct with a list in a field.
    Combo,
    Grid,
    Span,
}

pub const TABLES: &[Table] = {
    use Table::*;
    &[Route, Boxed, Deque, Ring, Combo, Grid, Span]
};

impl Table {
    pub fn written(self) -> &'static str {
        match self {
            Self::Route => "Route",
            Self::Boxed => "Box<[u32]>",
            Self::Deque => "VecDeque<u32>",
            Self::Ring => "Ring",
            Self::Combo => "Combo",
            Self::Grid => "Vec<Vec<u32>>",
            Self::Span => "Range<u32>",
        }
    }

    /// A value that depends on `number`, in its length too.
    pub fn value(self, number: &str) -> String {
        match self {
            Self::Route => format!("numbers({number})"),
            Self::Boxed => format!("numbers({number}).into_boxed_slice()"),
            Self::Deque => format!("wrapped({number})"),
            Self::Ring => format!("Ring(numbers({number}))"),
            Self::Combo => format!("combo({number})"),
            Self::Grid => format!("grid({number})"),
            Self::Span => format!("span({number})"),
        }
    }
}

impl Generator {
    pub fn table(&mut self) -> Source {
        let local = (!self.one_in(3)).then(|| self.local_table()).flatten();
        local.unwrap_or_else(|| match self.one_in(3) {
            true => self.range(),
            false => self.constant_table(),
        })
    }

    fn range(&mut self) -> Source {
        let (range, item, order) = match self.rng.u32(..8) {
            0 => ("1..7".to_owned(), Ty::Integer, Order::Exact),
            1 => ("250..=u8::MAX".to_owned(), Ty::Integer, Order::Exact),
            2 => ("i8::MIN..-123".to_owned(), Ty::Integer, Order::Exact),
            3 => (
                "u64::MAX - 4..=u64::MAX".to_owned(),
                Ty::Integer,
                Order::BothWays,
            ),
            4 => (
                format!("-2..={} as i64 % 5 - 3", self.operand(Ty::Num)),
                Ty::Integer,
                Order::BothWays,
            ),
            5 => (
                format!("TWO..={} % 7", self.operand(Ty::Num)),
                Ty::Num,
                Order::BothWays,
            ),
            _ => {
                let [start, end] = self.operands(Ty::Num, Ty::Num);
                (format!("{start} % 3..{end} % 8"), Ty::Num, Order::Exact)
            }
        };
        Source::new(format!("({range})"), item, order)
    }

    /// It has no end, so something must be zipped with it.
    pub fn open_range(&mut self) -> Source {
        let range = format!("{}..", self.operand(Ty::Num));
        Source::new(range, Ty::Num, Order::Forwards)
    }

    fn constant_table(&mut self) -> Source {
        match self.rng.u32(..10) {
            0 => Source::owning("STEPS", Ty::Num),
            1 => Source::owning("SCRIPT", Ty::NumRef),
            2 => Source::owning("b\"236P\"", Ty::Opaque),
            3 => Source::borrowing("SPECIAL.steps", Ty::NumRef),
            4 if self.one_in(3) => Source::owning(&format!("ROWS[{}]", self.count(0, 3)), Ty::Num),
            4 => Source::borrowing("ROWS", Ty::Row),
            5 => Source::borrowing("PAIRS", Ty::Opaque),
            6 => {
                let text = self.one_of(&["MOTION", "\"2↘6\"", "SPECIAL.name"]);
                self.letters(text)
            }
            _ => {
                let list = self.one_of(&["STEPS", "SCRIPT", "SPECIAL.steps"]);
                let bounds = match self.rng.u32(..3) {
                    0 => format!("{}..", self.count(0, 4)),
                    1 => format!("..={}", self.count(0, 3)),
                    _ => format!("{}..{}", self.count(0, 2), self.count(1, 3)),
                };
                Source::borrowing(&format!("{list}[{bounds}]"), Ty::NumRef)
            }
        }
    }

    fn letters(&mut self, text: &str) -> Source {
        match self.rng.bool() {
            true => Source::new(format!("{text}.chars()"), Ty::Opaque, Order::BothWays),
            false => Source::new(format!("{text}.bytes()"), Ty::Integer, Order::Exact),
        }
    }

    fn local_table(&mut self) -> Option<Source> {
        let is_usable = |this: &Self, id: usize| this.vars[id].saved;
        let mut rare: Vec<_> = TABLES.iter().copied().map(Ty::Table).collect();
        rare.push(Ty::Row);
        let common = [Ty::Array, Ty::List, Ty::Texts, Ty::Text, Ty::TextRef];
        let (id, name) = self
            .pick(&rare, is_usable)
            .or_else(|| self.pick(&common, is_usable))?;
        let ty = self.vars[id].ty;
        let may_move = ty.is_copy() || self.is_movable(id);
        if let Some(source) = owning(&name, ty).filter(|_| may_move && self.one_in(3)) {
            self.flow.lost.extend((!ty.is_copy()).then_some(id));
            return Some(source);
        }
        self.borrowed.push(id);
        Some(match ty {
            Ty::Text | Ty::TextRef => self.letters(&name),
            Ty::Texts => self.perhaps_sliced(&name, Ty::TextRef),
            Ty::Row => Source::owning(&name, Ty::NumRef),
            Ty::Table(Table::Deque) => Source::borrowing(&name, Ty::NumRef),
            Ty::Table(Table::Ring) => {
                Source::new(format!("{name}.iter()"), Ty::NumRef, Order::BothWays)
            }
            Ty::Table(Table::Combo) => self.perhaps_sliced(&format!("{name}.steps"), Ty::NumRef),
            Ty::Table(Table::Grid) => self.perhaps_sliced(&name, Ty::Row),
            Ty::Table(Table::Span) => {
                Source::new(format!("({name}.start..{name}.end)"), Ty::Num, Order::Exact)
            }
            _ => self.perhaps_sliced(&name, Ty::NumRef),
        })
    }

    fn perhaps_sliced(&mut self, list: &str, item: Ty) -> Source {
        if !self.one_in(3) {
            return Source::borrowing(list, item);
        }
        let bound = format!("{list}.len().min({})", self.count(0, 4));
        let bounds = match self.rng.bool() {
            true => format!("..{bound}"),
            false => format!("{bound}.."),
        };
        Source::borrowing(&format!("{list}[{bounds}]"), item)
    }
}

/// The source that takes the local itself, for the types that have one.
fn owning(name: &str, ty: Ty) -> Option<Source> {
    match ty {
        Ty::Texts => Some(Source::owning(name, Ty::Text)),
        Ty::Array | Ty::List | Ty::Table(Table::Route | Table::Boxed | Table::Deque) => {
            Some(Source::owning(name, Ty::Num))
        }
        Ty::Table(Table::Grid) => Some(Source::owning(name, Ty::List)),
        Ty::Table(Table::Span) => Some(Source::new(name, Ty::Num, Order::Exact)),
        _ => None,
    }
}
