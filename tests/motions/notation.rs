//! From text to frames.

use decision_tree::{Controls, Motion, Notation};
use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

use crate::{BUTTONS, GAME, frames_of};

/// One word a frame: the stick, and then the name of each button that is down.
fn spelt(notation: Notation<'_>, text: &str) -> String {
    let spell = |now: Controls| {
        let down = BUTTONS[..6]
            .iter()
            .filter(|(_, bit)| now.buttons() & bit != 0);
        down.fold(now.stick().to_string(), |word, (name, _)| word + name)
    };
    let motion = notation.parse(text).unwrap();
    let words: Vec<_> = frames_of(motion).into_iter().map(spell).collect();
    assert_eq!(motion.frames() as usize, words.len());
    words.join(" ")
}

#[test]
fn each_form_gives_its_frames() {
    for (text, frames) in [
        ("236P", "2 3 6LP"),
        ("623HP", "6 2 3HP"),
        ("236236PP", "2 3 6 2 3 6LPMP"),
        ("HK", "5HK"),
        ("LP+LK", "5LPLK"),
        ("4LP+LK", "4LPLK"),
        ("236, P", "2 3 6 5LP"),
        ("[4]6P", "4 4 4 4 6LP"),
        ("[2]{2}8HK", "2 2 8HK"),
        ("[4]P", "4 4 4 4 4LP"),
        ("2[HP], 6", "2HP 2HP 2HP 2HP 6"),
        ("2LK{2}, 5{3}, MP", "2LK 2LK 5 5 5 5MP"),
        ("2MK > 236P", "2MK 2 3 6LP"),
        ("LP MP HP", "5LP 5MP 5HP"),
    ] {
        assert_eq!(spelt(GAME, text), frames, "{text}");
    }
}

#[test]
fn a_button_pressed_twice_is_let_go_and_the_stick_stays() {
    for (text, frames) in [
        ("2LK, 2LK", "2LK 2 2LK"),
        ("6P, 4LP", "6LP 6 4LP"),
        ("LP, LP+LK, LK", "5LP 5 5LPLK 5 5LK"),
        ("[P], P", "5LP 5LP 5LP 5LP 5 5LP"),
        ("2LP, 236P", "2LP 2 3 6LP"),
        ("2LK, 2{2}, 2LK", "2LK 2 2 2LK"),
    ] {
        assert_eq!(spelt(GAME, text), frames, "{text}");
    }
}

#[test]
fn a_release_keeps_its_button_down_until_then() {
    for (text, frames) in [
        ("[P]236]P[", "5LP 5LP 5LP 5LP 2LP 3LP 6LP 6"),
        ("[P]{1} 236 ] p [", "5LP 2LP 3LP 6LP 6"),
        ("P, 236, ]P[{2}", "5LP 2LP 3LP 6LP 5 5"),
        ("]P[", "5"),
        ("236]P[", "2LP 3LP 6LP 6"),
        ("2, P, 66]P[, 4", "2 5LP 6LP 5LP 6LP 6 4"),
        ("P, LK, LK, ]P[", "5LP 5LPLK 5LP 5LPLK 5"),
        ("P, HK, 2]P[, ]HK[", "5LP 5LPHK 2LPHK 2HK 5"),
        ("P, 2, HK, 6]P+HK[", "5LP 2LP 5LPHK 6LPHK 6"),
        ("P, ]P[, 2, P, 2]P[", "5LP 5 2 5LP 2LP 2"),
        ("[P]236", "5LP 5LP 5LP 5LP 2 3 6"),
    ] {
        assert_eq!(spelt(GAME, text), frames, "{text}");
    }
}

#[test]
fn other_dialects_play_as_the_guide_warns() {
    for (theirs, plays, ours, frames) in [
        ("46LP", "4 6LP", "[4]6LP", "4 4 4 4 6LP"),
        ("1,2,3", "1 2 3", "LP, MP, LK", "5LP 5MP 5LK"),
        ("LKHK", "5LKHK", "LK, HK", "5LK 5HK"),
        ("~p", "5LP", "]p[", "5"),
    ] {
        assert_eq!(
            [theirs, ours].map(|text| spelt(GAME, text)),
            [plays, frames]
        );
    }
}

#[test]
fn a_hint_is_true_of_the_text() {
    let message = |text| GAME.parse(text).unwrap_err().to_string();
    assert!(message("~60$B, F, x").ends_with("directions are from 1 to 9"));
    assert!(message("360P").contains("full circle"));
    assert!(message("j.MS").contains("a comma between buttons"));
}

#[test]
fn a_direction_tapped_twice_goes_through_neutral() {
    for (text, frames) in [
        ("66", "6 5 6"),
        ("6, 6", "6 5 6"),
        ("656", "6 5 6"),
        ("222P", "2 5 2 5 2LP"),
        ("66{3}", "6 5 6 6 6"),
        ("55", "5 5"),
        ("2MK, 22P", "2MK 2 5 2LP"),
        ("[4], 4P", "4 4 4 4 4LP"),
    ] {
        assert_eq!(spelt(GAME, text), frames, "{text}");
    }
}

#[test]
fn the_hold_and_the_charge_are_settable() {
    let slow = GAME.with_hold(2).with_charge(3);
    assert_eq!(spelt(slow, "[4]66P{1}"), "4 4 4 6 6 5 5 6LP");
    assert_eq!(spelt(slow, "P, P"), "5LP 5LP 5 5 5LP 5LP");
    assert_eq!(Notation::new(BUTTONS).motion("[4]6P").frames(), 61);
}

