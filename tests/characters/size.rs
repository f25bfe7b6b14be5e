//! Characters at and past the limits. The allowances are many times what linear work takes, and a
//! small part of what quadratic work would.

use std::{
    thread,
    time::{Duration, Instant},
};

use decision_tree::{
    file::{Ghost, Playhead, TreeFile},
    record::Recorder,
};

use crate::fixtures::{
    Sight, learner, load, make, moves, only_message, percents, play, play_on, words_with_foes,
};

#[track_caller]
fn within<T>(seconds: u64, job: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let done = job();
    assert!(
        start.elapsed() < Duration::from_secs(seconds),
        "{:?}",
        start.elapsed()
    );
    done
}

fn lines(count: usize, line: impl Fn(usize, usize) -> String) -> String {
    String::from_iter((0..count).map(|nth| line(nth, nth + 1) + "\n"))
}

/// Moves within each other, of which the innermost holds 8.
fn chain(levels: usize, ending: &str) -> String {
    let last = levels - 1;
    let outer = lines(last, |this, next| {
        format!("M{this} = {{ repeat = 'M{next}', {ending} }}")
    });
    format!("root = 'M0'\n[moves]\n{outer}M{last} = {{ hold = '8', {ending} }}")
}

#[test]
fn the_deepest_character_plays_on_a_small_stack_and_a_deeper_one_is_refused() {
    let deepest =
        [chain(64, "until = 'hit'"), chain(32, "for = 2")].map(|text| load(&text).unwrap());
    let on_a_thread = thread::Builder::new().stack_size(256 << 10).spawn(move || {
        for cpu in deepest {
            assert_eq!(play(&cpu, "...."), "8 8 8 8");
            assert_eq!(Recorder::new().frame(0, || play(&cpu, "....")), "8 8 8 8");
        }
    });
    on_a_thread.unwrap().join().unwrap();
    for (text, cause) in [
        (chain(65, "until = 'hit'"), "64 levels of nodes and steps"),
        (chain(5000, "until = 'hit'"), "64 levels of nodes and steps"),
        (
            chain(33, "for = 2"),
            "32 steps with a `for` within each other",
        ),
    ] {
        assert_eq!(
            only_message(&load(&text).unwrap_err()),
            format!("this character has more than {cause}")
        );
    }
}

#[test]
fn twenty_four_levels_can_be_written_in_one_move() {
    let step = format!(
        "{}'8'{}",
        "{ for = 9, steps = [".repeat(24),
        "] }".repeat(24)
    );
    assert_eq!(play(&load(&moves(&step)).unwrap(), "."), "8");
}

#[test]
fn moves_that_double_at_each_level_are_refused_at_once() {
    let doubling = lines(30, |this, next| {
        format!("M{this} = [{{ do = 'M{next}' }}, {{ do = 'M{next}' }}]")
    });
    let error = within(2, || {
        load(&format!("root = 'M0'\n[moves]\n{doubling}M30 = '8'")).unwrap_err()
    });
    assert_eq!(
        only_message(&error),
        "this character would have more than 200000 nodes and steps"
    );
}

#[test]
fn a_for_lasts_up_to_65_535_frames() {
    for frames in ["65535", "'gap + 1000000'"] {
        let cpu = load(&moves(&format!("[{{ hold = '1', for = {frames} }}, '8']"))).unwrap();
        let mut playhead = Playhead::new(1);
        let held = (0..).find(|_| cpu.tick(&mut playhead, &mut Sight::default()).stick() == 8);
        assert_eq!(held, Some(65_535));
    }
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "needs --features slow")]
fn a_character_may_have_200_000_places_and_lists_of_65_535() {
    let skipped = "{ press = '1', if = 'hit' },".repeat(65_534);
    let rest = "[],".repeat(200_000 - 1 - 3 * 65_537);
    let text = moves(&format!(
        "[{rest}{{ do = 'B' }}, {{ do = 'B' }}, {{ do = 'B' }}]\nB = [{skipped}'8']"
    ));
    let cpu = within(60, || load(&text).unwrap());
    assert_eq!(play_on(&cpu, &mut Playhead::new(1), ".h..."), "8 1 8 8 8");
    assert!(load(&text.replacen("[],", "[],[],", 1)).is_err());
}

