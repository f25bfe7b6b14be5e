//! Expressions of a given type.

use super::{
    Generator,
    scope::{Ty, Var},
};

impl Generator {
    pub fn expr(&mut self, ty: Ty) -> String {
        let compound = self.one_in(3).then(|| {
            self.compound(&[
                (2, &|this| Some(this.if_else(ty))),
                (1, &|this| Some(this.match_arms(ty))),
                (2, &|this| Some(this.block(ty))),
                (1, &|this| Some(this.labelled_block(ty))),
                (1, &|this| Some(this.plain_loop(ty))),
                (14, &|this| Some(this.operation(ty))),
            ])
        });
        compound.flatten().unwrap_or_else(|| self.leaf(ty))
    }

    /// An expression that can stand beside an operator.
    pub fn operand(&mut self, ty: Ty) -> String {
        parenthesised(self.expr(ty))
    }

    /// Two operands in order. Only a fixed one may stand left of a suspension.
    pub fn operands(&mut self, left: Ty, right: Ty) -> [String; 2] {
        if left == Ty::Num && self.rng.bool() {
            let fixed = self.pick(&[left], |this, id| {
                this.vars[id].saved && !this.vars[id].mutable
            });
            [
                fixed.map_or_else(|| self.literal(left), |(_, name)| name),
                self.operand(right),
            ]
        } else {
            [self.operand(left), self.calm(|this| this.operand(right))]
        }
    }

    fn operation(&mut self, ty: Ty) -> String {
        let pair = |this: &mut Self, left, right, write: fn(&str, &str) -> String| {
            let [left, right] = this.operands(left, right);
            Some(write(&left, &right))
        };
        match ty {
            Ty::Num => self.choose(&[
                (6, &Self::awaited),
                (2, &Self::awaited_group),
                (2, &|this| {
                    pair(this, ty, ty, |left, right| format!("{left} ^ {right}"))
                }),
                (2, &|this| {
                    pair(this, ty, ty, |left, right| format!("mix({left}, {right})"))
                }),
                (1, &|this| {
                    pair(this, ty, ty, |left, right| {
                        format!("{left}.abs_diff({right})")
                    })
                }),
                (1, &|this| {
                    pair(this, ty, ty, |first, second| {
                        format!("(Point {{ x: {first}, y: {second} }}).y")
                    })
                }),
                (1, &|this| {
                    pair(this, Ty::Maybe, ty, |maybe, other| {
                        format!("{maybe}.unwrap_or({other})")
                    })
                }),
                (1, &|this| {
                    Some(format!("STEPS[{} as usize % 3]", this.operand(ty)))
                }),
                (1, &|this| {
                    Some(format!("digest(&{})", this.operand(Ty::Text)))
                }),
                (1, &|this| {
                    Some(format!("twice!({})", this.enclosed(|this| this.expr(ty))))
                }),
                (3, &Self::question_mark),
                (2, &Self::closure_call),
            ]),
            Ty::Flag => self.choose(&[
                (3, &|this| {
                    pair(this, Ty::Num, Ty::Num, |left, right| {
                        format!("{left} < {right}")
                    })
                }),
                (2, &|this| Some(format!("{} % 2 == 0", this.awaited()?))),
                (2, &|this| {
                    Some(format!(
                        "{} && {}",
                        this.operand(ty),
                        this.optional(|this| this.operand(ty))
                    ))
                }),
                (2, &|this| {
                    Some(format!(
                        "{} || {}",
                        this.operand(ty),
                        this.optional(|this| this.operand(ty))
                    ))
                }),
                (1, &|this| Some(format!("!{}", this.operand(ty)))),
                (1, &|this| {
                    Some(format!("{}.is_some()", this.operand(Ty::Maybe)))
                }),
                (1, &|this| Some(this.matches_macro())),
            ]),
            Ty::Maybe => self.choose(&[
                (4, &Self::guarded_await),
                (2, &Self::tick),
                (1, &|this| Some(format!("Some({})", this.expr(Ty::Num)))),
                (1, &|this| Some(format!("odd({})", this.expr(Ty::Num)))),
            ]),
            Ty::Text => self.choose(&[
                (2, &|this| {
                    pair(this, ty, Ty::Num, |text, number| {
                        format!("append({text}, {number})")
                    })
                }),
                (2, &|this| this.append_to_moved()),
                (1, &|this| {
                    Some(format!("{}.to_string()", this.operand(Ty::Num)))
                }),
                (2, &Self::format_macro),
            ]),
            Ty::Outcome => format!("Ok::<u32, u64>({})", self.expr(Ty::Num)),
            Ty::MaybeText => format!("Some({})", self.expr(Ty::Text)),
            Ty::Array => format!("[{}]", self.operands(Ty::Num, Ty::Num).join(", ")),
            Ty::List => format!(
                "vec![{}]",
                self.calm(|this| this.operands(Ty::Num, Ty::Num)).join(", ")
            ),
            Ty::Texts => format!(
                "Vec::from([{}])",
                self.operands(Ty::Text, Ty::Text).join(", ")
            ),
            Ty::Table(table) => table.value(&self.expr(Ty::Num)),
            _ => self.leaf(ty),
        }
    }

