//! What a playhead holds, and what it outlives.

use std::collections::HashSet;

use decision_tree::{Controls, behavior, file::Playhead, record::Recorder, roll};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::fixtures::{
    Cpu, RYU, Sight, beside_ryu, bout, load, make, moves, play_on, ryu, sights, words,
};

const COMBO: &str = "{ do = 'N' }
B = ['12', { hold = '3', for = 'wait' }, '4']
[knobs]
wait = 2
[nodes]
N.chance = [{ do = 'M', weight = 1 }]
M = { learn = ['B', { do = 'Taunt', if = 'hit' }] }";

#[test]
fn it_is_small() {
    assert!(size_of::<Playhead>() <= 128);
}

#[test]
fn steps_that_have_ended_leave_no_trace() {
    let cpu = load(&moves(
        "[{ steps = [{ hold = '1K', for = 'gap' }, '236P'], for = 50, until = 'hit' }, { hold = '8', until = 'stunned' }]",
    ));
    let ends = ["h", "9h", "9...h", "1.h", "1..h", "1....", "h..."].map(|sketch| {
        let mut playhead = Playhead::new(1);
        assert!(
            play_on(cpu.as_ref().unwrap(), &mut playhead, &format!("{sketch}.")).ends_with("8 8")
        );
        playhead
    });
    assert_eq!(HashSet::from(ends).len(), 1, "{ends:#?}");
}

#[test]
fn a_restart_ends_the_move() {
    let (cpu, mut playhead) = (load(&moves("'2K, 36'")).unwrap(), Playhead::new(1));
    assert_eq!(play_on(&cpu, &mut playhead, "."), "2K");
    playhead.restart();
    assert!(cpu.playing(&playhead).is_none());
    assert_eq!(play_on(&cpu, &mut playhead, "..."), "2K 3 6");
}

/// What the file plays once it is edited, three frames into its combo.
fn after_editing(old: &str, new: &str) -> String {
    assert!(COMBO.contains(old), "{old}");
    let mut playhead = Playhead::new(1);
    assert_eq!(
        play_on(&load(&moves(COMBO)).unwrap(), &mut playhead, "..."),
        "1 2 3"
    );
    play_on(
        &load(&moves(&COMBO.replace(old, new))).unwrap(),
        &mut playhead,
        "..",
    )
}

#[test]
fn it_outlives_a_change_of_knobs_or_weights() {
    for (old, new) in [
        ("wait = 2", "wait = 9"),
        ("wait = 2", "wait = 'slow * 2'\nslow = 5"),
        ("weight = 1", "weight = 'wait'"),
        (
            "[nodes]",
            "[weights.M]\nalways = { B = 1, Taunt = 9 }\n[nodes]",
        ),
        ("learn", "noise = 5, learn"),
        ("[knobs]", "Unused = '7' # and a comment\n[knobs]"),
    ] {
        assert_eq!(after_editing(old, new), "3 4", "{new}");
    }
}

#[test]
fn it_starts_afresh_with_other_moves_or_rows() {
    for (old, new) in [
        ("'4'", "'6'"),
        ("'4'", "'4', '6'"),
        ("for = 'wait'", "for = 'wait', until = 'hit'"),
        ("do = 'Taunt'", "do = 'Throw'"),
        ("weight = 1 }", "weight = 1 }, { do = 'Throw', weight = 0 }"),
    ] {
        assert_eq!(after_editing(old, new), "1 2", "{new}");
    }
}

#[test]
fn it_starts_afresh_when_a_subtree_of_the_game_has_grown() {
    let file = moves("[{ do = 'Extra' }, '123']")
        .parse::<decision_tree::file::TreeFile>()
        .unwrap();
    let poke = words()
        .load("root = 'N'\nnodes.N.first = [{ do = 'Throw' }]")
        .unwrap();
    let [before, after] = [
        words().action("Extra", |_| Controls::new(8, 0)),
        words().subtree("Extra", poke),
    ]
    .map(|words| file.character(&words, &file.knobs()).unwrap());
    let mut playhead = Playhead::new(1);
    assert_eq!(play_on(&before, &mut playhead, ".."), "8 1");
    assert_eq!(play_on(&after, &mut playhead, ".."), "5G 1");
}

fn mid_move(cpu: &Cpu) -> Playhead {
    let mut playhead = Playhead::new(u64::MAX);
    play_on(cpu, &mut playhead, "...");
    playhead
}

