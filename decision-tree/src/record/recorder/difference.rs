//! Where two recordings part.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::fmt::{self, Display};
use std::collections::{HashMap, HashSet};

use super::{
    frame::{Frame, Turn},
    reel::Reel,
    timeline::{self, Agent},
};
use crate::text::Plain;

/// The first place where two recordings differ, from
/// [`Recorder::first_difference`](super::Recorder::first_difference).
///
/// Needs the `record` feature.
///
/// `Display` gives all of it:
///
/// ```text
/// the recordings first differ on frame 312, for left
/// ours:
///   decides Mix-up/Low
/// theirs:
///   decides Mix-up/Throw
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    frame: u32,
    agent: String,
    sides: [String; 2],
}

impl Difference {
    /// The number of the frame.
    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// The first agent that differs on it. The name is empty for what happened outside any agent.
    pub fn agent(&self) -> &str {
        &self.agent
    }

    /// The timeline's lines, the input and the values that only the recorder that was asked has there.
    pub fn ours(&self) -> &str {
        &self.sides[0]
    }

    /// Those that only the other recorder has.
    pub fn theirs(&self) -> &str {
        &self.sides[1]
    }
}

impl Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (frame, agent) = (self.frame, Agent(&self.agent));
        write!(
            f,
            "the recordings first differ on frame {frame}, for {agent}"
        )?;
        for (side, text) in ["ours", "theirs"].iter().zip(&self.sides) {
            write!(f, "\n{side}:")?;
            let text = if text.is_empty() {
                "(none of that)"
            } else {
                text
            };
            text.lines().try_for_each(|line| write!(f, "\n  {line}"))?;
        }
        Ok(())
    }
}

pub fn first(ours: &Reel, theirs: &Reel) -> Option<Difference> {
    ours.frames().iter().find_map(|our| {
        let their = &theirs.frames()[theirs.position(our.number).ok()?];
        (our != their).then(|| between([our, their]))?
    })
}

fn between(frames: [&Frame; 2]) -> Option<Difference> {
    let turns: [HashMap<&str, &Turn>; 2] = frames.map(|frame| {
        frame
            .turns
            .iter()
            .map(|turn| (&*turn.agent, turn))
            .collect()
    });
    let agents = frames
        .iter()
        .flat_map(|frame| &*frame.turns)
        .map(|turn| &*turn.agent);
    agents.chain([""]).find_map(|agent| {
        // Which values were kept depends on their order, so equal digests settle it.
        let digests = turns
            .each_ref()
            .map(|turns| turns.get(agent).map_or(0, |turn| turn.digest));
        let by_digest = digests[0] != 0 && digests[0] == digests[1];
        let [ours, theirs] = [0, 1].map(|side| {
            let mut lines = turns[side]
                .get(agent)
                .map_or(Vec::new(), |turn| compared(turn, by_digest));
            lines.extend(
                (agent.is_empty() && frames[side].panicked).then(|| timeline::PANICKED.into()),
            );
            lines
        });
        (ours != theirs).then(|| Difference {
            frame: frames[0].number,
            agent: agent.into(),
            sides: unshared(&ours, &theirs),
        })
    })
}

/// The timeline's lines, the input, then the values. Their order of recording is no difference.
fn compared(turn: &Turn, by_digest: bool) -> Vec<String> {
    let mut values: Vec<_> = turn.values.iter().filter(|_| !by_digest).collect();
    values.sort_by_key(|it| (&it.name, &it.value));
    let digest = (turn.digest != 0).then(|| {
        format!(
            "more values than are kept, with the hash {:08x}",
            turn.digest
        )
    });
    timeline::events(turn)
        .chain(timeline::actions(turn))
        .chain(turn.input.iter().map(|it| format!("input: {}", Plain(it))))
        .chain(values.into_iter().map(ToString::to_string))
        .chain(digest)
        .collect()
}

/// The lines that each side alone has, or all of them if only their order or number differs.
fn unshared(ours: &[String], theirs: &[String]) -> [String; 2] {
    let only = [(ours, theirs), (theirs, ours)].map(|(side, other)| {
        let other: HashSet<_> = other.iter().collect();
        let lines = side.iter().filter(|line| !other.contains(line));
        lines
            .map(|line| line.trim_start())
            .collect::<Vec<_>>()
            .join("\n")
    });
    if only[0] == only[1] {
        [ours.join("\n"), theirs.join("\n")]
    } else {
        only
    }
}
