//! Matches with no screen, and the table of their results.

use std::{
    fmt,
    time::{Duration, Instant},
};

use examples::duel::{FRAMES_PER_SECOND, Role, Series};

use crate::{
    note,
    screen::side_name,
    tactics::{self, TacticsFile},
};

/// The win rates of some pairings, and what the CPU's tree did in them.
pub struct Report {
    series: Vec<Series>,
    /// Whose tree the coverage is of.
    tree: String,
}

/// Plays `matches` for each pairing, and says how far it has got once a second.
pub fn play(pairings: &[[Role; 2]], matches: u32, seed: u64) -> Report {
    play_with(pairings, matches, seed, None)
}

/// The same, with one side playing by `file` if there is one.
pub fn play_with(
    pairings: &[[Role; 2]],
    matches: u32,
    seed: u64,
    file: Option<&TacticsFile>,
) -> Report {
    let tactics = tactics::by_side(file);
    let total = matches as usize * pairings.len();
    let mut played = 0;
    let mut last_note = Instant::now();
    let results = pairings.iter().map(|&roles| {
        let mut series = Series::new_with(roles, seed, tactics);
        for _ in 0..matches {
            series.play_match_with(tactics);
            played += 1;
            if last_note.elapsed() >= Duration::from_secs(1) {
                note(&format!("played {played} of {total} matches"));
                last_note = Instant::now();
            }
        }
        series
    });
    let tree = match file {
        Some(file) => format!("{:?}, on the {}", file.name, side_name(file.side)),
        None => String::from("the CPU's tree"),
    };
    Report {
        series: results.collect(),
        tree,
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "left      right     matches  left won  right won   drawn  timed out  mean length"
        )?;
        for series in &self.series {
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
        }
        let each = self.series.iter().map(|series| series.coverage.clone());
        let coverage = each.reduce(|mut sum, next| {
            sum.merge(&next).expect("every series counts the same tree");
            sum
        });
        match coverage.filter(|coverage| coverage.total() > 0) {
            Some(coverage) => write!(f, "\nThe decisions of {}:\n{coverage}", self.tree),
            None => write!(f, "\nNo CPU played, so its tree decided nothing."),
        }
    }
}
