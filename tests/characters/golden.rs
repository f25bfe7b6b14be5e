//! What a release saved, and what peers compare. Never change the files in `tests/golden`.

use std::collections::HashSet;

use decision_tree::{
    Knobs,
    file::{Counts, Ghost, Playhead},
};

use crate::{
    fixtures::{Cpu, NOTATION, RYU, SHOTO, Sight, beside_ryu, load, make, read, ryu, sights},
    ghosts::watch_ryu,
};

const GHOST: &str = include_str!("../golden/ryu_ghost.toml");
const RELEASED: u64 = 10_075_494_014_046_866_501;
const RELEASED_GHOST: u64 = 6_694_984_185_399_589_842;

/// Plays on from `frame` to the end of one bout, which stays long in each state of the foe.
fn play_from(frame: usize, cpu: &Cpu, playhead: &mut Playhead) -> Vec<(String, Playhead)> {
    let frames = (0..)
        .zip(sights())
        .take(120)
        .skip(frame)
        .map(|(frame, sight)| {
            let foe = [0, 1, 0, 3, 2, 0][frame / 20];
            let input = cpu.tick(playhead, &mut Sight { foe, ..sight });
            (NOTATION.spell(input).to_string(), *playhead)
        });
    frames.collect()
}

#[test]
fn released_playheads_load_and_play_on_as_they_did() {
    let lines = include_str!("../golden/playhead.jsonl").lines();
    let released: Vec<(String, Playhead)> = lines
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let bytes = include_bytes!("../golden/playhead.postcard");
    assert_eq!(postcard::to_allocvec(&released).unwrap(), bytes);
    assert_eq!(
        postcard::from_bytes::<Vec<(String, Playhead)>>(bytes).unwrap(),
        released
    );

    let cpu = ryu();
    assert_eq!(play_from(0, &cpu, &mut Playhead::new(7)), released);
    for (next, &(_, mut playhead)) in (1..).zip(&released) {
        assert_eq!(play_from(next, &cpu, &mut playhead), released[next..]);
    }
}

#[test]
fn a_released_ghosts_counts_load() {
    let mut ghost = Ghost::new(&ryu());
    ghost.add(&serde_json::from_str(include_str!("../golden/ghost_counts.json")).unwrap());
    assert_eq!(
        ghost.counts(),
        watch_ryu(&ryu(), sights().take(12)).counts()
    );
    let bytes = include_bytes!("../golden/ghost_counts.postcard");
    assert_eq!(
        &postcard::from_bytes::<Counts>(bytes).unwrap(),
        ghost.counts()
    );
}

/// The first frame of a new playhead in each sight, and so picks in every situation.
fn picks(cpu: &Cpu) -> String {
    let inputs = (0..).zip(sights()).map(|(seed, mut sight)| {
        let mut playhead = Playhead::new(seed);
        cpu.tick(&mut playhead, &mut sight);
        let path = cpu
            .playing(&playhead)
            .map_or(String::new(), |leaf| leaf.full_name());
        path.split_once("Neutral/")
            .map_or('.', |(_, row)| row.chars().next().unwrap())
    });
    inputs.collect()
}

#[test]
fn released_weights_fit_and_pick_as_they_did() {
    let cpu = make(&beside_ryu(GHOST));
    assert_eq!(cpu.unused_weights(), []);
    assert_eq!(
        picks(&cpu),
        include_str!("../golden/ryu_ghost_play.txt").trim_end()
    );
}

/// Of `files[outer]`.
fn fingerprint([ghost, ryu, shoto]: [&str; 3], outer: usize) -> u64 {
    let files = [
        ("ghost.toml", ghost),
        ("ryu.toml", ryu),
        ("shoto.toml", shoto),
    ];
    read(&files[outer..]).unwrap().fingerprint(&Knobs::new())
}

fn edited(old: &str, new: &str) -> u64 {
    let files = [GHOST, RYU, SHOTO];
    assert!(files.iter().any(|text| text.contains(old)), "{old}");
    fingerprint(
        files
            .map(|text| text.replace(old, new))
            .each_ref()
            .map(String::as_str),
        0,
    )
}

#[test]
fn what_cannot_change_a_match_keeps_the_fingerprint() {
    assert_eq!(fingerprint([GHOST, RYU, SHOTO], 1), RELEASED);
    for (old, new) in [
        ("\n", "\r\n"),
        ("{ press = \"2K\" }", "' 2K '"),
        ("for = 12", "for = '12'"),
        ("30 - skill / 5", "30-(skill/5)"),
        ("214K", "623K"),
        (
            "Walk = 0, \"Low into fireball\" = 0",
            "\"Low into fireball\" = 0, Walk = 0",
        ),
        ("skill = 10", "skill = 20"),
    ] {
        assert_eq!(edited(old, new), RELEASED_GHOST, "{new}");
    }
    let (file, ryu) = (beside_ryu(RYU), ryu());
    assert_eq!(file.fingerprint(ryu.knobs()), RELEASED);
}

#[test]
fn each_change_in_any_of_the_files_gives_another() {
    let mut seen = HashSet::from([RELEASED, RELEASED_GHOST]);
    for (old, new) in [
        ("236P", "236K"),
        ("for = 30", "for = 31"),
        ("until = \"hit\"", "if = \"hit\""),
        ("{ press = \"2K\" }]", "{ press = \"2K\" }, []]"),
        ("hold = \"6\"", "press = \"6\""),
        ("repeat = ", "do = "),
        ("skill / 5", "skill / 6"),
        ("value = 70", "value = 71"),
        ("['Down']", "['Down', 'Idle']"),
        ("'Attacking'", "'Idle'"),
        ("90, 160", "90, 161"),
        ("skill) / 3", "skill) / 4"),
        ("Walk = 0", "Walk = 1"),
        ("foe is Down", "foe is Gone"),
        ("\"no noise\" = true", ""),
    ] {
        assert!(seen.insert(edited(old, new)), "{new}");
    }
}

#[test]
fn a_released_for_that_varies_keeps_its_fingerprint_and_its_rolls() {
    let file = read(&[("varied.toml", include_str!("../golden/varied.toml"))]).unwrap();
    let cpu = load(&file.to_string()).unwrap();
    let frames = play_from(100, &cpu, &mut Playhead::new(7));
    let played = String::from_iter(frames.into_iter().map(|(input, _)| input));
    assert_eq!(
        (file.fingerprint(&file.knobs()), &*played),
        (2_790_871_954_234_525_383, "22228282222822228222")
    );
}
