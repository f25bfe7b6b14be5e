//! Matches with no screen, and the table of their results.

use std::{
    fmt,
    time::{Duration, Instant},
};

use decision_tree::Coverage;
use examples::duel::{FRAMES_PER_SECOND, Role, Series, cpu::TACTICS};

use crate::note;

/// The win rates of some pairings, and what the CPU's tree did in them.
pub struct Report(Vec<Series>);

/// Plays `matches` for each pairing, and says how far it has got once a second.
pub fn play(pairings: &[[Role; 2]], matches: u32, seed: u64) -> Report {
    let total = matches as usize * pairings.len();
    let mut played = 0;
    let mut last_note = Instant::now();
    let results = pairings.iter().map(|&roles| {
        let mut series = Series::new(roles, seed);
        for _ in 0..matches {
            series.play_match();
            played += 1;
            if last_note.elapsed() >= Duration::from_secs(1) {
                note(&format!("played {played} of {total} matches"));
                last_note = Instant::now();
            }
        }
        series
    });
    Report(results.collect())
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "left      right     matches  left won  right won   drawn  timed out  mean length"
        )?;
        let mut coverage = Coverage::new(&TACTICS);
        for series in &self.0 {
            let [left, right] = series.roles.map(Role::name);
            let matches = series.matches;
            let [won, lost] = series.wins;
            let [won, lost, drawn, timed_out] = [won, lost, matches - won - lost, series.timed_out]
                .map(|count| 100.0 * f64::from(count) / f64::from(matches));
            let seconds = series.frames / u64::from(matches * FRAMES_PER_SECOND);
            writeln!(
                f,
                "{left:8}  {right:8}  {matches:7}  {won:7.1}%  {lost:8.1}%  {drawn:5.1}%  {timed_out:8.1}%  {seconds:9} s"
            )?;
            coverage
                .merge(&series.coverage)
                .expect("every series counts the same tree");
        }
        if coverage.total() == 0 {
            return write!(f, "\nNo CPU played, so its tree decided nothing.");
        }
        write!(f, "\nThe decisions of the CPU's tree:\n{coverage}")
    }
}
