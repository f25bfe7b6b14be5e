//! Characters as plain data, with a slow interpreter that follows the manual and shares no code
//! with the library's, and the same as TOML.

use std::collections::VecDeque;

use decision_tree::Controls;

use crate::fixtures::{NOTATION, Sight};

/// An expression, and the same in Rust.
pub type Expression<T> = (&'static str, fn(&Sight) -> T);

/// Each is named `D` and its position, and may name those after it. The first is the root.
pub struct Model(pub Vec<Definition>);

pub enum Definition {
    Move(Step),
    Node(Kind, Vec<Row>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    First,
    Best,
    /// Only one row has any weight, by the gap, so that the pick does not depend on the roll.
    Chance {
        is_keyed: bool,
    },
    /// The same, by the lines of its weights: the first row if cornered, and otherwise the last.
    Learn,
}

pub struct Row {
    pub target: Target,
    pub guard: Option<Expression<bool>>,
    pub score: Expression<i32>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Defined(usize),
    Taunt,
    Throw,
    Poke,
}

pub struct Step {
    pub verb: Verb,
    pub guard: Option<Expression<bool>>,
    pub until: Option<Expression<bool>>,
    pub limit: Option<Expression<i32>>,
}

pub enum Verb {
    Press(&'static str),
    Hold(&'static str),
    Do(Target),
    Repeat(Target),
    Steps(Vec<Step>),
}

impl Model {
    pub fn to_toml(&self) -> String {
        let lines = self
            .0
            .iter()
            .enumerate()
            .map(|(index, definition)| match definition {
                Definition::Move(step) => format!("moves.D{index} = {}\n", step.to_toml()),
                Definition::Node(kind, rows) => node_to_toml(index, *kind, rows),
            });
        format!("root = 'D0'\n{}", String::from_iter(lines))
    }
}

fn node_to_toml(index: usize, kind: Kind, rows: &[Row]) -> String {
    let written = rows.iter().enumerate().map(|(nth, row)| {
        let amount = match kind {
            Kind::First | Kind::Learn => String::new(),
            Kind::Best => entry("score", Some(row.score)),
            Kind::Chance { .. } => format!(", weight = '1 - abs(gap % {} - {nth})'", rows.len()),
        };
        format!(
            "{{ do = '{}'{}{amount} }}",
            row.target.name(),
            entry("if", row.guard)
        )
    });
    let list = match kind {
        Kind::First => "first",
        Kind::Best => "best",
        Kind::Chance { is_keyed: true } => "key = ['gap'], chance",
        Kind::Chance { is_keyed: false } => "chance",
        Kind::Learn => "by = ['cornered'], learn",
    };
    let mut text = format!(
        "nodes.D{index} = {{ {list} = [{}] }}\n",
        Vec::from_iter(written).join(", ")
    );
    if kind == Kind::Learn {
        for (label, picked) in [("cornered", 0), ("not cornered", rows.len() - 1)] {
            for (nth, row) in rows.iter().enumerate() {
                let (name, weight) = (row.target.name(), u8::from(nth == picked));
                text += &format!("weights.D{index}.'{label}'.{name} = {weight}\n");
            }
        }
    }
    text
}

fn entry<T>(key: &str, expression: Option<Expression<T>>) -> String {
    expression.map_or(String::new(), |(text, _)| format!(", {key} = \"{text}\""))
}

impl Target {
    fn name(self) -> String {
        match self {
            Self::Defined(index) => format!("D{index}"),
            Self::Taunt => "Taunt".into(),
            Self::Throw => "Throw".into(),
            Self::Poke => "Poke".into(),
        }
    }
}

impl Step {
    fn to_toml(&self) -> String {
        let (key, value) = match &self.verb {
            Verb::Press(motion) => ("press", format!("'{motion}'")),
            Verb::Hold(motion) => ("hold", format!("'{motion}'")),
            Verb::Do(target) => ("do", format!("'{}'", target.name())),
            Verb::Repeat(target) => ("repeat", format!("'{}'", target.name())),
            Verb::Steps(steps) => {
                let steps = Vec::from_iter(steps.iter().map(Self::to_toml));
                ("steps", format!("[{}]", steps.join(", ")))
            }
        };
        let rest =
            entry("if", self.guard) + &entry("until", self.until) + &entry("for", self.limit);
        match key {
            "press" | "steps" if rest.is_empty() => value,
            _ => format!("{{ {key} = {value}{rest} }}"),
        }
    }
}

/// Something that is being played. Each call gives a frame, or `None` once it is over.
type Playing<'m> = Box<dyn FnMut(&mut Moment<'_>) -> Option<Frame> + 'm>;

struct Moment<'a> {
    sight: &'a mut Sight,
    /// The last frame, if a motion played it.
    before: Option<Controls>,
}

enum Frame {
    OfMotion(Controls),
    Other(Controls),
}

impl Model {
    /// A function that plays one frame on each call.
    pub fn player(&self) -> impl FnMut(&mut Sight) -> Controls {
        let (mut root, mut before) = (self.again_and_again(Target::Defined(0)), None);
        move |sight| match root(&mut Moment {
            sight,
            before: before.take(),
        })
        .unwrap()
        {
            Frame::OfMotion(controls) => before.insert(controls).mirrored_if(sight.faces_left),
            Frame::Other(controls) => controls,
        }
    }

    fn again_and_again(&self, target: Target) -> Playing<'_> {
        let mut pass: Option<Playing<'_>> = None;
        Box::new(move |now| {
            let frame = pass.as_mut().and_then(|pass| pass(now));
            let frame = frame.or_else(|| pass.insert(self.begin(target, now))(now));
            if frame.is_none() {
                pass = None;
            }
            frame.or(Some(Frame::Other(Controls::default())))
        })
    }

    fn begin(&self, target: Target, now: &mut Moment<'_>) -> Playing<'_> {
        let controls = match target {
            Target::Defined(index) => {
                return match &self.0[index] {
                    Definition::Move(step) => self.enter(step, now),
                    Definition::Node(kind, rows) => self.begin(choose(*kind, rows, now.sight), now),
                };
            }
            Target::Taunt => {
                now.sight.taunts += 1;
                Controls::new(5, 4)
            }
            Target::Throw => Controls::new(5, 8),
            Target::Poke => Controls::new(if now.sight.gap < 5 { 7 } else { 9 }, 0),
        };
        let mut once = Some(Frame::Other(controls));
        Box::new(move |_| once.take())
    }

    fn enter<'m>(&'m self, step: &'m Step, now: &Moment<'_>) -> Playing<'m> {
        if !holds(step.guard, now.sight) {
            return Box::new(|_| None);
        }
        let mut left = step.limit.map_or(i32::MAX, |(_, frames)| frames(now.sight));
        let mut inner = None;
        Box::new(move |now| {
            if left <= 0 || step.until.is_some_and(|(_, is_over)| is_over(now.sight)) {
                return None;
            }
            left -= 1;
            inner.get_or_insert_with(|| self.start(&step.verb, now))(now)
        })
    }

    fn start<'m>(&'m self, verb: &'m Verb, now: &mut Moment<'_>) -> Playing<'m> {
        match verb {
            Verb::Press(text) => {
                let motion = NOTATION.motion(text);
                let mut frames = VecDeque::from_iter((0..).map_while(|frame| motion.at(frame)));
                if let Some(before) = now.before
                    && before.buttons() & frames[0].buttons() != 0
                {
                    frames.push_front(Controls::new(before.stick(), 0));
                }
                Box::new(move |_| frames.pop_front().map(Frame::OfMotion))
            }
            Verb::Hold(text) => Box::new(|_| NOTATION.motion(text).at(0).map(Frame::OfMotion)),
            Verb::Do(target) => self.begin(*target, now),
            Verb::Repeat(target) => self.again_and_again(*target),
            Verb::Steps(steps) => {
                let mut rest = steps.iter();
                let mut current: Playing<'m> = Box::new(|_| None);
                Box::new(move |now| {
                    loop {
                        match current(now) {
                            None => current = self.enter(rest.next()?, now),
                            frame => return frame,
                        }
                    }
                })
            }
        }
    }
}

fn holds(guard: Option<Expression<bool>>, sight: &Sight) -> bool {
    guard.is_none_or(|(_, holds)| holds(sight))
}

fn choose(kind: Kind, rows: &[Row], sight: &Sight) -> Target {
    let applies = |row: &&Row| holds(row.guard, sight);
    let mut open = rows.iter().filter(applies);
    let row = match kind {
        Kind::First => open.next(),
        Kind::Best => open.min_by_key(|row| -(row.score.1)(sight)),
        Kind::Chance { .. } => rows
            .get(sight.gap as usize % rows.len())
            .filter(applies)
            .or(open.next()),
        Kind::Learn if sight.cornered => rows.first(),
        Kind::Learn => rows.last(),
    };
    row.unwrap().target
}
