//! How well training does at full budgets, for each of five seeds. Its constants were chosen with
//! these games and the fighter in view. Add `--nocapture` for the figures.

use decision_tree::spar::Sparring;

use crate::games::{harvest, leduc, matrix::Matrix};

const SEEDS: [u64; 5] = [101, 102, 103, 104, 105];

fn range_of(name: &str, figures: impl Iterator<Item = f64>) -> (f64, f64) {
    let mut figures = Vec::from_iter(figures);
    figures.sort_by(f64::total_cmp);
    let (least, most) = (figures[0], figures[figures.len() - 1]);
    println!(
        "{name}: {least:.4} to {most:.4}, median {:.4}",
        figures[figures.len() / 2]
    );
    (least, most)
}

#[test]
#[ignore = "needs --release"]
fn a_best_answer_gains_little_in_a_matrix() {
    let runs = (100..108).flat_map(|number| SEEDS.map(|seed| (Matrix::random(number), seed)));
    let gains = runs.map(|(matrix, seed)| {
        let [trained] = Sparring::new(200_000, seed).train(&matrix.dojo(), [&matrix.novice()]);
        matrix.exploitability(&trained)
    });
    assert!(range_of("matrices", gains).1 <= 0.012);
}

#[test]
fn the_judge_of_leduc_agrees_with_openspiel_on_even_play() {
    assert!((leduc::exploitability(&leduc::novice()) - 2.373_611).abs() < 1e-6);
}

#[test]
#[ignore = "needs --release"]
fn leduc_is_hard_to_exploit() {
    let chips = SEEDS.into_iter().map(|seed| {
        let [trained] = Sparring::new(200_000, seed).train(&leduc::dojo(), [&leduc::novice()]);
        leduc::exploitability(&trained)
    });
    assert!(range_of("Leduc", chips).1 < 0.4);
}

#[test]
#[ignore = "needs --release"]
fn a_lead_that_changes_only_on_the_last_frame_is_learnt() {
    for (frames, bait) in [(200, 0), (5_000, 0), (5_000, 50)] {
        let dojo = harvest::dojo(harvest::Rules { frames, bait });
        let skills = SEEDS.into_iter().map(|seed| {
            let [trained] = Sparring::new(10_000, seed).train(&dojo, [&harvest::novice()]);
            harvest::skill(&trained, "Sow")
        });
        assert!(range_of(&format!("{frames} frames, bait {bait}"), skills).0 > 0.9);
    }
}
