//! A run of training: batches of matches, each learnt from while the next is played.

use alloc::{vec, vec::Vec};
use core::{
    iter,
    ops::Range,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use super::{
    diary::{Diary, Practice},
    dojo::{Dojo, Fighter, Game},
    pace::Pace,
    rut::Rut,
    study::Study,
    trial::Sample,
};
use crate::{
    file::table::Table,
    spar::{
        error::SparError,
        referee::{self, FIRST_TRIAL, Referee},
    },
};

/// The odds change after this many matches. It is fixed, so that threads cannot change the result.
const BATCH: u64 = 32;
const BATCHES_TO_REVIEW: u64 = 16;

/// The diaries of a batch, each with whose it is.
type Batch = Vec<(usize, Diary)>;
/// Hears of each pick once it is credited.
type Listener<'a> = dyn FnMut(&Sample<'_>) + Send + 'a;

pub struct Course<'a, G: Game> {
    pub dojo: &'a Dojo<'a, G>,
    pub referee: &'a Referee,
    pub matches: u64,
    /// The first `pupils` of them learn.
    pub cast: &'a [&'a Fighter<G>],
    pub pupils: usize,
    /// Who plays the match of each number, by their places in the cast.
    pub pairing: &'a (dyn Fn(u64) -> [usize; 2] + Sync),
    /// For how far the course has got, from 0 to 1.
    pub pace: fn(f64) -> Pace,
}

impl<G: Game> Course<'_, G> {
    /// For each pupil, the study of each of its `learn` nodes.
    pub fn run(&self, listener: &mut Listener<'_>) -> Result<Vec<Vec<Study>>, SparError> {
        let pupils = &self.cast[..self.pupils];
        if let Some(pupil) = pupils.iter().position(|pupil| pupil.lessons().is_empty()) {
            return Err(SparError::NothingToLearn {
                character: pupil + 1,
            });
        }
        let (mut studies, mut tables): (Vec<_>, Vec<_>) =
            pupils.iter().map(|pupil| self.enrol(pupil)).unzip();

        let (mut batch, mut has_scored) = (Batch::new(), false);
        // The last turn plays nothing, and only learns.
        for turn in 0..=self.matches.div_ceil(BATCH) {
            let numbers = (turn * BATCH).min(self.matches)..((turn + 1) * BATCH).min(self.matches);
            let pace = (self.pace)(numbers.start as f64 / self.matches as f64);
            let (changed, next) = rayon::join(
                || learn(&mut studies, &batch, pace, turn, listener),
                || self.play(numbers, &tables, pace),
            );
            for (pupil, lesson, situation) in changed {
                studies[pupil][lesson].write(situation, pace.exploring, &mut tables[pupil][lesson]);
            }
            batch = next?;
            let scores = |diary: &Diary| diary.picks.iter().any(|pick| pick.lead != diary.lead);
            has_scored = has_scored || batch.iter().any(|(_, diary)| scores(diary));
        }

        let has_picked = |studies: &Vec<Study>| {
            studies
                .iter()
                .flat_map(|study| &study.situations)
                .any(|situation| situation.visits > 0.0)
        };
        match studies.iter().position(|studies| !has_picked(studies)) {
            Some(pupil) => Err(SparError::NoPick {
                character: pupil + 1,
            }),
            None if has_scored => Ok(studies),
            None => Err(SparError::NoScore {
                matches: self.matches,
            }),
        }
    }

    /// A pupil's studies, and the tables that it plays by meanwhile.
    fn enrol(&self, pupil: &Fighter<G>) -> (Vec<Study>, Vec<Table>) {
        let nodes = iter::zip(pupil.lessons(), pupil.tables()).map(|(lesson, start)| {
            let (study, mut table) = (Study::new(lesson, start), start.clone());
            table.is_noiseless = true;
            for situation in 0..lesson.situations() {
                study.write(situation, (self.pace)(0.0).exploring, &mut table);
            }
            (study, table)
        });
        nodes.unzip()
    }

    fn play(
        &self,
        numbers: Range<u64>,
        tables: &[Vec<Table>],
        pace: Pace,
    ) -> Result<Batch, SparError> {
        // Only the first endless match is reported, so those after it need not be waited for.
        let endless = AtomicUsize::new(usize::MAX);
        let results = self
            .referee
            .results((numbers.end - numbers.start) as usize, |index| {
                let number = numbers.start + index as u64;
                let pair = (self.pairing)(number);
                let seats = pair.map(|who| (self.cast[who], tables.get(who).map(Vec::as_slice)));
                referee::watch(
                    self.referee.seed_of(FIRST_TRIAL + number),
                    &" of training",
                    |seed| {
                        let mut practice = Practice::new(seats, Rut::of_match(seed, pace.ruts));
                        if index < endless.load(Relaxed) {
                            let played = self.dojo.run(
                                seed,
                                seats.map(|(character, _)| character.knobs()),
                                &mut practice,
                            );
                            played.inspect_err(|_| _ = endless.fetch_min(index, Relaxed))?;
                        }
                        Ok(iter::zip(pair, practice.into_diaries()))
                    },
                )
            });
        let mut batch = vec![];
        for diaries in results {
            batch.extend(diaries?.filter(|&(who, _)| who < self.pupils));
        }
        Ok(batch)
    }
}

