//! What a pupil picked in one match, and how the lead stood at each pick.

use alloc::vec::Vec;
use core::{array, mem, ops::Range};

use super::{
    dojo::{Fighter, Game, Seats, View},
    rut::Rut,
};
use crate::{
    State,
    file::{
        Playhead,
        character::{Node, Watcher},
        decide::{Roll, Scribe},
        expression::Witness,
        table::Table,
    },
};

/// The picks after a pick at which its spans end. The last ends with the match. The first counts in
/// full: were it shorter, errors in what a situation is thought to be worth would count for too much.
const SPAN_ENDS: [usize; SPANS] = [2, 4, 8, 32, 128, usize::MAX];
pub const SPANS: usize = 6;

/// A number for each span after a pick.
pub type BySpan = [f64; SPANS];

#[derive(Default)]
pub struct Diary {
    pub picks: Vec<Pick>,
    /// The rows that the picks were made from, each with its weight.
    pub offers: Vec<(u32, u32)>,
    /// The pupil's lead, which is its result once the match is over.
    pub lead: f64,
    pub frames: f64,
    /// The row and the situation of the decision that is being made.
    row: u32,
    situation: usize,
    rut: Option<Rut>,
}

pub struct Pick {
    pub lesson: usize,
    pub situation: usize,
    pub row: usize,
    pub offers: Range<usize>,
    pub lead: f64,
    pub frame: f64,
}

impl Diary {
    /// How the lead changes within each span after a pick, with the `worth` of a later pick at which a
    /// span ends, and less a `drift` for each frame. The last span takes back both.
    pub fn changes(&self, nth: usize, drift: f64, worth: impl Fn(&Pick) -> f64) -> BySpan {
        let pick = &self.picks[nth];
        let mut before = pick.lead;
        array::from_fn(|span| {
            let after = match self.picks.get(nth.saturating_add(SPAN_ENDS[span])) {
                Some(later) => later.lead + worth(later) - drift * (later.frame - pick.frame),
                None if span < SPANS - 1 => self.lead - drift * (self.frames - pick.frame),
                None => self.lead,
            };
            after - mem::replace(&mut before, after)
        })
    }
}

impl<S: State + ?Sized> Witness<S> for Diary {}

impl<S: State + ?Sized> Scribe<S> for Diary {
    fn situated(&mut self, situation: usize, _: u64) {
        self.situation = situation;
    }

    fn tried(&mut self, row: usize, _: bool) {
        self.row = row as u32;
    }

    fn offered(&mut self, weight: i64) {
        self.offers.push((self.row, weight as u32));
    }
}

impl<S: State + ?Sized> Watcher<S> for Diary {
    #[inline]
    fn pick(&mut self, _: usize, node: &Node<S>, state: &S::View<'_>, roll: Roll<'_>) -> usize {
        let Some(lesson) = node.lesson else {
            return node.decider.pick(state, roll, &mut ());
        };
        let start = self.offers.len();
        let mut row = node.decider.pick(state, roll, self);
        if let Some(rut) = self.rut {
            let name_of = |row: usize| &*node.decider.rows[row].name;
            row = rut.sway(self.picks.len(), row, &mut self.offers[start..], name_of);
        }
        self.picks.push(Pick {
            lesson,
            situation: self.situation,
            row,
            offers: start..self.offers.len(),
            lead: self.lead,
            frame: self.frames,
        });
        row
    }
}

/// A match of training. A seat with tables is a pupil, who plays by them.
pub struct Practice<'a, G: Game> {
    seats: [(&'a Fighter<G>, Option<&'a [Table]>); 2],
    diaries: [Diary; 2],
}

impl<'a, G: Game> Practice<'a, G> {
    /// The rut is that of the second seat, if a pupil has it.
    pub fn new(seats: [(&'a Fighter<G>, Option<&'a [Table]>); 2], rut: Option<Rut>) -> Self {
        Self {
            seats,
            diaries: [None, rut].map(|rut| Diary {
                rut,
                ..Diary::default()
            }),
        }
    }

    pub fn into_diaries(self) -> [Diary; 2] {
        self.diaries
    }
}

impl<G: Game> Seats<G> for Practice<'_, G> {
    #[inline]
    fn tick(&mut self, seat: usize, playhead: &mut Playhead, sight: &mut View<'_, G>) -> G::Input {
        let (character, Some(tables)) = self.seats[seat] else {
            return self.seats[seat].0.tick(playhead, sight);
        };
        character.tick_with(tables, playhead, sight, &mut self.diaries[seat])
    }

    #[inline]
    fn note_lead(&mut self, lead: i32) {
        for (diary, sign) in self.diaries.iter_mut().zip([1.0, -1.0]) {
            diary.lead = sign * f64::from(lead);
            diary.frames += 1.0;
        }
    }
}
