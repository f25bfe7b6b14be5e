//! The answer to "why did this agent do that on that frame?".

use alloc::{collections::BTreeSet, format, string::String, vec::Vec};
use core::{
    fmt::{self, Display, Formatter},
    mem,
};

use super::{
    explain,
    frame::{Call, Cause, Frame, MAX_EVENTS, Outcome, Turn},
    in_force::InForce,
    reel::Reel,
    timeline::{self, Agent},
};
use crate::text::{Indent, Listed, Plain};

pub struct Why<'a> {
    pub reel: &'a Reel,
    pub agent: &'a str,
    pub number: u32,
}

impl Display for Why<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let frames = self.reel.frames();
        let position = match self.reel.position(self.number) {
            Ok(position) => position,
            Err(next) => return self.no_such_frame(f, next),
        };
        if frames.iter().all(|frame| frame.turn(self.agent).is_none()) {
            return self.no_such_agent(f);
        }

        let now = &frames[position];
        let latest_first = || {
            let frames = frames.range(..=position).rev();
            frames.filter_map(|frame| Some((frame, frame.turn(self.agent)?)))
        };
        write!(f, "{} on frame {}", Agent(self.agent), self.number)?;
        if now.panicked {
            write!(f, "\n{}", timeline::PANICKED)?;
        }
        if now.turn(self.agent).is_none() {
            self.absence(f, position)?;
        }
        self.decisions(f, now, latest_first())?;
        if let Some((frame, turn)) = latest_first().find(|(_, turn)| !turn.calls.is_empty()) {
            self.running(f, frame.number, turn)?;
        }
        if let Some(turn) = now.turn(self.agent) {
            this_frame(f, turn)?;
        }
        let stop = latest_first().find_map(|(frame, turn)| Some((frame.number, last_stop(turn)?)));
        let Some((number, call)) = stop else {
            return Ok(());
        };
        write!(f, "\nlatest stop, on frame {number}: {call}")?;
        match &call.outcome {
            Outcome::Stopped {
                cause:
                    Cause::Limit {
                        source,
                        frames: Some(frames),
                    },
            } if source.parse() != Ok(*frames) => write!(f, " = {frames}"),
            _ => Ok(()),
        }
    }
}

impl Why<'_> {
    fn no_such_frame(&self, f: &mut Formatter<'_>, next: usize) -> fmt::Result {
        let frames = self.reel.frames();
        write!(f, "frame {} is not in the recording, which ", self.number)?;
        let (Some(first), Some(last)) = (frames.front(), frames.back()) else {
            return write!(f, "is empty");
        };
        write!(f, "holds frames {} to {}", first.number, last.number)?;
        if (1..frames.len()).contains(&next) {
            let [before, after] = [next - 1, next].map(|position| frames[position].number);
            write!(f, " but skips from {before} to {after}")?;
        }
        Ok(())
    }

    fn no_such_agent(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let turns = self.reel.frames().iter().flat_map(|frame| &*frame.turns);
        let names: BTreeSet<&str> = turns.map(|turn| &*turn.agent).collect();
        let names: Vec<String> = names.into_iter().map(String::from).collect();
        write!(f, "the recording has no agent named {:?}; ", self.agent)?;
        match names[..] {
            [] => write!(f, "nothing was reported on any of its frames"),
            _ => write!(f, "its agents are {}", Listed(&names)),
        }
    }

    fn absence(&self, f: &mut Formatter<'_>, position: usize) -> fmt::Result {
        let frames = self.reel.frames();
        let is_there = |frame: &&Frame| frame.turn(self.agent).is_some();
        write!(f, "\nnothing was recorded for it on this frame")?;
        if let Some(frame) = frames.range(..position).rfind(is_there) {
            write!(f, "; it was last there on frame {}", frame.number)?;
        }
        if let Some(frame) = frames.range(position..).find(is_there) {
            write!(f, "; it is next there on frame {}", frame.number)?;
        }
        Ok(())
    }

    fn decisions<'r>(
        &'r self,
        f: &mut Formatter<'_>,
        now: &Frame,
        latest_first: impl Iterator<Item = (&'r Frame, &'r Turn)>,
    ) -> fmt::Result {
        let (mut in_force, mut has_decided) = (InForce::new(self.reel), false);
        for (frame, turn) in latest_first {
            let decisions = in_force.among(turn);
            for decision in &decisions {
                explain::decision(f, frame.number, decision)?;
            }
            if !decisions.is_empty() {
                has_decided = true;
                for view in &*turn.late {
                    let s = if view.delay == 1 { "" } else { "s" };
                    write!(f, "\n  its view was {} frame{s} late", view.delay)?;
                }
                self.values(f, "", frame)?;
            }
        }
        if !has_decided {
            let first = self.reel.frames()[0].number;
            write!(
                f,
                "\nno decision since frame {first}, where the recording starts"
            )?;
            self.values(f, "\nvalues on this frame:", now)?;
        }
        Ok(())
    }

    /// The agent's own, then those recorded outside every agent, which describe the game it was in.
    fn values(&self, f: &mut Formatter<'_>, mut heading: &str, frame: &Frame) -> fmt::Result {
        let game = frame.turn("").filter(|_| !self.agent.is_empty());
        let turns = frame.turn(self.agent).into_iter().chain(game);
        let mut values = turns.flat_map(|turn| &*turn.values);
        values.try_for_each(|value| write!(f, "{}\n  {value}", mem::take(&mut heading)))
    }

    /// `turn` is the latest with a tick, as a game may leave an agent alone on some frames.
    fn running(&self, f: &mut Formatter<'_>, number: u32, turn: &Turn) -> fmt::Result {
        let mut heading = if number == self.number {
            "\nrunning:".into()
        } else {
            format!("\nrunning when last ticked, on frame {number}:")
        };
        turn.running().try_for_each(|call| {
            let indent = Indent(turn.depth(call.parent) + 1);
            write!(f, "{}\n{indent}", mem::take(&mut heading))?;
            waiting(f, call)
        })
    }
}

/// The input, and what was left out.
fn this_frame(f: &mut Formatter<'_>, turn: &Turn) -> fmt::Result {
    if let Some(input) = &turn.input {
        write!(f, "\ninput: {}", Plain(input))?;
    }
    if let Some(line) = timeline::unrecorded(turn) {
        write!(f, "\n{line}")?;
    }
    match turn.unshown {
        0 => Ok(()),
        count => write!(
            f,
            "\nand {count} more values or rectangles, past the limit of {MAX_EVENTS} each"
        ),
    }
}

/// Where a behaviour waits, what it yielded, and its locals.
fn waiting(f: &mut Formatter<'_>, call: &Call) -> fmt::Result {
    let Outcome::Yielded {
        line,
        action,
        locals,
    } = &call.outcome
    else {
        return Ok(());
    };
    write!(f, "{} at {}:{line}", Plain(&call.name), Plain(&call.file))?;
    if let Some(action) = action {
        write!(f, " yields {}", Plain(action))?;
    }
    if !locals.is_empty() {
        write!(f, " ({})", explain::listed(locals.iter()))?;
    }
    Ok(())
}

/// The last stop that does not merely follow from its parent's.
fn last_stop(turn: &Turn) -> Option<&Call> {
    let follows = |call: &Call| call.parent.is_some_and(|it| turn.call(it).is_stop());
    let mut calls = turn.calls.iter();
    calls.rfind(|call| call.is_stop() && !follows(call))
}
