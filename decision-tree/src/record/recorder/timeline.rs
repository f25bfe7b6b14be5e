//! A recording as lines of text, for snapshot tests.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::fmt::{self, Display};
use std::collections::HashMap;

use super::frame::{Call, Cause, Event, Frame, MAX_EVENTS, Outcome, Turn};
use crate::text::{Indent, Plain};

pub const PANICKED: &str = "the frame panicked";

pub struct Timeline<'a> {
    lines: Vec<Line<'a>>,
}

struct Line<'a> {
    first: u32,
    last: u32,
    agent: &'a str,
    text: String,
}

impl<'a> Timeline<'a> {
    pub fn new(frames: impl Iterator<Item = &'a Frame>) -> Self {
        let mut lines = Vec::<Line<'a>>::new();
        // The latest line about the action of each agent's first, second, .. outermost behaviour.
        let mut runs = HashMap::new();
        for frame in frames {
            let line = |agent, text| Line {
                first: frame.number,
                last: frame.number,
                agent,
                text,
            };
            for turn in &*frame.turns {
                let agent = &*turn.agent;
                lines.extend(events(turn).map(|text| line(agent, text)));
                for (ordinal, text) in actions(turn).enumerate() {
                    let run = runs.entry((agent, ordinal)).or_insert(lines.len());
                    match lines.get_mut(*run) {
                        Some(run) if run.last + 1 == frame.number && run.text == text => {
                            run.last += 1
                        }
                        _ => {
                            *run = lines.len();
                            lines.push(line(agent, text));
                        }
                    }
                }
            }
            lines.extend(frame.panicked.then(|| line("", PANICKED.into())));
        }
        Self { lines }
    }
}

/// The columns have fixed widths, so that a longer match or another agent moves no other line.
impl Display for Timeline<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (
            index,
            Line {
                first,
                last,
                agent,
                text,
            },
        ) in self.lines.iter().enumerate()
        {
            let separator = if index == 0 { "" } else { "\n" };
            let frames = if first == last {
                first.to_string()
            } else {
                format!("{first}-{last}")
            };
            write!(f, "{separator}{frames:9} ")?;
            if !agent.is_empty() {
                write!(f, "{:6} ", format!("{}:", Plain(agent)))?;
            }
            f.write_str(text)?;
        }
        Ok(())
    }
}

/// A line for each decision, start and end, indented by the behaviours around it.
pub fn events(turn: &Turn) -> impl Iterator<Item = String> {
    let indent = |within| Indent(turn.depth(within));
    let lines = turn.events.iter().map(move |event| match *event {
        Event::Decided {
            within,
            ref decision,
        } => {
            let verb = if decision.has_failed() {
                "fails to decide at"
            } else {
                "decides"
            };
            let path = decision.tree.full_name(decision.reached);
            format!("{}{verb} {}", indent(within), Plain(&path))
        }
        Event::Started { call } => {
            let call = turn.call(call);
            format!("{}{} starts", indent(call.parent), Plain(&call.name))
        }
        Event::Ended { call } => format!("{}{}", indent(turn.call(call).parent), turn.call(call)),
    });
    lines.chain(unrecorded(turn))
}

pub fn unrecorded(turn: &Turn) -> Option<String> {
    let count = turn.unrecorded;
    (count > 0)
        .then(|| format!("and {count} more, past the limit of {MAX_EVENTS} events in a frame"))
}

/// A line for each outermost behaviour that yielded.
pub fn actions(turn: &Turn) -> impl Iterator<Item = String> {
    let acts =
        |call: &&Call| call.parent.is_none() && matches!(call.outcome, Outcome::Yielded { .. });
    turn.calls.iter().filter(acts).map(Call::to_string)
}

/// How the call came out, as a sentence.
impl Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (verb, object) = match &self.outcome {
            Outcome::Yielded { action, .. } => ("yields", action.as_ref()),
            Outcome::Returned { value } => ("returns", value.as_ref()),
            Outcome::Stopped { cause } => match cause {
                Cause::Above => ("is cancelled from above", None),
                Cause::Guard { source } => ("is stopped by the guard", Some(source)),
                Cause::Limit { source, .. } => ("is stopped by the limit", Some(source)),
                Cause::LostTo { source } => ("loses the race to", Some(source)),
            },
            Outcome::Panicked => ("panics", None),
        };
        write!(f, "{} {verb}", Plain(&self.name))?;
        object.map_or(Ok(()), |object| write!(f, " {}", Plain(object)))
    }
}

/// An agent's name in a sentence.
pub struct Agent<'a>(pub &'a str);

impl Display for Agent<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            "" => f.write_str("the unnamed agent"),
            name => Plain(name).fmt(f),
        }
    }
}