#[test]
fn the_ways_that_players_write_a_motion_agree() {
    let spellings: [&[&str]; 5] = [
        &[
            "236HP",
            "236hp",
            "２３６ＨＰ",
            "２、３、６＋ｈｐ",
            "236+HP",
            "236 HP",
            "2 3 6 + Hp",
            "2,3,6+HP",
            "\u{feff}236\u{a0}HP\r\n",
        ],
        &["LP+LK", "5LP+LK", "lp + lk", "LPLK", "LK+LP", "5 + LK+P"],
        &[
            "2LK, 2LK", "2LK,2LK,", "2LK 2LK", "2LK2LK", "2LK~2LK", "2LK\n2LK",
        ],
        &[
            "2MK > 236P",
            "2MK xx 236P",
            "2mkxx236p",
            "2MK＞236P",
            "２ＭＫｘｘ２３６Ｐ",
            "2MK〜236P",
            "2MK XX 236P",
            "2MK -> 236P",
            "2MK\u{3000}236P",
        ],
        &[
            "[4]6P",
            "[4] 6P",
            "[ 4 ], 6+P",
            "4{4}6P",
            "［４］｛４｝６Ｐ",
            "4 { 4 } 6P",
        ],
    ];
    for texts in spellings {
        for text in texts {
            assert_eq!(GAME.parse(text), Ok(GAME.motion(texts[0])), "{text}");
        }
    }
}

#[test]
fn a_game_has_its_own_names() {
    let names = ["S", "H", "HS", "R1", "X", "△"].map(String::from);
    let buttons: Vec<_> = (0..)
        .zip(&names)
        .map(|(n, name)| (&**name, 1 << n))
        .collect();
    let pressed = |text| -> Vec<_> {
        let motion = Notation::new(&buttons).parse(text).unwrap();
        frames_of(motion)
            .iter()
            .map(|now| (now.stick(), now.buttons()))
            .collect()
    };
    assert_eq!(pressed("6HS"), [(6, 4)], "the longest name wins");
    assert_eq!(pressed("6H+S"), [(6, 3)]);
    assert_eq!(pressed("R12△"), [(5, 8), (2, 32)]);
    assert_eq!(pressed("2x xx 6X"), [(2, 16), (2, 0), (6, 16)]);
    assert!(Notation::new(&buttons).parse("2XX").is_err());
    assert_eq!(pressed("X2H"), [(5, 16), (2, 2)]);
    for (repeat, count) in [("2H x3", 3..5), ("2Hx3 > 6S", 2..4)] {
        let error = Notation::new(&buttons).parse(repeat).unwrap_err();
        assert_eq!(error.span(), count, "{repeat}");
    }
}

#[test]
fn a_mistake_is_an_error_with_its_place() {
    let too_long = "26".repeat(16) + "3P";
    let texts = [
        "",
        " , ",
        "236HX",
        "236lpp",
        "2LK, 2LK, 2KL",
        "LP+",
        "2+6",
        "+P",
        "360P",
        "[0]",
        "j.HP",
        "2MK > cr.HK",
        "236LPLP",
        "[46P",
        "[4",
        "[]",
        "]P",
        "236]",
        "]Q[",
        "[P], ]P[, 2]P[",
        "720P",
        "~60$B, F, x",
        "5{",
        "5{ten}",
        "5{12",
        "5{0}",
        "5{4096}",
        "5{99999999999}",
        "2LK x3",
        "236P/K",
        "5HP(2)",
        "↓↘→P",
        "\u{a0}２３６Ｑ",
        "2MK→236P",
        "2LK×3",
        "2\u{1b}[0m",
        &too_long,
    ];
    let report = texts.map(|text| {
        let error = GAME.parse(text).unwrap_err();
        format!("{text:?} {:?}\n    {error}", error.span())
    });
    tests::snapshot!("motion_errors", report.join("\n"));
}

#[test]
fn the_limits_are_where_the_docs_say() {
    assert_eq!(size_of::<Motion>(), 128);
    assert_eq!(GAME.motion(&"2{4095}".repeat(32)).frames(), 32 * 4095);
    for notation in [GAME.with_hold(0), GAME.with_charge(4096)] {
        let error = notation.parse("[4]6P").unwrap_err().to_string();
        assert!(error.contains("from 1 to 4,095 frames"), "{error}");
    }
    let error = GAME.parse(&"é".repeat(100_000)).unwrap_err();
    assert_eq!(error.span(), 0..200_000);
    assert!(error.to_string().len() < 200, "{error}");
}

#[test]
fn names_that_could_not_be_read_are_refused() {
    let tables: [&[(&str, u16)]; 6] = [
        &[("", 1)],
        &[("1", 1)],
        &[("L P", 1)],
        &[("A+B", 1)],
        &[("A", 0)],
        &[("Lp", 1), ("L", 2), ("lP", 4)],
    ];
    for buttons in tables {
        let refusal = std::panic::catch_unwind(|| Notation::new(buttons)).unwrap_err();
        assert!(refusal.downcast_ref::<&str>().unwrap().contains("button"));
    }
}

proptest! {
    #![proptest_config(Config { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_gives_a_motion_or_a_place_in_it(
        pieces in prop::collection::vec(
            select(&["2", "6", "5", "0", "P", "lk", "H", "x", "+", ",", " ", "[", "]", "{", "}", "{3}", ".", "é", "２", "ｘ", "、", "→", "\u{3000}"][..]),
            0..7,
        ),
    ) {
        let text = pieces.concat();
        match GAME.parse(&text) {
            Ok(motion) => prop_assert!(motion.frames() > 0),
            Err(error) => {
                let is_at_end = error.span().start == text.len();
                prop_assert_eq!(text[error.span()].is_empty(), is_at_end);
            }
        }
    }
}
