//! The duel on record: a timeline as a snapshot, and two peers that check each other.

use std::str::FromStr;

use decision_tree::record::Recorder;
use examples::duel::{Action, Game, Input, REACH, Role, cpu::Level};
use ggrs::SessionBuilder;
use tests::recorded_peers::{Duel, FRAMES, Peer, ROLES, offline, online, pressed};

/// The test to copy for a game of your own: play, then snapshot the frames that matter.
///
/// These are the frames up to the first lunge: a cut hits, and is followed up.
#[test]
fn one_exchange() {
    let mut game = Game::new([Role::HARD, Role::NORMAL], 1);
    let mut recorder = Recorder::new();
    while game
        .bout
        .fighters
        .iter()
        .all(|fighter| fighter.action != Action::Lunge)
    {
        recorder.frame(game.bout.frame, || game.advance([Input::Wait; 2]));
    }
    insta::assert_snapshot!(recorder.timeline(game.bout.frame - 35..));
}

#[test]
fn a_recording_shows_what_the_cpu_believes() {
    let (mut game, mut recorder) = (Game::new([Role::Human, Role::NORMAL], 1), Recorder::new());
    while game.bout.frame <= 80 {
        recorder.frame(game.bout.frame, || game.advance([Input::Wait; 2]));
    }
    let why = recorder.why("right", 80).to_string();
    for belief in ["read = 0", "high risk = 56", "low risk = 50"] {
        assert!(why.contains(belief), "{why}");
    }
}

/// The value that `why` gives on the line that starts with `name = `.
fn shown<T: FromStr>(why: &str, name: &str) -> T {
    let mut lines = why.lines().map(str::trim_start);
    let value = lines.find_map(|line| line.strip_prefix(name)?.strip_prefix(" = "));
    value.and_then(|value| value.parse().ok()).expect(why)
}

#[test]
fn what_the_cpu_is_shown_to_have_seen_never_contradicts_its_branch() {
    let (mut game, mut decisions, mut misleading) = (Game::new([Role::HARD, Role::EASY], 1), 0, 0);
    let mut recorder = Recorder::with_window(1);
    while !game.bout.is_over() {
        let frame = game.bout.frame;
        recorder.frame(frame, || game.advance([Input::Wait; 2]));
        for (agent, level) in [("left", Level::Hard), ("right", Level::Easy)] {
            let why = recorder.why(agent, frame);
            if !why.contains("decided on frame") {
                continue;
            }
            let in_reach = shown::<i32>(&why, "saw gap") <= REACH;
            let branch = if shown(&why, "saw threatened") {
                "Threatened? -> Defend"
            } else if shown(&why, "saw foe open") && !shown::<bool>(&why, "saw suspects a trap") {
                "Foe open? -> Punish"
            } else if in_reach {
                "Foe open? -> Mix-up"
            } else {
                "Foe open? -> Footwork"
            };
            assert!(why.contains(branch), "{why}");
            assert_eq!(shown::<bool>(&why, "saw in reach"), in_reach, "{why}");
            let delay = level.skill().delay;
            assert!(
                why.contains(&format!("its view was {delay} frames late")),
                "{why}"
            );
            decisions += 1;
            misleading += u32::from(in_reach != (shown::<i32>(&why, "gap") <= REACH));
        }
    }
    assert!(
        decisions > 100 && misleading > 5,
        "{misleading} of {decisions}"
    );
}

#[test]
fn two_peers_agree_although_one_of_them_mispredicted() {
    let ([left, right], plain) = (online([1, 1]), offline(1));
    assert!(right.rollbacks > 40, "only {} rollbacks", right.rollbacks);

    assert_eq!(left.recorder.first_difference(&right.recorder), None);
    assert_eq!(right.recorder.frames(), Some(0..=FRAMES - 1));
    assert!(right.recorder.to_string() == plain.recorder.to_string());
    assert!(!right.recorder.to_html().contains(r#""abandoned":[]"#));
}

#[test]
fn peers_with_different_seeds_learn_the_frame_of_their_desync() {
    // Found without a recorder: where the two CPUs first choose or do something else.
    let mut games = [1, 2].map(|seed| Game::new(ROLES, seed));
    let parted = (0..FRAMES).find(|&frame| {
        let [ours, theirs] = games.each_mut().map(|game| {
            game.advance([pressed(frame), Input::Wait]);
            let examples::duel::Player::Cpu(cpu) = &game.players[1] else {
                unreachable!()
            };
            (
                game.bout,
                cpu.decision()
                    .map(|decision| (decision.leaf, decision.sight.frame)),
            )
        });
        ours != theirs
    });

    let [left, right] = online([1, 2]);
    let found = left.recorder.first_difference(&right.recorder).unwrap();
    assert_eq!(
        (Some(found.frame()), found.agent()),
        (parted, "right"),
        "{found}"
    );
}

#[test]
fn a_sync_test_leaves_the_recording_of_a_plain_match() {
    let builder = SessionBuilder::<Duel>::new().with_check_distance(7);
    let (mut session, mut peer) = (builder.start_synctest_session().unwrap(), Peer::new(1));
    for frame in 0..FRAMES {
        session.add_local_input(0, pressed(frame)).unwrap();
        session.add_local_input(1, Input::Wait).unwrap();
        peer.serve(session.advance_frame().unwrap());
    }
    assert_eq!(peer.rollbacks, FRAMES - 8);
    assert!(peer.recorder.to_html() == offline(1).recorder.to_html());
}
