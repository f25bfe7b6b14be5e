//! Cheap ways to play, none of which should beat the top level.

use decision_tree::{
    Controls, Motion,
    spar::{Game, Repertoire, Script, Sparring},
};
use examples::fighter::{Cpu, NOTATION, Player, Pose, Round, Sight, Who, cpu, dojo, who_is};

use crate::{UNSEEN, top};

const HUMAN_DELAY: i32 = 15;

/// A character whose root is the move or node `Play`.
fn simpleton(who: Who, play: &str) -> Cpu {
    let knobs = format!("fighter = {}, delay = {HUMAN_DELAY}", who as usize);
    let file = format!("root = 'Play'\nknobs = {{ {knobs} }}\n{play}")
        .parse()
        .unwrap();
    cpu(&file, &file.knobs()).unwrap()
}

fn turtle(who: Who) -> Cpu {
    let play = r#"
        moves = { Low = "1", High = "4", Punish = "3K, 1", Upper = "2P, 1" }
        nodes.Play.first = [
            { do = "Upper", if = "foe == 'Jumping' and gap < 120 and advantage > 12" },
            { do = "High", if = "foe == 'Jumping'" },
            { do = "Punish", if = "foe == 'Attacking' and advantage > 10 and gap < 116" },
            { do = "Low" },
        ]"#;
    simpleton(who, play)
}

fn masher(who: Who) -> Cpu {
    let play = r#"
        moves.Play = [{ do = "Stick" }, { do = "Button" }]
        nodes.Stick.learn = ["Forward", "Down", "Roll", "Zigzag", "Up", "Back"]
        nodes.Button.learn = ["Punch", "Kick", "Low", "Sweep", "Lunge", "Rise", "Both"]
        moves.Forward = "6{6}"
        moves.Down = "2{3}"
        moves.Roll = "23"
        moves.Zigzag = "62"
        moves.Up = "9"
        moves.Back = "4{3}"
        moves.Punch = "P"
        moves.Kick = "K"
        moves.Low = "2K"
        moves.Sweep = "3K"
        moves.Lunge = "6P"
        moves.Rise = "3P"
        moves.Both = "P+K""#;
    simpleton(who, play)
}

fn looping(who: Who, motion: &str) -> Cpu {
    let play = format!("moves.Play = ['{motion}', {{ hold = '1', until = 'busy <= 3' }}]");
    simpleton(who, &play)
}

#[test]
#[ignore = "needs --release"]
fn a_turtle_a_masher_and_any_one_attack_lose() {
    let (dojo, sparring) = (dojo(), Sparring::new(1000, UNSEEN).quiet());
    for (target, who) in Who::ALL.into_iter().flat_map(|a| Who::ALL.map(|b| (a, b))) {
        let mut players = vec![
            ("turtle".to_owned(), turtle(who)),
            ("masher".to_owned(), masher(who)),
        ];
        let specials = who.specials().map(|attack| attack.data().input);
        let normals = ["P", "2K", "K", "3K", "6P", "9, 5{26}, K", "6{8}, P+K"];
        let loops = specials.into_iter().chain(normals);
        players.extend(loops.map(|motion| (format!("{motion} loop"), looping(who, motion))));
        let top = top(target);
        for (name, player) in players {
            let tally = sparring.series(|seed| dojo.play(&player, &top, seed));
            println!("{who:?}'s {name} against {target:?}: {tally}");
            assert!(tally.rate() <= 0.2);
        }
    }
}

/// An input of a script is a whole motion, entered again and again while its step lasts.
fn repertoire(who: Who) -> Repertoire<Sight, Motion> {
    let [fireball, reversal, rush] = who.specials().map(|attack| attack.data().input);
    let release = |special: &'static str| special.rsplit(']').next().unwrap();
    let inputs = [
        ("block low", "1"),
        ("block high", "4"),
        ("walk", "6"),
        ("jump", "9"),
        ("jab", "4P, 4"),
        ("low", "1K, 1"),
        ("kick", "K, 5"),
        ("sweep", "3K, 2"),
        ("upper", "2P, 2"),
        ("overhead", "6P, 6"),
        ("throw", "P+K, 5"),
    ];
    let specials = [
        ("fireball", fireball),
        ("reversal", reversal),
        ("rush", rush),
    ];
    let specials =
        specials.map(|(name, input)| (name, NOTATION.motion(&format!("{}, 1", release(input)))));
    let inputs = inputs.map(|(name, text)| (name, NOTATION.motion(text)));
    (inputs.into_iter().chain(specials))
        .fold(Repertoire::<Sight, Motion>::new(), |all, (name, motion)| {
            all.input(name, motion)
        })
        .cue("free", |s| s.busy == 0)
        .cue("touched", |s| s.touched)
        .cue("charged", |s| s.can_shoot)
        .cue("close", |s| s.gap() < 63)
        .cue("in reach", |s| s.gap() < 116)
        .cue("foe open", |s| s.advantage() >= 8)
        .cue("foe attacks", |s| s.foe.pose == Pose::Attacking)
        .cue("foe jumps", |s| s.foe.pose == Pose::Jumping)
        .cue("fireball near", |s| s.fireball_in() < 25)
}

