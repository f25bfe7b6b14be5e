//! A series is the same on any threads and in any parts.

use std::collections::HashSet;

use decision_tree::spar::Tally;

use crate::games::{gambler, on_threads, panic_of, seeds_of, sparring};

#[test]
fn the_tally_depends_on_the_seed_alone() {
    let tally = |seed| sparring(70_000, seed).series(gambler(0.5, 0.2, 0));
    assert_eq!(tally(1).matches(), 70_000);
    assert_eq!(on_threads(1, || tally(1)), on_threads(5, || tally(1)));
    assert_ne!(tally(1), tally(2));
}

#[test]
fn no_two_matches_share_a_seed_even_in_neighbouring_series() {
    let seeds = (0..4).flat_map(|seed| seeds_of(sparring(5000, seed)));
    assert_eq!(seeds.collect::<HashSet<_>>().len(), 20_000);
}

#[test]
fn the_parts_add_up_to_the_series() {
    let (sparring, play) = (sparring(101, 3), gambler(0.5, 0.2, 0));
    for parts in [1, 2, 7, 101, 150] {
        let tallies = (1..=parts).map(|part| sparring.series_part(part, parts, play));
        assert_eq!(tallies.sum::<Tally>(), sparring.series(play));
    }
    for part in [0, 9] {
        let expected = format!("there is no part {part} of 8; parts are counted from 1");
        assert_eq!(panic_of(|| sparring.series_part(part, 8, play)), expected);
    }
}

#[test]
fn the_last_part_of_the_longest_series_can_be_played() {
    let tally = sparring(u64::MAX, 1).series_part(u64::MAX, u64::MAX, |_| 1);
    assert_eq!(tally, Tally::new(1, 0, 0));
}

#[test]
fn memory_does_not_grow_with_the_matches() {
    let peak = |matches| {
        let series = || _ = sparring(matches, 1).series(|_| 1);
        on_threads(1, || allocation_counter::measure(series).bytes_max)
    };
    assert!(peak(300_000) <= peak(1000));
}

#[test]
fn the_first_match_that_panics_is_reported_with_its_seed() {
    let seeds = seeds_of(sparring(1000, 1));
    let fragile = |seed| {
        assert!(seed != seeds[480] && seed != seeds[501], "the sword broke");
        1
    };
    for threads in [1, 4] {
        let report = on_threads(threads, || {
            panic_of(|| sparring(u64::MAX, 1).series(fragile))
        });
        assert_eq!(
            report,
            format!(
                "a match panicked, with seed {}: the sword broke",
                seeds[480]
            )
        );
    }
    let report = panic_of(|| sparring(1000, 1).compare(|_| 1, fragile));
    assert!(report.starts_with("a match of the second side panicked, with seed"));
}
