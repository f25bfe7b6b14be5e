//! Games of several kinds and scales, each with a way to tell how well it is played.

pub mod harvest;
pub mod leduc;
pub mod matrix;
pub mod orchard;

use decision_tree::file::{Character, TreeFile, Vocabulary};

pub fn character<S: 'static>(words: &Vocabulary<S, usize>, text: &str) -> Character<S, usize> {
    let file: TreeFile = text.parse().unwrap();
    file.character(words, &file.knobs()).unwrap()
}

/// Adds actions, each of which gives its position among `names`.
pub fn with_actions<S>(words: Vocabulary<S, usize>, names: &[&str]) -> Vocabulary<S, usize> {
    let numbered = names.iter().zip(0..);
    numbered.fold(words, |words, (name, number)| {
        words.action(*name, move |_| number)
    })
}

pub fn odds<S>(player: &Character<S, usize>, node: &str, sight: &S) -> Vec<f64> {
    let odds = player.odds(node, sight).unwrap();
    odds.into_iter().map(|(_, odds)| odds).collect()
}
