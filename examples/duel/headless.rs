//! Matches with no screen, and the table of their results.

use std::fmt;

use decision_tree::roll;
use examples::{
    Replay,
    duel::{FRAMES_PER_SECOND, Input, Pairing, Series},
};

use crate::{
    screen::side_name,
    tactics::{self, TacticsFile},
};

/// The win rates of some pairings, and what the CPU's tree did in them.
pub struct Report {
    series: Vec<(Pairing, Series)>,
    /// Whose tree the coverage is of.
    tree: String,
}

/// Plays `matches` for each pairing.
pub fn play(pairings: &[impl Clone + Into<Pairing>], matches: u32, seed: u64) -> Report {
    play_with(pairings, matches, seed, None)
}

/// The same, with one side playing by `file` if there is one.
pub fn play_with(
    pairings: &[impl Clone + Into<Pairing>],
    matches: u32,
    seed: u64,
    file: Option<&TacticsFile>,
) -> Report {
    let results = pairings.iter().map(|pairing| {
        let pairing = tactics::lend(file, pairing.clone().into());
        let series = Series::play(&pairing, matches, seed);
        (pairing, series)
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

impl Report {
    /// How sure the win rates are.
    pub fn intervals(&self) -> String {
        let rows = self.series.iter().map(|(pairing, series)| {
            let [left, right] = [0, 1].map(|side| pairing.name(side));
            format!("\n{left:8}  {right:8}  {}", series.tally())
        });
        let heading = "The left side's rate, with a draw as half, and its 95% interval:";
        rows.fold(heading.into(), |text: String, row| text + &row)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "left      right     matches  left won  right won   drawn  timed out  mean length"
        )?;
        for (pairing, series) in &self.series {
            let [left, right] = [0, 1].map(|side| pairing.name(side));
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
        let each = self
            .series
            .iter()
            .map(|(_, series)| series.coverage.clone());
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

/// Records the first match of the series that has this seed.
pub fn record_first_match(replay: &mut Replay, pairing: &Pairing, series_seed: u64) {
    let (mut game, mut hands) = pairing.start(roll([series_seed, 0], u32::MAX).into());
    let tactics = pairing.tactics.each_ref().map(Option::as_ref);
    while !game.bout.is_over() {
        let pressed = hands.press(&game.bout, [Input::Wait; 2]);
        replay.frame(game.bout.frame, || game.advance_with(pressed, tactics));
    }
}