    fn leaf(&mut self, ty: Ty) -> String {
        self.choose(&[
            (6, &|this| this.variable(ty)),
            (3, &|this| this.observation(ty)),
            (1, &|this| Some(this.literal(ty))),
        ])
    }

    fn variable(&mut self, ty: Ty) -> Option<String> {
        let (id, name) = self.readable(&[ty])?;
        Some(if self.vars[id].watched {
            format!("{name}«¦.get()»")
        } else if ty.is_copy() {
            name
        } else if self.is_movable(id) && self.rng.bool() {
            self.flow.lost.insert(id);
            name
        } else {
            format!("{name}.clone()")
        })
    }

    /// A value worked out from the context or from a variable of another type.
    fn observation(&mut self, ty: Ty) -> Option<String> {
        let sources = [
            Ty::Context,
            Ty::Integer,
            Ty::NumRef,
            Ty::TextRef,
            Ty::Opaque,
            Ty::Text,
            Ty::List,
            Ty::Array,
        ];
        let (id, name) = self.readable(&sources)?;
        let number = match self.vars[id].ty {
            Ty::Context => self
                .one_of(&["cx.roll()", "cx.roll()", "cx.wind«¦()»"])
                .to_owned(),
            Ty::Integer => format!("({name} as u32 % 251)"),
            Ty::NumRef => format!("(*{name})"),
            Ty::Array => format!("{name}[1]"),
            _ => format!("digest(&{name})"),
        };
        match ty {
            Ty::Num => Some(number),
            Ty::Flag => Some(format!("{number} % 2 == 0")),
            Ty::Maybe => Some(format!("odd({number})")),
            Ty::Text => Some(format!("{number}.to_string()")),
            Ty::MaybeText => Some(format!("odd({number}).map(|n| n.to_string())")),
            Ty::Table(table) => Some(table.value(&number)),
            _ => None,
        }
    }

    fn literal(&mut self, ty: Ty) -> String {
        let (number, is_empty) = (self.rng.u32(..100), self.one_in(4));
        match ty {
            Ty::Unit => "()".to_owned(),
            Ty::Num => format!("{number}_u32"),
            Ty::Flag => self.rng.bool().to_string(),
            Ty::Maybe => format!("odd({number})"),
            Ty::Outcome => format!("Err::<u32, u64>({number})"),
            Ty::Array => format!("[{number}_u32, 7]"),
            Ty::Text => format!("String::from(\"é{number}\")"),
            Ty::MaybeText if is_empty => "None::<String>".to_owned(),
            Ty::MaybeText => format!("Some(String::from(\"m{number}\"))"),
            Ty::List if is_empty => "Vec::<u32>::new()".to_owned(),
            Ty::List => format!("vec![{number}_u32, 1, 2]"),
            Ty::Texts => format!("vec![String::from(\"v{number}\"), String::new()]"),
            Ty::Table(table) => table.value(&number.to_string()),
            _ => unreachable!("only variables have this type"),
        }
    }

    fn question_mark(&mut self) -> Option<String> {
        match self.returns {
            Ty::Maybe if self.mode.leave_body => Some(format!("{}?", self.operand(Ty::Maybe))),
            Ty::Outcome if self.mode.leave_body => Some(format!(
                "{}.ok_or({}_u32)?",
                self.operand(Ty::Maybe),
                self.serial()
            )),
            _ => None,
        }
    }

    /// A local that is moved left of what may be a suspension.
    fn append_to_moved(&mut self) -> Option<String> {
        let (id, name) = self.pick(&[Ty::Text], |this, id| {
            this.is_movable(id) && this.vars[id].saved && !this.vars[id].mutable
        })?;
        self.flow.lost.insert(id);
        Some(format!("append({name}, {})", self.expr(Ty::Num)))
    }

    fn closure_call(&mut self) -> Option<String> {
        let (argument, name) = (self.operand(Ty::Maybe), self.name());
        // Its `return` is its own.
        let body = self.enclosed(|this| {
            this.scoped(|this| {
                this.declare(Var::untyped(name, Ty::Num));
                this.block_after(
                    format!("if {name} % 3 == 0 {{ return 1; }}\n"),
                    Ty::Num,
                    false,
                )
            })
        });
        Some(format!("{argument}.map_or(0_u32, |{name}| {body})"))
    }

    fn format_macro(&mut self) -> Option<String> {
        let (_, name) =
            self.readable(&[Ty::Num, Ty::Text, Ty::Integer, Ty::NumRef, Ty::TextRef])?;
        let (label, argument) = (self.name(), self.read_only(|this| this.expr(Ty::Num)));
        Some(match self.rng.bool() {
            true => format!("format!(\"{{{name}:.3}}-{{}}\", {argument})"),
            false => format!("format!(\"{{{name}:.3}}-{{{label}}}\", {label} = {argument})"),
        })
    }

    fn matches_macro(&mut self) -> String {
        let (value, name) = (self.read_only(|this| this.expr(Ty::Maybe)), self.name());
        let guard = self.scoped(|this| {
            this.declare(Var::untyped(name, Ty::Num));
            this.read_only(|this| this.expr(Ty::Flag))
        });
        format!("matches!({value}, Some({name}) if {guard})")
    }
}

fn parenthesised(code: String) -> String {
    if code.contains([' ', '!']) {
        format!("({code})")
    } else {
        code
    }
}
