//! The files in `tests/golden` are released saves: never change them.

use decision_tree::{Behavior, Controls, Motion, Perform, Progress, perform};

use crate::{GAME, HK};

const COMBO: Motion = GAME.motion("2LK, 2LK, [1]{300}6LP+HK");

/// Controls, a motion, and that motion before it starts, part-way, on its last frame and done.
type Golden = (Controls, Motion, [Perform; 4]);

fn golden() -> Golden {
    let after = |frames| {
        let mut player = perform(COMBO);
        (0..frames).for_each(|_| _ = player.tick(&mut ()));
        player
    };
    (Controls::new(9, HK), COMBO, [0, 2, 304, 305].map(after))
}

#[test]
fn the_saved_form_never_changes() {
    let json = include_str!("../golden/motion.json").trim_end();
    assert_eq!(serde_json::to_string(&golden()).unwrap(), json);
    assert_eq!(golden(), serde_json::from_str(json).unwrap());

    let bytes = include_bytes!("../golden/motion.postcard");
    assert_eq!(postcard::to_allocvec(&golden()).unwrap(), bytes);
    assert_eq!(golden(), postcard::from_bytes(bytes).unwrap());
}

#[test]
fn it_loads_from_toml_at_each_stage() {
    for player in golden().2 {
        assert_eq!(
            player,
            toml::from_str(&toml::to_string(&player).unwrap()).unwrap()
        );
    }
}

#[test]
fn a_motion_that_no_text_gives_is_refused() {
    let too_long = format!("[{}[5,0,1]]", "[2,0,1],".repeat(32));
    for (json, cause) in [
        ("[]", "invalid length 0, expected a motion of 1 to 32 steps"),
        (&too_long, "invalid length 33"),
        ("[[0,0,1]]", "a stick position from 1 to 9"),
        ("[[10,0,1]]", "a stick position from 1 to 9"),
        ("[[5,0,0]]", "a step of 1 to 4,095 frames"),
        ("[[5,0,4096]]", "a step of 1 to 4,095 frames"),
    ] {
        let error = serde_json::from_str::<Motion>(json)
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(serde_json::from_str::<Controls>("[0,0]").is_err());
}

#[test]
fn a_save_from_past_the_end_just_ends() {
    let json = format!(r#"{{"motion":[[6,1,2]],"played":{}}}"#, u32::MAX);
    let mut player: Perform = serde_json::from_str(&json).unwrap();
    assert_eq!(player.tick(&mut ()), None);
    assert!(player.is_done());
}