#[test]
fn it_is_saved_in_every_format() {
    let cpu = load(&moves(
        "{ steps = [{ hold = '2K', for = 9 }], for = 65535 }",
    ))
    .unwrap();
    for playhead in [Playhead::new(0), mid_move(&cpu)] {
        let loaded: [Playhead; 5] = [
            serde_json::from_str(&serde_json::to_string(&playhead).unwrap()).unwrap(),
            toml::from_str(&toml::to_string(&playhead).unwrap()).unwrap(),
            ron::from_str(&ron::to_string(&playhead).unwrap()).unwrap(),
            bincode::deserialize(&bincode::serialize(&playhead).unwrap()).unwrap(),
            bitcode::deserialize(&bitcode::serialize(&playhead).unwrap()).unwrap(),
        ];
        assert_eq!(loaded, [playhead; 5]);
    }
}

#[test]
fn a_save_that_no_playhead_could_be_is_refused() {
    for (field, value, cause) in [
        ("version", json!(2), "this save has version 2"),
        ("timers", json!(vec![1; 33]), "at most 32 timers"),
        ("held", json!([0, 1]), "1 to 9"),
    ] {
        let mut save = serde_json::to_value(Playhead::new(1)).unwrap();
        save[field] = value;
        let error = serde_json::from_value::<Playhead>(save)
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_damaged_one_plays_on_and_is_soon_whole_again() {
    let cpu = make(&beside_ryu(&RYU.replace("\"Taunt\"", "\"Poke\"")));
    let sound = serde_json::to_value(mid_move(&cpu)).unwrap();
    let mut recorder = Recorder::with_window(1);
    for at in (0..50).chain([u32::MAX - 1, u32::MAX]) {
        for (played, timers) in [
            (0, vec![]),
            (2, vec![u16::MAX; 32]),
            (u32::MAX, vec![1, 0, 7]),
        ] {
            let mut save: Value = sound.clone();
            (save["at"], save["played"], save["timers"]) =
                (json!(at), json!(played), json!(timers));
            let mut playhead: Playhead = serde_json::from_value(save).unwrap();
            _ = cpu.begun(&playhead);
            let recorded = recorder.frame(0, || play_on(&cpu, &mut { playhead }, "..s"));
            assert_eq!(play_on(&cpu, &mut playhead, "..s"), recorded);
            assert!(
                play_on(&cpu, &mut playhead, "ss").ends_with('1'),
                "{playhead:?}"
            );
        }
    }
}

#[test]
fn one_with_a_wrong_byte_is_refused_or_plays() {
    let cpu = ryu();
    let sound = postcard::to_allocvec(&mid_move(&cpu)).unwrap();
    let mut played = 0;
    for (at, seed) in (0..sound.len()).flat_map(|at| (0..40).map(move |seed| (at, seed))) {
        let mut bytes = sound.clone();
        bytes[at] = roll([at as u64, seed], 256) as u8;
        if let Ok(mut playhead) = postcard::from_bytes(&bytes) {
            played += usize::from(play_on(&cpu, &mut playhead, ".hss").ends_with('1'));
        }
    }
    assert!(played > 100, "{played}");
}

struct World {
    cpu: Cpu,
    sight: Sight,
}

behavior!(
    #[derive(Serialize, Deserialize)]
    fn bow_and_fight(cx: &mut World, seed: u64) -> Yields<Controls> {
        yield Controls::new(2, 0);
        let mut playhead: Playhead = Playhead::new(seed);
        loop {
            yield cx.cpu.tick(&mut playhead, &mut cx.sight);
        }
    }
);

#[test]
fn it_can_be_a_saved_local_of_a_behaviour() {
    let mut world = World {
        cpu: ryu(),
        sight: Sight::default(),
    };
    let mut agent = bow_and_fight(3);
    assert_eq!(agent.tick(&mut world), Some(Controls::new(2, 0)));
    let inputs = sights().map(|sight| {
        agent = serde_json::from_str(&serde_json::to_string(&agent).unwrap()).unwrap();
        world.sight = sight;
        agent.tick(&mut world).unwrap()
    });
    assert_eq!(Vec::from_iter(inputs), bout(&ryu(), 3));
}

#[test]
fn a_recording_shows_the_moves_within_that_behaviour() {
    let cpu = load(&moves("['2K', { hold = '1', until = 'hit' }]")).unwrap();
    let mut world = World {
        cpu,
        sight: Sight::default(),
    };
    let (mut agent, mut recorder) = (bow_and_fight(3), Recorder::new());
    for (frame, sign) in (0..).zip("....h".chars()) {
        world.sight = Sight::sketched(sign);
        recorder.frame(frame, || {
            decision_tree::record::agent("cpu", || agent.tick(&mut world))
        });
    }
    tests::snapshot!("character_in_a_behavior", recorder.timeline(..));
}