/// Gives the pupil, the node and the situation of each line that has changed.
fn learn(
    studies: &mut [Vec<Study>],
    batch: &Batch,
    pace: Pace,
    turn: u64,
    listener: &mut Listener<'_>,
) -> Vec<(usize, usize, usize)> {
    let mut changed = Vec::new();
    for (pupil, studies) in studies.iter_mut().enumerate() {
        let own = batch.iter().filter(|(whose, _)| *whose == pupil);
        let diaries = Vec::from_iter(own.map(|(_, diary)| diary));
        give_credit(studies, &diaries, pace, listener);
        let picks: usize = diaries.iter().map(|diary| diary.picks.len()).sum();
        let pace = pace.at_length(picks as f64 / diaries.len().max(1) as f64);
        for (lesson, study) in studies.iter_mut().enumerate() {
            changed.extend(
                study
                    .learn(pace)
                    .into_iter()
                    .map(|situation| (pupil, lesson, situation)),
            );
            if turn.is_multiple_of(BATCHES_TO_REVIEW) {
                study.patience.review();
            }
        }
    }
    changed
}

/// A pick brings the change of the lead, and the worth of the situation that it leads to. So a knockdown
/// counts at once for what it usually brings, without the luck of what it brought this time.
fn give_credit(studies: &mut [Study], diaries: &[&Diary], pace: Pace, listener: &mut Listener<'_>) {
    let total = |part: fn(&Diary) -> f64| diaries.iter().copied().map(part).sum::<f64>();
    // Without this, a slow row would be credited with what any play brings in as much time.
    let drift = total(|diary| diary.lead) / total(|diary| diary.frames);
    let mut credits = Vec::new();
    for diary in diaries {
        for (nth, pick) in diary.picks.iter().enumerate() {
            let credit = diary.changes(nth, drift, |later| {
                studies[later.lesson].situations[later.situation].worth
            });
            studies[pick.lesson].meet(pick, &credit);
            credits.push((pick, credit, &diary.offers[pick.offers.clone()]));
        }
    }
    for (pick, credit, offers) in credits {
        let surprise = studies[pick.lesson].credit(pick, &credit, offers);
        listener(&Sample {
            pick,
            offers,
            surprise,
            kept: pace.kept,
        });
    }
}

/// The pupil, with what it has learnt.
pub fn graduate<G: Game>(pupil: &Fighter<G>, studies: &[Study], is_noiseless: bool) -> Fighter<G> {
    let nodes = iter::zip(pupil.lessons(), pupil.tables()).zip(studies);
    pupil.with_tables(nodes.map(|((lesson, start), study)| {
        let mut table = study.table(lesson, start);
        table.is_noiseless = start.is_noiseless || is_noiseless;
        table
    }))
}