fn script_lead(script: &Script<Sight, Motion>, who: Who, target: &Cpu, seed: u64) -> i32 {
    let (mut round, mut player) = (Round::new([who, who_is(target)], seed), script.player());
    round.fight.set_delay(0, HUMAN_DELAY);
    let mut entering: Option<(Motion, u32)> = None;
    while !round.fight.is_over() {
        let sight = round.fight.sight(0);
        let wanted = player.input(&sight);
        let (motion, frame) = entering.unwrap_or((wanted, 0));
        entering = motion.at(frame + 1).map(|_| (motion, frame + 1));
        let controls: Controls = motion.at(frame).unwrap().mirrored_if(sight.faces_left);
        round.advance([Player::Human(controls), Player::Cpu(target)]);
    }
    round.fight.lead()
}

#[test]
#[ignore = "needs --release"]
fn five_searches_find_no_loop_that_wins() {
    let mut best: f64 = 0.0;
    for target in Who::ALL {
        let top = top(target);
        for (seed, who) in (4 * UNSEEN..4 * UNSEEN + 5).zip(Who::ALL.into_iter().cycle()) {
            let sparring = Sparring::new(20_000, seed).quiet();
            let found = sparring.search(&repertoire(who), |script, seed| {
                script_lead(script, who, &top, seed)
            });
            println!(
                "{who:?} against {target:?}: {}, by {}",
                found.tally(),
                found.script()
            );
            best = best.max(found.tally().rate());
        }
    }
    assert!(best <= 0.2);
}

/// Long loops, which a search seldom finds. The first four repeat one opening, which staleness answers.
/// The fifth needs a combo from a jump, and the last two a strong one from a jab.
const KNOWN_LOOPS: [&str; 7] = [
    "block high for 17, sweep until touched, jump for 68, low for 7",
    "sweep until foe open, walk for 55, throw for 1",
    "kick for 20, block high for 23, walk until close, walk for 10, throw for 8",
    "kick for 18, rush for 5, walk until close, fireball for 17",
    "kick until touched, kick for 10, fireball for 6, low for 7, jump until in reach",
    "kick for 9, overhead for 16, fireball for 7, walk until in reach, jab for 2",
    "walk until in reach, jab for 4, overhead for 14, reversal for 36, rush for 10",
];

#[test]
#[ignore = "needs --release"]
fn the_known_loops_lose() {
    let sparring = Sparring::new(1000, UNSEEN).quiet();
    for (target, who) in Who::ALL.into_iter().flat_map(|a| Who::ALL.map(|b| (a, b))) {
        let top = top(target);
        for text in KNOWN_LOOPS {
            let script = repertoire(who).parse(text).unwrap();
            let tally = sparring.series(|seed| script_lead(&script, who, &top, seed));
            println!("{who:?} against {target:?}: {tally}, by the known `{text}`");
            assert!(tally.rate() <= 0.2);
        }
    }
}

/// This is no cheap trick: it confirms its hits, times its attacks on a foe who is getting up, and
/// takes turns with three openings. But it never guesses, and a person would soon read it.
#[test]
#[ignore = "needs --release"]
fn a_well_played_rotation_does_no_better_than_a_counter() {
    let play = r#"
        [moves]
        Play = [
            { do = "Wake" }, { hold = "4", for = 12 },
            { do = "Wake" }, { do = "Step" }, "1K", { do = "Chain" },
            { do = "Wake" }, { hold = "6", until = "gap < 48", for = 60 }, "P+K", { do = "Rest" },
            { do = "Wake" }, { do = "Step" }, "6P", { do = "Chain" },
        ]
        Wake = [
            { hold = "6", until = "foe != 'Down' or gap < 50 or advantage < 10" },
            { hold = "1", until = "foe != 'Down' or advantage < 7" },
        ]
        Step = { hold = "6", until = "gap < 86", for = 60 }
        Chain = [
            { hold = "1", until = "touched or busy <= 1" }, "1", "4K",
            { hold = "1", until = "touched and hit or busy <= 1" },
            { do = "Rush", if = "hit and busy > 5" }, { do = "Rest" },
        ]
        Rush = "214K"
        Rest = { hold = "1", until = "busy <= 1" }"#;
    let (dojo, player) = (dojo(), simpleton(Who::Ember, play));
    for target in Who::ALL {
        let (sparring, top) = (Sparring::new(2000, UNSEEN).quiet(), top(target));
        let tally = sparring.series(|seed| dojo.play(&player, &top, seed));
        println!("Ember's rotation against {target:?}: {tally}");
        assert!(tally.rate() <= 0.6);
    }
}
