//! A character in recordings, coverage and diagrams.

use decision_tree::{
    file::Playhead,
    record::{self, Recorder},
};
use tests::snapshot;

use crate::fixtures::{Cpu, Sight, load, moves, play_on, ryu, sights};

fn recorded(cpu: &Cpu, seed: u64, sights: impl IntoIterator<Item = Sight>) -> Recorder {
    let (mut recorder, mut playhead) = (Recorder::new(), Playhead::new(seed));
    for (frame, mut sight) in (0..).zip(sights) {
        recorder.frame(frame, || {
            record::agent("cpu", || cpu.tick(&mut playhead, &mut sight))
        });
    }
    recorder
}

const COMBO: &str = "{ repeat = 'N', until = 'stunned' }
Combo = [
    '2K',
    { hold = '2', until = 'hit', for = 'wait + 1' },
    { press = '236P', if = 'hit' },
]
[knobs]
wait = 1
[nodes]
N.first = [{ do = 'Poke', if = 'gap > 0' }, { do = 'Combo' }]";

#[test]
fn a_timeline_shows_each_step_and_what_cut_it_short() {
    let recorder = recorded(
        &load(&moves(COMBO)).unwrap(),
        1,
        "....h.s9".chars().map(Sight::sketched),
    );
    let whys = [2, 3, 6, 7].map(|frame| recorder.why("cpu", frame));
    snapshot!(
        "character_timeline",
        format!("{}\n{}", recorder.timeline(..), whys.join("\n"))
    );
}

#[test]
fn a_timeline_names_both_ends_of_a_for_that_varies() {
    let cpu = load(&moves("[{ hold = '2', for = { from = 1, to = 3 } }, '8']")).unwrap();
    let timeline = recorded(&cpu, 1, [Sight::at(0); 4])
        .timeline(..)
        .to_string();
    assert!(timeline.contains("1 to 3"), "{timeline}");
}

#[test]
fn why_shows_the_rows_and_a_learn_nodes_situation() {
    let recorder = recorded(&ryu(), 1, [Sight::at(50); 2]);
    snapshot!("character_why", recorder.why("cpu", 1));
    assert!(recorder.to_html().len() > Recorder::new().to_html().len());
}

#[test]
fn peers_whose_characters_part_are_told_where() {
    let [one, same, other] = [1, 1, 2].map(|seed| recorded(&ryu(), seed, sights()));
    assert!(one.first_difference(&same).is_none());
    assert_eq!(one.first_difference(&other).unwrap().agent(), "cpu");
}

#[test]
fn a_playhead_says_what_is_playing_and_what_has_just_begun() {
    let (cpu, mut playhead) = (load(&moves(COMBO)).unwrap(), Playhead::new(1));
    let seen = [".", ".", ".", "9", "s"].map(|sign| {
        play_on(&cpu, &mut playhead, sign);
        let name = cpu
            .playing(&playhead)
            .map_or(String::new(), |leaf| leaf.full_name());
        (name, cpu.begun(&playhead).is_some())
    });
    assert_eq!(
        seen.each_ref()
            .map(|(name, has_begun)| (&**name, *has_begun)),
        [
            ("A/N/Combo/1. 2K", true),
            ("A/N/Combo/2. hold 2", true),
            ("A/N/Combo/2. hold 2", false),
            ("A/N/Poke/Far", true),
            ("", false)
        ]
    );
    play_on(&cpu, &mut playhead, ".");
    assert!(ryu().playing(&playhead).is_none());
}

#[test]
fn coverage_counts_what_was_played_and_a_diagram_draws_it() {
    let (cpu, mut playhead) = (load(&moves(COMBO)).unwrap(), Playhead::new(1));
    let mut coverage = cpu.coverage();
    for sign in "...9...99".chars() {
        cpu.tick(&mut playhead, &mut Sight::sketched(sign));
        if let Some(leaf) = cpu.begun(&playhead) {
            coverage.record(leaf.id()).unwrap();
        }
    }
    let unreached = Vec::from_iter(coverage.unreached().iter().map(|leaf| leaf.full_name()));
    assert_eq!(unreached, ["A/N/Poke/Near", "A/N/Combo/3. 236P"]);
    snapshot!(
        "character_coverage",
        format!("{coverage}\n{}", cpu.diagram().to_mermaid())
    );
}
