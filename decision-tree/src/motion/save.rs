//! The saved forms, which never change. Controls are `(stick, buttons)`, and a motion is a sequence
//! of `(stick, buttons, frames)`.

use core::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, SeqAccess, Unexpected, Visitor},
};

use super::{Controls, Hold, LONGEST_STEP, Motion};

impl Serialize for Controls {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.stick(), self.buttons()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Controls {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (stick, buttons) = Deserialize::deserialize(deserializer)?;
        controls(stick, buttons)
    }
}

fn controls<E: Error>(stick: u8, buttons: u16) -> Result<Controls, E> {
    match stick {
        1..=9 => Ok(Controls::new(stick, buttons)),
        _ => Err(out_of_range(stick.into(), "a stick position from 1 to 9")),
    }
}

fn out_of_range<E: Error>(number: u64, expected: &str) -> E {
    E::invalid_value(Unexpected::Unsigned(number), &expected)
}

impl Serialize for Motion {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = |step: &Hold| (step.controls().stick(), step.buttons, step.frames());
        serializer.collect_seq(self.steps().iter().map(saved))
    }
}

impl<'de> Deserialize<'de> for Motion {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Steps)
    }
}

struct Steps;

impl<'de> Visitor<'de> for Steps {
    type Value = Motion;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a motion of 1 to 32 steps")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<Motion, A::Error> {
        let (mut motion, mut steps) = (Motion::EMPTY, 0);
        while let Some((stick, buttons, frames)) = sequence.next_element()? {
            if !(1..=LONGEST_STEP).contains(&frames) {
                return Err(out_of_range(frames.into(), "a step of 1 to 4,095 frames"));
            }
            let Some(slot) = motion.slots.get_mut(steps) else {
                return Err(Error::invalid_length(steps + 1, &self));
            };
            *slot = Hold::new(controls(stick, buttons)?, frames);
            steps += 1;
        }
        match steps {
            0 => Err(Error::invalid_length(0, &self)),
            _ => Ok(motion),
        }
    }
}
