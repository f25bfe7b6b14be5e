//! What a pupil picked in one match, and how the lead moved afterwards.

use alloc::vec::Vec;
use core::{array, ops::Range};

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

/// The frames after a pick at which its spans of time end. The last ends with the match.
const SPAN_ENDS: [usize; SPANS] = [16, 32, 64, 128, 512, usize::MAX];
pub const SPANS: usize = 6;

/// A number for each span of time after a pick.
pub type BySpan = [f64; SPANS];

#[derive(Default)]
pub struct Diary {
    pub picks: Vec<Pick>,
    /// The rows that the picks were made from, each with its weight.
    pub offers: Vec<(u32, u32)>,
    /// The row and the situation of the decision that is being made.
    row: u32,
    situation: usize,
    frame: usize,
    rut: Option<Rut>,
}

pub struct Pick {
    pub lesson: usize,
    pub situation: usize,
    pub row: usize,
    pub offers: Range<usize>,
    /// The change of the pupil's lead within each span.
    pub credit: BySpan,
    frame: usize,
}

impl Diary {
    /// `leads` has one for each frame and one for the end. `sign` makes them the pupil's.
    fn credit(&mut self, leads: &[i32], sign: f64) {
        for pick in &mut self.picks {
            let mut before = f64::from(leads[pick.frame]);
            pick.credit = array::from_fn(|span| {
                let after = f64::from(
                    leads[pick
                        .frame
                        .saturating_add(SPAN_ENDS[span])
                        .min(leads.len() - 1)],
                );
                sign * (after - core::mem::replace(&mut before, after))
            });
        }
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
        let Self {
            situation, frame, ..
        } = *self;
        self.picks.push(Pick {
            lesson,
            situation,
            row,
            offers: start..self.offers.len(),
            credit: [0.0; SPANS],
            frame,
        });
        row
    }
}

/// A match of training. A seat with tables is a pupil, who plays by them.
pub struct Practice<'a, G: Game> {
    seats: [(&'a Fighter<G>, Option<&'a [Table]>); 2],
    diaries: [Diary; 2],
    leads: Vec<i32>,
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
            leads: Vec::new(),
        }
    }

    pub fn into_diaries(mut self) -> [Diary; 2] {
        for (diary, sign) in self.diaries.iter_mut().zip([1.0, -1.0]) {
            diary.credit(&self.leads, sign);
        }
        self.diaries
    }
}

impl<G: Game> Seats<G> for Practice<'_, G> {
    #[inline]
    fn tick(&mut self, seat: usize, playhead: &mut Playhead, sight: &mut View<'_, G>) -> G::Input {
        let (character, Some(tables)) = self.seats[seat] else {
            return self.seats[seat].0.tick(playhead, sight);
        };
        let diary = &mut self.diaries[seat];
        diary.frame = self.leads.len() - 1;
        character.tick_with(tables, playhead, sight, diary)
    }

    #[inline]
    fn note_lead(&mut self, lead: i32) {
        self.leads.push(lead);
    }
}
