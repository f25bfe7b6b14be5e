//! What each kind of step plays.

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering},
};

use decision_tree::{
    Controls, State,
    file::{Character, Playhead, TreeFile, Vocabulary},
};

use crate::fixtures::{NOTATION, Sight, load, moves, play, ryu, sights, words};

/// Each case is the move `A`, a sketch of what it sees, and the inputs that it must give.
#[track_caller]
fn check(cases: &[(&str, &str, &str)]) {
    for (step, sketch, expected) in cases {
        assert_eq!(
            play(&load(&moves(step)).unwrap(), sketch),
            *expected,
            "{step}"
        );
    }
}

#[test]
fn each_kind_of_step_and_then_the_root_again() {
    check(&[
        ("'236P'", ".....", "2 3 6P 2 3"),
        ("{ press = '236P' }", "....", "2 3 6P 2"),
        ("[{ hold = '1K', for = 2 }, '8']", "....", "1K 1K 8 1K"),
        (
            "{ steps = ['1', ['2', '3'], [], '4'] }",
            ".....",
            "1 2 3 4 1",
        ),
        ("[{ do = 'Taunt' }, '8']", "...", "5T 8 5T"),
        ("[{ do = 'Poke' }, '8']", "0.9", "7 8 9"),
        ("[{ do = 'B' }, '8']\nB = '12'", "....", "1 2 8 1"),
        (
            "[{ repeat = 'B', for = 5 }, '8']\nB = '12'",
            ".......",
            "1 2 1 2 1 8 1",
        ),
    ]);
}

#[test]
fn a_node_chooses_once_and_its_move_plays_to_the_end() {
    let node = "\nB = '123'\n[nodes]\nN.first = [{ do = 'B', if = 'hit' }, { do = 'Taunt' }]";
    check(&[
        (
            &format!("[{{ do = 'N' }}, '8']{node}"),
            "h....",
            "1 2 3 8 5T",
        ),
        (
            &format!("{{ repeat = 'N', until = false }}{node}"),
            ".h...",
            "5T 1 2 3 5T",
        ),
    ]);
    let from_a_node = moves(&format!("[]{node}")).replace("root = 'A'", "root = 'N'");
    assert_eq!(play(&load(&from_a_node).unwrap(), ".h..h"), "5T 1 2 3 1");
}

#[test]
fn an_if_is_asked_once_on_entry() {
    check(&[
        ("[{ press = '123', if = 'hit' }, '8']", "h....", "1 2 3 8 8"),
        (
            "['8', { hold = '1', for = 2, if = 'hit' }]",
            "h.h..",
            "8 8 1 1 8",
        ),
    ]);
}

#[test]
fn until_is_asked_before_every_frame_and_leaves_no_dead_one() {
    check(&[
        ("[{ hold = '1', until = 'hit' }, '8']", "h..h.", "8 1 1 8 1"),
        (
            "[{ press = '1234', until = 'hit' }, '8']",
            "..h..",
            "1 2 8 1 2",
        ),
        ("[{ do = 'Taunt', until = 'hit' }, '8']", "h..", "8 5T 8"),
        // It never makes a step longer.
        ("[{ press = '1', until = 'hit' }, '8']", "...", "1 8 1"),
    ]);
}

#[test]
fn an_outer_step_is_cut_first_with_all_that_is_in_it() {
    let step =
        "[{ steps = [{ hold = '1', until = 'hit' }, { do = 'Taunt' }], until = 'stunned' }, '8']";
    check(&[
        (step, ".h.", "1 5T 8"),
        (step, ".b.", "1 8 1"),
        (step, ".s", "1 8"),
    ]);
}

#[test]
fn a_for_is_read_once_and_is_the_most_frames_to_play() {
    check(&[
        (
            "[{ hold = '1', for = 'gap' }, '8']",
            "30001.",
            "1 1 1 8 1 8",
        ),
        ("[{ hold = '1', for = 'gap - 1' }, '8']", "012.", "8 8 1 8"),
        ("[{ press = '12', for = 9 }, '8']", "...", "1 2 8"),
        ("[{ press = '1234', for = 2 }, '8']", "...", "1 2 8"),
        (
            "[{ hold = '1', for = 3, until = 'hit' }, '8']",
            ".h....",
            "1 8 1 1 1 8",
        ),
        (
            "[{ repeat = 'B', for = 4 }, '8']\nB = [{ hold = '1', for = 2 }, '2']",
            "........",
            "1 1 2 1 8 1 1 2",
        ),
    ]);
}

