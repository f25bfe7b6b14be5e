//! What is known of a behaviour at compile time, and the reports made from it.

use core::fmt;

use super::Backtrace;

/// Turns of one suspending loop within one call, past which the game would seem to hang.
const RUNAWAY_TURNS: u32 = 1_000_000;

/// A state type made by `behavior!`.
pub trait Machine {
    const BLUEPRINT: &'static Blueprint;

    /// 0 before the first tick, then the number of a suspension, then [`Blueprint::done`].
    fn point(&self) -> usize;

    /// Whether it waits at a suspension.
    fn is_under_way(&self) -> bool {
        (1..Self::BLUEPRINT.done()).contains(&self.point())
    }
}

pub struct Blueprint {
    pub name: &'static str,
    pub type_name: &'static str,
    pub file: &'static str,
    pub fingerprint: &'static str,
    /// The line of each point but the last.
    pub lines: &'static [u32],
    pub locals: &'static [SavedLocal],
}

pub struct SavedLocal {
    /// Its name, with `#n` after it for the `n`th of that name.
    pub key: &'static str,
    /// The first and last point of each run of points that holds it.
    pub held_at: &'static [(usize, usize)],
}

impl SavedLocal {
    pub fn name(&self) -> &'static str {
        self.key.split_once('#').map_or(self.key, |(name, _)| name)
    }

    pub fn is_held_at(&self, point: usize) -> bool {
        self.held_at
            .iter()
            .any(|&(first, last)| (first..=last).contains(&point))
    }
}

impl Blueprint {
    pub fn done(&self) -> usize {
        self.lines.len()
    }

    /// The indices of the locals held at `point`.
    pub fn held_at(&self, point: usize) -> impl Iterator<Item = usize> {
        (0..self.locals.len()).filter(move |&index| self.locals[index].is_held_at(point))
    }

    pub fn backtrace(&self, point: usize) -> Backtrace {
        let frame = |&line| Backtrace::at(self.name, self.file, line);
        self.lines.get(point).map(frame).unwrap_or_default()
    }

    pub fn debug<'a>(
        &self,
        f: &mut fmt::Formatter<'_>,
        point: usize,
        local: impl Fn(usize) -> &'a (dyn fmt::Debug + 'a),
    ) -> fmt::Result {
        match self.lines.get(point) {
            Some(_) if point == 0 => write!(f, "{} (not started)", self.type_name)?,
            Some(line) => write!(f, "{} (line {line})", self.type_name)?,
            None => write!(f, "{} (done)", self.type_name)?,
        }
        let mut fields = f.debug_struct("");
        for index in self.held_at(point) {
            fields.field(self.locals[index].name(), local(index));
        }
        fields.finish()
    }

    /// Counts a turn of the suspending loop on `line`, which runs `children`.
    #[inline]
    #[track_caller]
    pub fn count_turn(&self, turns: &mut u32, line: u32, children: &str) {
        *turns += 1;
        if *turns >= RUNAWAY_TURNS {
            self.ran_away(line, children);
        }
    }

    #[cold]
    #[track_caller]
    fn ran_away(&self, line: u32, children: &str) -> ! {
        let (lead_in, cause) = match children {
            "" => (
                "",
                "a `for` with nothing to loop over, such as an empty list, or a `yield` that is \
                 skipped on every turn; yield in that case too",
            ),
            _ => (
                ". It runs ",
                "an empty list, a child that ends at once, or a guard that stays true, so that \
                 `until` stops the child before its first yield; yield while it holds",
            ),
        };
        panic!(
            "behaviour `{}`: the loop at {}:{line} turned 1,000,000 times without \
             yielding{lead_in}{children}. The usual cause is {cause}",
            self.name, self.file,
        )
    }

    #[cold]
    #[track_caller]
    pub(super) fn resumed_when_done(&self) -> ! {
        panic!(
            "behaviour `{}` was resumed after it had finished; check `is_done` first, or use `tick`",
            self.name,
        )
    }
}
