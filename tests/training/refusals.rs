//! Misuse of training, and games that misbehave.

use std::panic::{AssertUnwindSafe, catch_unwind};

use decision_tree::spar::{SparError, Sparring};
use tests::snapshot;

use crate::scripted::{EVEN, Player, dojo, hands, player};

#[test]
fn each_gets_an_error_that_names_the_cause() {
    let (even, rock) = (player(EVEN), player("first = [{ do = 'A' }]"));
    let never_there = player(&format!("first = [{{ do = 'A' }}]\n[nodes.Unused]\n{EVEN}"));
    let (sparring, fair) = (Sparring::new(200, 1), dojo(1, hands));
    let errors = [
        sparring.try_train(&fair, [&even, &rock]).unwrap_err(),
        sparring.try_train(&fair, [&never_there]).unwrap_err(),
        sparring.try_train(&dojo(0, hands), [&even]).unwrap_err(),
        sparring.try_train(&fair, [&even; 15]).unwrap_err(),
        sparring.try_counter(&fair, &rock, &even).unwrap_err(),
        sparring.try_train(&fair, Vec::<Player>::new()).unwrap_err(),
        Sparring::new(199, 1)
            .try_train_among(&fair, &even, [])
            .unwrap_err(),
        Sparring::new(0, 1)
            .try_counter(&fair, &even, &rock)
            .unwrap_err(),
        sparring.try_train(&dojo(5, |_, _| 0), [&even]).unwrap_err(),
    ];
    snapshot!(
        "training_errors",
        errors.map(|error| error.to_string()).join("\n")
    );
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "needs --features slow")]
fn a_game_that_never_ends_is_stopped() {
    let (even, rock) = (player(EVEN), player("first = [{ do = 'A' }]"));
    assert_eq!(dojo(1_000_000, |_, _| 0).try_play(&rock, &rock, 7), Ok(0));
    let endless = dojo(u32::MAX, |_, _| 0);
    assert_eq!(
        endless.try_play(&rock, &rock, 7).unwrap_err().to_string(),
        "the match with seed 7 was not over after 1000000 frames; give `Game::is_over` a time limit"
    );
    let refusal = Sparring::new(60_000, 1)
        .try_counter(&endless, &even, &rock)
        .unwrap_err();
    assert!(
        matches!(refusal, SparError::EndlessGame { .. }),
        "{refusal}"
    );
}

#[test]
fn a_panic_names_a_seed_that_panics_again() {
    let dojo = dojo(1, |number, inputs| {
        assert!(number < 990, "the game broke");
        hands(number, inputs)
    });
    let even = player(EVEN);
    let panic = catch_unwind(AssertUnwindSafe(|| {
        Sparring::new(5_000, 1).train(&dojo, [&even])
    }))
    .unwrap_err();
    let message = panic.downcast_ref::<String>().unwrap();
    let seed = message
        .strip_prefix("a match of training panicked, with seed ")
        .unwrap();
    let seed = seed
        .strip_suffix(": the game broke")
        .unwrap()
        .parse()
        .unwrap();
    assert!(catch_unwind(AssertUnwindSafe(|| dojo.play(&even, &even, seed))).is_err());
}