#[test]
fn a_pass_that_plays_nothing_gives_the_default_input() {
    check(&[
        ("[]", "..", "5 5"),
        ("{ press = '1', if = 'hit' }", ".h.", "5 1 5"),
        ("{ hold = '1', until = true }", "..", "5 5"),
        // That frame counts towards the `for`, and the `repeat` goes on.
        (
            "[{ repeat = 'B', for = 3 }, '8']\nB = { press = '1', if = 'hit' }",
            ".h..",
            "5 1 5 8",
        ),
    ]);
}

#[test]
fn a_press_lets_go_of_its_button_first_and_a_hold_does_not() {
    check(&[
        ("['2K', '2K', '8']", "....", "2K 2 2K 8"),
        ("'2K'", ".....", "2K 2 2K 2 2K"),
        ("['2K', '6P', '8']", "...", "2K 6P 8"),
        (
            "['2K', { hold = '1K', for = 2 }, '6K', '8']",
            "......",
            "2K 1K 1K 1 6K 8",
        ),
        ("['2K', '236K', '8']", ".....", "2K 2 3 6K 8"),
        ("['2K', { do = 'Throw' }, '2K', '8']", "....", "2K 5G 2K 8"),
        ("['2K', { press = '2K', for = 1 }, '8']", "...", "2K 2 8"),
    ]);
    for (one, other) in [("2P+K", "6K"), ("K", "3P+K"), ("4P", "K")] {
        let play = |step: String| play(&load(&moves(&step)).unwrap(), "......");
        assert_eq!(
            play(format!("['{one}', '{other}']")),
            play(format!("'{one}, {other}'"))
        );
    }
}

#[test]
fn each_frame_of_a_motion_follows_the_facing() {
    let (cpu, mut playhead) = (load(&moves("'636P'")).unwrap(), Playhead::new(1));
    let sticks = [false, true, false].map(|faces_left| {
        cpu.tick(
            &mut playhead,
            &mut Sight {
                faces_left,
                ..Sight::default()
            },
        )
        .stick()
    });
    assert_eq!(sticks, [6, 1, 6]);
}

#[test]
fn a_fact_is_not_read_again_for_an_if_or_a_for() {
    let reads = Arc::new(AtomicU32::new(0));
    let counter = Arc::clone(&reads);
    let words = words().fact("counted", move |_| {
        counter.fetch_add(1, Ordering::Relaxed) + 9
    });
    let file: TreeFile = moves("{ hold = '1', if = 'counted > 0', for = 'counted' }")
        .parse()
        .unwrap();
    play(&file.character(&words, &file.knobs()).unwrap(), "......");
    assert_eq!(reads.load(Ordering::Relaxed), 2);
}

#[test]
fn a_sight_may_borrow_and_an_input_may_be_any_type() {
    struct Arena {
        _unsized: [()],
    }
    impl State for Arena {
        type View<'a> = (&'a [i32], &'a mut Vec<&'static str>);
    }
    let words = Vocabulary::<Arena, String>::new()
        .fact("foes", |(foes, _)| foes.len())
        .action("Shout", |(_, log)| {
            log.push("shouted");
            "shout".into()
        })
        .motions(NOTATION, |_, pad| NOTATION.spell(pad).to_string());
    let file: TreeFile = moves("{ steps = ['2K', { do = 'Shout' }], if = 'foes > 0' }")
        .parse()
        .unwrap();
    let cpu = file.character(&words, &file.knobs()).unwrap();
    let (mut playhead, mut log) = (Playhead::new(1), Vec::new());
    let inputs = [&[][..], &[1], &[]].map(|foes| cpu.tick(&mut playhead, &mut (foes, &mut log)));
    assert_eq!(inputs, ["", "2K", "shout"]);
    assert_eq!(log, ["shouted"]);
}

#[test]
fn a_character_can_be_shared_between_threads() {
    fn is_shared<T: Clone + Send + Sync + 'static>() {}
    is_shared::<Character<Sight, Controls>>();
    is_shared::<Character<std::rc::Rc<u8>, std::rc::Rc<u8>>>();
}

#[test]
fn a_tick_allocates_nothing() {
    let rows =
        String::from_iter((0..40).map(|row| format!("{{ do = 'Poke', weight = 'gap + {row}' }},")));
    let wide = load(&format!("root = 'N'\nnodes.N.chance = [{rows}]")).unwrap();
    let (cpus, mut playhead) = ([ryu(), wide], Playhead::new(1));
    let counted = allocation_counter::measure(|| {
        for cpu in &cpus {
            sights().for_each(|mut sight| _ = cpu.tick(&mut playhead, &mut sight));
        }
    });
    assert_eq!(counted.count_total, 0);
}
