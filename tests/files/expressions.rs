//! Random expressions against an evaluator that shares nothing with the library's.

use decision_tree::file::Vocabulary;
use proptest::{prelude::*, sample::select};

use crate::fixtures::{Sight, parry_if, seeded, words};

#[derive(Clone, Copy, Debug)]
pub struct Facts {
    pub x: i64,
    pub y: i64,
    pub p: bool,
}

pub const KNOB: i64 = 7;

/// Numbers and truths alike; the strategies keep them apart.
#[derive(Clone, Debug)]
pub enum Term {
    Number(i64),
    Word(&'static str),
    Prefix(&'static str, Box<Term>),
    Infix(Box<Term>, &'static str, Box<Term>),
    Call(&'static str, Vec<Term>),
}

impl Term {
    /// Exact in 128 bits, and then clamped.
    pub fn value(&self, facts: &Facts) -> i64 {
        let of = |term: &Term| i128::from(term.value(facts));
        let exact = match self {
            Term::Number(number) => (*number).into(),
            Term::Word("x") => facts.x.into(),
            Term::Word("y") => facts.y.into(),
            Term::Word("p") => facts.p.into(),
            Term::Word("knob") => KNOB.into(),
            Term::Word(truth) => (*truth == "true").into(),
            Term::Prefix("-", term) => -of(term),
            Term::Prefix(_, term) => 1 - of(term),
            Term::Call("abs", terms) => of(&terms[0]).abs(),
            Term::Call("min", terms) => terms.iter().map(of).min().unwrap(),
            Term::Call(_, terms) => terms.iter().map(of).max().unwrap(),
            Term::Infix(left, operator, right) => {
                let (a, b) = (of(left), of(right));
                match *operator {
                    "+" => a + b,
                    "-" => a - b,
                    "*" => a * b,
                    "/" => a.checked_div(b).unwrap_or(0),
                    "%" => a.checked_rem(b).unwrap_or(0),
                    "and" | "&&" => a & b,
                    "or" | "||" => a | b,
                    order => {
                        let sign = ["<", "=", ">"][(a.cmp(&b) as i8 + 1) as usize];
                        let holds = if order == "!=" {
                            a != b
                        } else {
                            order.contains(sign)
                        };
                        holds.into()
                    }
                }
            }
        };
        exact.clamp(i64::MIN.into(), i64::MAX.into()) as i64
    }

    fn precedence(&self) -> u8 {
        match self {
            Term::Infix(_, "or" | "||", _) => 1,
            Term::Infix(_, "and" | "&&", _) => 2,
            Term::Prefix("not " | "!", _) => 3,
            Term::Infix(_, "+" | "-", _) => 5,
            Term::Infix(_, "*" | "/" | "%", _) => 6,
            Term::Infix(..) => 4,
            _ => 7,
        }
    }

    /// With only the brackets that the documented precedence needs.
    pub fn text(&self) -> String {
        let own = self.precedence();
        let within = |term: &Term, least| {
            if term.precedence() < least {
                format!("({})", term.text())
            } else {
                term.text()
            }
        };
        match self {
            Term::Number(number) => number.to_string(),
            Term::Word(word) => word.to_string(),
            Term::Prefix(operator, term) => format!("{operator}{}", within(term, own)),
            Term::Infix(left, operator, right) => {
                let left = within(left, if own == 4 { 5 } else { own });
                format!("{left} {operator} {}", within(right, own + 1))
            }
            Term::Call(name, terms) => {
                format!(
                    "{name}({})",
                    Vec::from_iter(terms.iter().map(Term::text)).join(",")
                )
            }
        }
    }
}

fn integer() -> impl Strategy<Value = i64> {
    let edges = &[i64::MIN, i64::MIN + 1, -1, 0, i64::MAX - 1, i64::MAX][..];
    prop_oneof![6 => -4i64..9, 2 => select(edges), 1 => any::<i64>()]
}

pub fn facts() -> impl Strategy<Value = Facts> {
    (integer(), integer(), any::<bool>()).prop_map(|(x, y, p)| Facts { x, y, p })
}

fn infix(operand: &BoxedStrategy<Term>, operators: &'static [&str]) -> BoxedStrategy<Term> {
    (operand.clone(), select(operators), operand.clone())
        .prop_map(|(left, operator, right)| Term::Infix(left.into(), operator, right.into()))
        .boxed()
}

pub fn number(depth: u32) -> BoxedStrategy<Term> {
    let word = select(&["x", "y", "knob"][..]).prop_map(Term::Word);
    let leaf = prop_oneof![integer().prop_map(Term::Number), word];
    let grown = leaf.prop_recursive(depth, 24, 2, |inner| {
        let extreme = (
            select(&["min", "max"][..]),
            prop::collection::vec(inner.clone(), 2..4),
        );
        prop_oneof![
            6 => infix(&inner, &["+", "-", "*", "/", "%"]),
            1 => inner.clone().prop_map(|term| Term::Prefix("-", term.into())),
            1 => inner.prop_map(|term| Term::Call("abs", vec![term])),
            1 => extreme.prop_map(|(name, terms)| Term::Call(name, terms)),
        ]
    });
    grown.boxed()
}

pub fn truth(depth: u32) -> BoxedStrategy<Term> {
    let word = select(&["p", "p", "true", "false"][..]).prop_map(Term::Word);
    let comparison = infix(&number(depth.min(2)), &["<", "<=", "==", "!=", ">=", ">"]);
    let grown = prop_oneof![1 => word, 3 => comparison].prop_recursive(depth, 12, 2, |inner| {
        let not = (select(&["not ", "!"][..]), inner.clone());
        prop_oneof![
            2 => infix(&inner, &["and", "&&", "or", "||", "==", "!="]),
            1 => not.prop_map(|(operator, term)| Term::Prefix(operator, term.into())),
        ]
    });
    grown.boxed()
}

pub fn vocabulary<R>() -> Vocabulary<Facts, R> {
    Vocabulary::<Facts, R>::new()
        .fact("x", |f| f.x)
        .fact("y", |f| f.y)
        .fact("p", |f| f.p)
}

fn holds(condition: &str, mut facts: Facts) -> bool {
    let words = vocabulary()
        .action("Parry", |_| true)
        .action("Watch", |_| false);
    let text = format!("{}[knobs]\nknob = {KNOB}", parry_if(condition));
    words.load(&text).unwrap().run(&mut facts)
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn numbers_agree(term in number(5), facts in facts()) {
        let (text, value) = (term.text(), term.value(&facts));
        prop_assert!(holds(&format!("{text} == {value}"), facts), "{text} is {value}");
        prop_assert!(!holds(&format!("{text} == {}", value ^ 1), facts), "{text} is {value}");
    }

    #[test]
    fn truths_agree(term in truth(4), facts in facts()) {
        prop_assert_eq!(holds(&term.text(), facts), term.value(&facts) == 1, "{}", term.text());
    }
}

#[test]
fn the_documented_corners_hold() {
    let facts = Facts {
        x: i64::MIN,
        y: 0,
        p: false,
    };
    for condition in [
        "7 / y == 0 and 7 % y == 0",
        "-7 / 2 == -3 and -7 % 2 == -1",
        "x / -1 == 9_223_372_036_854_775_807 and x % -1 == 0",
        "-x == abs(x) and x - 1 == x",
        "not y > 0",
        "!y > 0",
        "true == !p",
        "true or p and p",
    ] {
        assert!(holds(condition, facts), "{condition}");
    }
}

#[test]
fn a_u64_keeps_its_bits() {
    let tree = words().load(&parry_if("seed == -1")).unwrap();
    assert_eq!(
        tree.run(&mut Sight {
            seed: u64::MAX,
            ..Sight::default()
        }),
        "Parry"
    );
}
