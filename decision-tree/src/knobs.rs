//! Named numbers that a designer or a tuner may change.

use alloc::{collections::BTreeMap, string::String, vec::Vec};
use core::{
    fmt,
    ops::{Index, RangeInclusive},
};

use crate::{
    hint::Hint,
    text::{Plain, Quoted},
};

/// The numbers that set how a CPU plays, by name.
///
/// A knob is *free*, with a range within which it may be tuned, or *fixed*, with none. Knobs are
/// kept in the order of their names, so the order in which they were added changes nothing.
/// Looking one up compares names: do it when you make a CPU, not on each frame.
///
/// ```
/// use decision_tree::Knobs;
///
/// let mut knobs = Knobs::new().with("parry", 50, 0..=90).with_fixed("reach", 90);
/// knobs.set("parry", 75)?;
/// assert_eq!(knobs["parry"], 75);
/// assert_eq!(knobs.to_string(), "parry = 75, reach = 90");
///
/// let refused = knobs.set("parry", 95).unwrap_err();
/// assert_eq!(refused.to_string(), r#"the knob "parry" goes from 0 to 90, so it cannot be 95"#);
/// # Ok::<(), decision_tree::KnobError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Knobs {
    by_name: BTreeMap<String, Setting>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Setting {
    value: i64,
    range: Option<RangeInclusive<i64>>,
}

impl Knobs {
    /// No knobs.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            by_name: BTreeMap::new(),
        }
    }

    /// Adds a free knob, in place of any of that name.
    ///
    /// # Panics
    ///
    /// With the text of the [`KnobError`] that [`try_with`](Self::try_with) would return.
    #[must_use]
    #[track_caller]
    pub fn with(self, name: impl Into<String>, value: i64, range: RangeInclusive<i64>) -> Self {
        match self.try_with(name, value, range) {
            Ok(knobs) => knobs,
            Err(error) => panic!("{error}"),
        }
    }

    /// Like [`with`](Self::with), for numbers that come from outside the program.
    ///
    /// # Errors
    ///
    /// If `range` is empty, or `value` is outside it.
    pub fn try_with(
        mut self,
        name: impl Into<String>,
        value: i64,
        range: RangeInclusive<i64>,
    ) -> Result<Self, KnobError> {
        self.add(name.into(), value, Some(range))?;
        Ok(self)
    }

    /// Adds a knob that tuning leaves alone, in place of any of that name.
    #[must_use]
    pub fn with_fixed(mut self, name: impl Into<String>, value: i64) -> Self {
        self.by_name
            .insert(name.into(), Setting { value, range: None });
        self
    }

    pub(crate) fn add(
        &mut self,
        name: String,
        value: i64,
        range: Option<RangeInclusive<i64>>,
    ) -> Result<(), KnobError> {
        check(&name, value, range.as_ref())?;
        self.by_name.insert(name, Setting { value, range });
        Ok(())
    }

    /// The value of a knob, or `None` if there is none of that name. Indexing panics instead.
    #[must_use]
    pub fn get(&self, name: &str) -> Option<i64> {
        self.by_name.get(name).map(|setting| setting.value)
    }

    /// Like [`get`](Self::get), for knobs that come from a file and so may lack one.
    ///
    /// # Errors
    ///
    /// If there is no such knob, with the nearest name.
    pub fn try_get(&self, name: &str) -> Result<i64, KnobError> {
        self.get(name).ok_or_else(|| self.unknown(name))
    }

    /// Changes a knob. A fixed one takes any value, and stays fixed.
    ///
    /// # Errors
    ///
    /// If there is no such knob, or `value` is outside its range. Nothing has changed then.
    pub fn set(&mut self, name: &str, value: i64) -> Result<(), KnobError> {
        let Some(setting) = self.by_name.get_mut(name) else {
            return Err(self.unknown(name));
        };
        check(name, value, setting.range.as_ref())?;
        setting.value = value;
        Ok(())
    }

    /// Every knob, in the order of their names.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Knob<'_>> + ExactSizeIterator {
        let knobs = self.by_name.iter();
        knobs.map(|(name, setting)| Knob { name, setting })
    }

    fn unknown(&self, name: &str) -> KnobError {
        KnobError::Unknown {
            name: name.into(),
            knobs: self.by_name.keys().cloned().collect(),
        }
    }
}

fn check(name: &str, value: i64, range: Option<&RangeInclusive<i64>>) -> Result<(), KnobError> {
    let Some(range) = range.filter(|range| !range.contains(&value)) else {
        return Ok(());
    };
    let (name, min, max) = (name.into(), *range.start(), *range.end());
    Err(if range.is_empty() {
        KnobError::EmptyRange { name, min, max }
    } else {
        KnobError::OutOfRange {
            name,
            value,
            min,
            max,
        }
    })
}

impl Index<&str> for Knobs {
    type Output = i64;

    #[track_caller]
    fn index(&self, name: &str) -> &i64 {
        match self.by_name.get(name) {
            Some(setting) => &setting.value,
            None => panic!("{}", self.unknown(name)),
        }
    }
}

impl fmt::Display for Knobs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().enumerate().try_for_each(|(index, knob)| {
            let separator = if index == 0 { "" } else { ", " };
            write!(f, "{separator}{} = {}", Plain(knob.name()), knob.value())
        })
    }
}

/// One of some [`Knobs`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Knob<'a> {
    name: &'a str,
    setting: &'a Setting,
}

impl<'a> Knob<'a> {
    /// What it is called.
    #[must_use]
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// What it is set to.
    #[must_use]
    pub fn value(&self) -> i64 {
        self.setting.value
    }

    /// Where it may be tuned, which always includes its value. `None` if it is fixed.
    #[must_use]
    pub fn range(&self) -> Option<RangeInclusive<i64>> {
        self.setting.range.clone()
    }
}

/// Why [`Knobs`] refused a knob or a value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum KnobError {
    /// No knob has that name.
    #[error(
        "there is no knob named {}; {}",
        Quoted(.name),
        Hint { typed: .name, names: .knobs, kind: "knobs" }
    )]
    #[non_exhaustive]
    Unknown {
        /// The name that was given.
        name: String,
        /// The names of all the knobs.
        knobs: Vec<String>,
    },

    /// A range ends before it starts.
    #[error(
        "the knob {} has an empty range: its min, {min}, is above its max, {max}",
        Quoted(.name)
    )]
    #[non_exhaustive]
    EmptyRange {
        /// The knob's name.
        name: String,
        /// The start of its range.
        min: i64,
        /// The end of its range.
        max: i64,
    },

    /// A value is outside its knob's range.
    #[error("the knob {} goes from {min} to {max}, so it cannot be {value}", Quoted(.name))]
    #[non_exhaustive]
    OutOfRange {
        /// The knob's name.
        name: String,
        /// The value that was given.
        value: i64,
        /// The least that it may be.
        min: i64,
        /// The most that it may be.
        max: i64,
    },
}
