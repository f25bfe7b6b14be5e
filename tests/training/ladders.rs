//! Ladders, on games in which the true rate of every step is known.

use decision_tree::{
    Knobs, roll,
    spar::{Ladder, Sparring},
};
use tests::snapshot;

fn ends(least: i64, most: i64) -> [Knobs; 2] {
    let knobs = |skill, delay| {
        Knobs::new()
            .with("skill", skill, least..=most)
            .with_fixed("delay", delay)
            .with_fixed("fighter", 1)
    };
    [knobs(least, 3), knobs(most, 1)]
}

fn rate(rating: fn(f64) -> f64, upper: &Knobs, lower: &Knobs) -> f64 {
    1.0 / (1.0 + (rating(lower["skill"] as f64) - rating(upper["skill"] as f64)).exp())
}

fn ladder(
    sparring: Sparring,
    [easy, hard]: &[Knobs; 2],
    levels: usize,
    rating: fn(f64) -> f64,
) -> Ladder {
    sparring.ladder(easy, hard, levels, |upper, lower| {
        let rate = rate(rating, &upper, &lower);
        move |seed| {
            if f64::from(roll([seed], 1 << 30)) < rate * f64::from(1 << 30) {
                1
            } else {
                -1
            }
        }
    })
}

#[test]
fn steps_are_even_however_strength_grows() {
    let ratings: [fn(f64) -> f64; 5] = [
        |skill| skill / 120.0,
        |skill| 8.0 * (skill / 1000.0).powi(5),
        |skill| 2.0 * (1.0 + skill / 30.0).ln(),
        // Nearly all of it within a tenth of the line.
        |skill| 4.0 * ((skill - 300.0) / 50.0).tanh(),
        // So steep at first that most even steps would be won every time.
        |skill| 16.0 * (skill / 1000.0).sqrt(),
    ];
    for (rating, seed) in ratings.into_iter().zip(1..) {
        let ends = ends(0, 1000);
        let ladder = ladder(Sparring::new(40_000, seed), &ends, 8, rating);
        let levels = ladder.levels();
        assert_eq!([&levels[0], &levels[7]], ends.each_ref());
        assert!(
            ladder.is_sound() && levels.is_sorted_by_key(|knobs| -knobs["delay"]),
            "{ladder}"
        );
        let mut rates = Vec::from_iter(
            levels
                .windows(2)
                .map(|pair| rate(rating, &pair[1], &pair[0])),
        );
        rates.sort_by(f64::total_cmp);
        assert!(rates[6] - rates[0] < 0.1, "{rates:?}\n{ladder}");
    }
}

#[test]
fn it_prints_each_step_and_what_is_wrong_with_the_line() {
    let sparring = Sparring::new(5_000, 1);
    let sound = ladder(sparring, &ends(0, 100), 3, |skill| skill * skill / 4000.0);
    let short = ladder(sparring, &ends(0, 2), 5, |skill| skill);
    let backwards = ladder(sparring, &ends(0, 100), 3, |skill| -skill / 50.0);
    assert_eq!(
        [&sound, &short, &backwards].map(Ladder::is_sound),
        [true, false, false]
    );
    snapshot!("ladders", format!("{sound}\n\n{short}\n\n{backwards}"));
}

#[test]
fn the_ends_may_be_the_same_or_as_far_apart_as_can_be() {
    let [easy, _] = ends(0, 100);
    assert!(
        !ladder(Sparring::new(500, 1), &[easy.clone(), easy], 3, |skill| {
            skill
        })
        .is_sound()
    );
    let wide = ladder(
        Sparring::new(5_000, 1),
        &ends(i64::MIN, i64::MAX),
        3,
        |skill| skill / 5e18,
    );
    assert!(wide.is_sound(), "{wide}");
}

#[test]
fn misuse_is_refused() {
    let [easy, hard] = ends(0, 100);
    let refusal = |matches, hard: &Knobs, levels| {
        let ladder = Sparring::new(matches, 1).try_ladder(&easy, hard, levels, |_, _| |_| 1);
        ladder.unwrap_err().to_string()
    };
    let errors = [
        refusal(5_000, &hard, 1),
        refusal(5_000, &hard, usize::MAX),
        refusal(300, &hard, 8),
        refusal(5_000, &hard.clone().with_fixed("greed", 1), 8),
    ];
    snapshot!("ladder_errors", errors.join("\n"));
}
