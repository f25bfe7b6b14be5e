//! A series is the same on any threads and in any parts.

use std::{
    cell::Cell,
    collections::HashSet,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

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
fn a_match_may_wait_on_a_pool_of_its_own() {
    static DEEPEST: AtomicUsize = AtomicUsize::new(0);
    thread_local!(static DEPTH: Cell<usize> = const { Cell::new(0) });
    let own = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap();
    let play = |seed| {
        DEEPEST.fetch_max(DEPTH.replace(DEPTH.get() + 1) + 1, Relaxed);
        let lead = own.install(|| gambler(0.5, 0.2, 0)(seed));
        DEPTH.set(DEPTH.get() - 1);
        lead
    };
    let tally = on_threads(3, || sparring(2000, 1).series(play));
    assert_eq!(tally, sparring(2000, 1).series(gambler(0.5, 0.2, 0)));
    assert!(DEEPEST.load(Relaxed) <= 3, "matches pile up on one stack");
}

/// It runs itself again, with a new pseudo-terminal for stderr.
#[test]
#[cfg(target_os = "linux")]
fn a_dumb_terminal_costs_nothing_for_each_match() {
    use std::{
        env,
        fs::File,
        io::{self, IsTerminal},
        process::Command,
        sync::Once,
        thread,
        time::Duration,
    };

    if env::var_os("ON_A_DUMB_TERMINAL").is_none() {
        let terminal = File::options().read(true).write(true).open("/dev/ptmx");
        let output = Command::new(env::current_exe().unwrap())
            .arg("a_dumb_terminal_costs_nothing")
            .envs([("ON_A_DUMB_TERMINAL", "1"), ("TERM", "dumb")])
            .stderr(terminal.unwrap())
            .output();
        let said = String::from_utf8(output.unwrap().stdout).unwrap();
        return assert!(said.contains("1 passed"), "{said}");
    }
    assert!(io::stderr().is_terminal());
    let first = Once::new();
    let play = |_| {
        // Long enough for a bar to be due.
        first.call_once(|| thread::sleep(Duration::from_millis(350)));
        1
    };
    let series = || _ = decision_tree::spar::Sparring::new(2000, 1).series(play);
    let allocations = on_threads(1, || allocation_counter::measure(series).count_total);
    assert!(allocations < 100, "{allocations}");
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
