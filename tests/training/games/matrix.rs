//! Zero-sum matrices: one frame a match. Side 0 picks a row, and side 1 a column.

use decision_tree::{
    file::{Character, Vocabulary},
    roll,
    spar::{Dojo, Game},
};

use super::{character, odds, with_actions};

pub struct Matrix(pub Vec<Vec<i32>>);

pub struct Throw<'a> {
    matrix: &'a Matrix,
    lead: Option<i32>,
}

impl Game for Throw<'_> {
    type Sight = usize;
    type Input = usize;

    fn sight(&self, side: usize) -> usize {
        side
    }

    fn advance(&mut self, [row, column]: [usize; 2]) {
        self.lead = Some(self.matrix.0[row][column]);
    }

    fn lead(&self) -> i32 {
        self.lead.unwrap_or(0)
    }

    fn is_over(&self) -> bool {
        self.lead.is_some()
    }
}

impl Matrix {
    /// From 2 by 2 to 6 by 6, with payoffs in the tens, thousands or millions, and off centre.
    pub fn random(number: u64) -> Self {
        let [rows, columns] = [0, 1]
            .map(|axis| 6 - u64::from(roll([number, axis], 5).min(roll([number, axis + 2], 5))));
        let scale = [10, 1000, 1_000_000][number as usize % 3];
        let offset = roll([number, 4], 2 * scale) as i32 - scale as i32;
        let payoff = |row, column| offset + roll([number, row, column], scale) as i32;
        Self(Vec::from_iter((0..rows).map(|row| {
            (0..columns).map(|column| payoff(row, column)).collect()
        })))
    }

    pub fn dojo(&self) -> Dojo<'_, Throw<'_>> {
        Dojo::new(|_, _| Throw {
            matrix: self,
            lead: None,
        })
    }

    pub fn novice(&self) -> Character<usize, usize> {
        let names = ["A", "B", "C", "D", "E", "F"];
        let words = with_actions(Vocabulary::new().fact("is_row", |side| *side == 0), &names);
        let (rows, columns) = (&names[..self.0.len()], &names[..self.0[0].len()]);
        let text = format!(
            "root = 'Side'
            nodes.Side.first = [{{ do = 'Row', if = 'is_row' }}, {{ do = 'Column' }}]
            nodes.Row.learn = {rows:?}
            nodes.Column.learn = {columns:?}"
        );
        character(&words, &text)
    }

    /// What a best answer gains a match, over both sides, as a share of the range of the payoffs.
    pub fn exploitability(&self, player: &Character<usize, usize>) -> f64 {
        let (rows, columns) = (odds(player, "Row", &0), odds(player, "Column", &1));
        let payoff = |row: usize, column: usize| f64::from(self.0[row][column]);
        let of_row = |row| {
            (0..columns.len())
                .map(|column| columns[column] * payoff(row, column))
                .sum()
        };
        let of_column = |column| {
            (0..rows.len())
                .map(|row| rows[row] * payoff(row, column))
                .sum()
        };
        let best_row = (0..rows.len()).map(of_row).fold(f64::MIN, f64::max);
        let best_column = (0..columns.len()).map(of_column).fold(f64::MAX, f64::min);
        let all = self.0.iter().flatten();
        let range = all.clone().max().unwrap() - all.min().unwrap();
        (best_row - best_column) / 2.0 / f64::from(range)
    }
}