#[test]
fn files_that_each_include_all_the_later_ones_are_read_once() {
    let read = |count: usize| {
        let mut reads = 0;
        let file = TreeFile::read_with("0.toml", |path| {
            reads += 1;
            let this: usize = path.strip_suffix(".toml")?.parse().ok()?;
            let later = String::from_iter(
                (this + 1..count.min(this + 9)).map(|next| format!("'{next}.toml',")),
            );
            Some(format!("include = [{later}]\nknobs.own = {this}"))
        });
        (file, reads)
    };
    let (file, reads) = within(20, || read(256));
    assert_eq!((file.unwrap().knobs()["own"], reads), (0, 256));
    let (file, reads) = read(usize::MAX);
    assert_eq!(
        (only_message(&file.unwrap_err()), reads),
        ("this makes more than 256 files", 256)
    );
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "needs --features slow")]
fn derived_knobs_take_linear_time_even_when_they_are_all_wrong() {
    let chain = lines(30_000, |this, next| format!("k{this} = 'k{next} + 1'"));
    let text = moves(&format!("'8'\n[knobs]\n{chain}k30000 = 0"));
    // To list every knob for each of them would take 900 million.
    let allocations = allocation_counter::measure(|| {
        assert_eq!(load(&text).unwrap().knobs()["k0"], 30_000);
        let error = load(&text.replace("+ 1", "+ one")).unwrap_err();
        assert!(error.to_string().ends_with("and 29800 more"));
    });
    assert!(allocations.count_total < 10_000_000, "{allocations:?}");
}

#[test]
fn a_node_may_tell_10_000_situations_apart_even_by_one_choice() {
    let text = learner("by = ['foe']\n[weights.N]\n'foe is 7' = { Jab = 1, Kick = 3, Taunt = 0 }");
    let file: TreeFile = text.parse().unwrap();
    let with = |count: usize| {
        file.character(
            &words_with_foes((0..count).map(|foe| foe.to_string())),
            &file.knobs(),
        )
    };
    let sight = |foe| Sight {
        foe,
        ..Sight::default()
    };
    within(10, || {
        let cpu = with(9_999).unwrap();
        assert_eq!(percents(&cpu, sight(9_000)), [25, 75, 0]);
        let mut ghost = Ghost::new(&cpu);
        (0..4_000).for_each(|foe| {
            ghost
                .observe("N", &sight(foe), ["Jab", "Taunt"][foe % 2])
                .unwrap()
        });
        assert_eq!(percents(&ghost.character(), sight(9_000)), [50, 0, 50]);
    });
    assert_eq!(
        only_message(&with(10_000).unwrap_err()),
        "this node tells more than 10000 situations apart"
    );
}

/// A `learn` of many rows, of which every other one has an `if`.
fn wide(rows: usize, by: &str) -> String {
    let moves = lines(rows, |row, _| format!("M{row} = '8'"));
    let rows = lines(rows, |row, _| {
        format!("{{ do = 'M{row}'{} }},", ["", ", if = 'hit'"][row % 2])
    });
    format!("root = 'N'\n[moves]\n{moves}[nodes.N]\nby = [{by}]\nlearn = [{rows}]")
}

#[test]
fn too_many_weights_in_all_are_refused_at_once() {
    let error = within(5, || load(&wide(1_300, &"'hit',".repeat(13))).unwrap_err());
    assert_eq!(
        only_message(&error),
        "the `learn` nodes would have more than 10000000 weights"
    );
}

#[test]
fn a_ghost_may_have_hundreds_of_rows() {
    let mut ghost = Ghost::new(&make(&wide(400, "").parse().unwrap()));
    for row in 0..400 {
        let sight = Sight::sketched(['.', 'h'][row % 2]);
        ghost.observe("N", &sight, &format!("M{row}")).unwrap();
    }
    let cpu = within(3, || ghost.character());
    let odds = cpu.odds("N", &Sight::default()).unwrap();
    assert_eq!(odds[..2], [("M0", 1.0 / 200.0), ("M1", 0.0)]);
}
