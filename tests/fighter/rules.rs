//! Each mechanic, played through the stick and buttons.

use std::collections::BTreeSet;

use decision_tree::{Controls, roll, spar::Game};
use examples::fighter::{
    Action, Attack, FRAME_ERROR, Fight, GAP_ERROR, GIRTH, HEALTH, HITSTOP, LEAST_DELAY,
    LONGEST_LAPSE, NEVER, NOTATION, Pose, ROUND_FRAMES, STAGE, Sight,
    Who::{self, Ember, Flint},
};

const DELAY: i32 = LEAST_DELAY;

fn apart(who: Who, gap: i32) -> Fight {
    let mut fight = Fight::new([who, Ember], [DELAY; 2], 0);
    fight.fighters[0].x = (STAGE - gap) / 2;
    fight.fighters[1].x = fight.fighters[0].x + gap;
    fight
}

/// Plays a motion for each side, with 6 towards the middle, and gives every frame.
fn play(mut fight: Fight, left: &str, right: &str) -> Vec<Fight> {
    let motions = [left, right].map(|text| NOTATION.motion(text));
    let frames = (0..160).map(|frame| {
        let [left, right] = motions.map(|motion| motion.at(frame).unwrap_or_default());
        fight.advance([left, right.mirrored_if(true)]);
        fight
    });
    frames.collect()
}

/// The damage that each side took.
fn damage(fight: Fight, left: &str, right: &str) -> [i32; 2] {
    let end = play(fight, left, right).pop().unwrap();
    end.fighters.map(|fighter| HEALTH - fighter.health)
}

fn attacks(frames: &[Fight]) -> Vec<Attack> {
    let mut attacks: Vec<_> = (frames.iter())
        .filter_map(|fight| Some(fight.fighters[0].attack()?.0))
        .collect();
    attacks.dedup();
    attacks
}

fn of(attack: Attack) -> i32 {
    attack.data().damage
}

#[test]
fn each_input_of_the_table_gives_its_attack() {
    for who in Who::ALL {
        for &attack in Attack::ALL {
            let input = attack.data().input.replace("j.", "8, 5{9}, ");
            let came_out = attacks(&play(apart(who, 300), &input, "5")) == [attack];
            let is_theirs = !attack.is_special() || who.specials().contains(&attack);
            assert_eq!(came_out, is_theirs, "{who:?} {attack:?}");
        }
    }
}

#[test]
fn a_slow_motion_or_a_short_charge_gives_a_normal() {
    for (who, input, attack) in [
        (Ember, "2, 3{30}, 6P", Attack::Overhead),
        (Ember, "6{9}, 236P", Attack::Fireball),
        (Flint, "4{29}, 6P", Attack::Overhead),
        (Flint, "1{30}, 5{5}, 6P", Attack::Boom),
        (Flint, "1{30}, 5{12}, 6P", Attack::Overhead),
        (Flint, "1{30}, 8{2}, 8K", Attack::Somersault),
    ] {
        assert_eq!(
            attacks(&play(apart(who, 300), input, "5")),
            [attack],
            "{input}"
        );
    }
}

#[test]
fn a_sight_knows_when_a_charge_would_turn_an_overhead_into_a_fireball() {
    for (who, blocks, can) in [(Ember, 40, true), (Flint, 20, true), (Flint, 40, false)] {
        let frames = play(apart(who, 300), &format!("1{{{blocks}}}, 6P"), "5");
        assert_eq!(frames[blocks - 1].sight(0).can_overhead, can);
        assert_eq!(attacks(&frames) == [Attack::Overhead], can);
    }
}

#[test]
fn lows_overheads_and_throws_each_beat_a_block() {
    for (attack, standing, crouching) in [
        (Attack::Jab, false, false),
        (Attack::Low, true, false),
        (Attack::Overhead, false, true),
        (Attack::Throw, true, true),
    ] {
        let hurts = |block| damage(apart(Ember, 40), attack.data().input, block)[1];
        let expected = [standing, crouching].map(|hits| of(attack) / if hits { 1 } else { 4 });
        assert_eq!(["4{60}", "1{60}"].map(hurts), expected, "{attack:?}");
    }
}

#[test]
fn walking_in_from_afar_adds_to_the_next_touch_alone() {
    let chip = of(Attack::Kick) / 4;
    // From 200, the first 22 steps end at 110 or further.
    let kicks = |text| damage(apart(Ember, 200), text, "1{160}")[1];
    assert_eq!(kicks("6{30}, K"), chip + 22);
    assert_eq!(kicks("6{30}, K, 5{50}, K"), 2 * chip + 22);
    assert_eq!(damage(apart(Ember, 110), "6{5}, K", "1{160}")[1], chip);

    let mut fight = apart(Ember, 340);
    fight.fighters[0].momentum = 60;
    let end = play(fight, "6{160}", "4{160}").pop().unwrap();
    assert_eq!(end.fighters.map(|fighter| fighter.momentum), [75, 0]);
}

#[test]
fn a_combo_is_divided_by_how_many_have_begun_with_its_attack() {
    let mut fight = apart(Ember, 45);
    let places = fight.fighters.map(|fighter| fighter.x);
    let mut hurts = |input, answer| {
        let before = fight.lead();
        fight = play(fight, input, answer).pop().unwrap();
        [fight.fighters[0].x, fight.fighters[1].x] = places;
        fight.lead() - before
    };
    let [throw, low, kick] = [Attack::Throw, Attack::Low, Attack::Kick].map(of);
    let throws = [1, 2, 3, 4, 5].map(|staleness| throw / staleness);
    assert_eq!(throws.map(|_| hurts("P+K", "5")), throws);
    // Neither a blocked kick nor one within a combo makes the kick stale.
    assert_eq!([(); 2].map(|()| hurts("K", "1{60}")), [kick / 4; 2]);
    assert_eq!(hurts("2K, 5{20}, K", "5"), low + 2 * kick);
    assert_eq!(hurts("2K, 5{20}, K", "5"), low / 2 + kick);
    let kicks = [1, 2, 3, 4, 4].map(|staleness| kick / staleness);
    assert_eq!(kicks.map(|_| hurts("K", "5")), kicks);
    // Each side has its own count.
    assert_eq!(hurts("5", "P+K"), -throw);
}

#[test]
fn a_throw_is_teched_in_time_and_loses_to_a_jab_or_a_jump() {
    let against = |answer| damage(apart(Ember, 45), "P+K", answer);
    assert_eq!(against("P+K"), [0, 0]);
    assert_eq!(against("1{9}, P+K"), [0, 0]);
    assert_eq!(against("1{14}, P+K"), [0, of(Attack::Throw)]);
    assert_eq!(against("P"), [of(Attack::Jab), 0]);
    assert_eq!(against("8"), [0, 0]);
}

#[test]
fn a_grab_is_not_felt_in_time_to_tech_it() {
    let mut held = play(apart(Ember, 45), "P+K", "1{60}");
    held.retain(|fight| fight.fighters[1].action == Action::Held);
    assert!(!held.is_empty());
    for sight in held.iter().map(|fight| fight.sight(1)) {
        assert_eq!(
            (sight.pose, sight.busy, sight.stun),
            (Pose::Crouching, 0, 0)
        );
    }
}

#[test]
fn a_low_kick_that_lands_after_a_blocked_jab_is_seen_to_hit() {
    let frames = play(apart(Ember, 45), "P, 5{12}, 2K", "4{60}");
    let mut seen = Vec::from_iter(frames.iter().filter_map(|fight| fight.sight(0).is_hit));
    seen.dedup();
    assert_eq!(seen, [false, true]);
}

#[test]
fn a_cross_up_is_blocked_the_other_way() {
    let against = |gap, block| damage(apart(Ember, gap), "9, 5{26}, K", block)[1];
    assert_eq!(against(170, "5{28}, 4{40}"), of(Attack::Dive) / 4);
    assert_eq!(against(170, "1{60}"), of(Attack::Dive));
    assert_eq!(against(100, "5{30}, 4{40}"), of(Attack::Dive));
    assert_eq!(against(100, "5{30}, 6{40}"), of(Attack::Dive) / 4);
}

#[test]
fn an_upper_knocks_a_jump_out_of_the_air() {
    let frames = play(apart(Ember, 170), "9, 5{26}, K", "5{20}, 2P");
    assert!(
        frames
            .iter()
            .any(|fight| fight.fighters[0].action == Action::Down)
    );
    assert_eq!(frames[159].lead(), -2 * of(Attack::Upper));
}

#[test]
fn a_cancel_combos_but_only_after_a_touch_and_in_time() {
    let combo = of(Attack::Jab) + of(Attack::Low) + 2 * of(Attack::Kick) + 4 * of(Attack::Spin);
    let blocks_too_late = "5{6}, 1{150}";
    let string = "P, 5{8}, 2K, 5{20}, K, 5{20}, 214K";
    assert_eq!(
        damage(apart(Ember, 45), string, blocks_too_late),
        [0, combo]
    );
    for (gap, wait) in [(300, 10), (45, 27)] {
        let frames = play(apart(Ember, gap), &format!("2K, 5{{{wait}}}, 214K"), "5");
        let is_cut_short = |pair: &[Fight]| {
            let [before, after] = [pair[0].fighters[0], pair[1].fighters[0]];
            before.left > 1 && before.action != after.action
        };
        assert!(!frames.windows(2).any(is_cut_short), "{gap}");
    }
}

#[test]
fn the_chain_only_goes_up_and_its_latest_cancel_leaves_no_gap() {
    let chain = |input| attacks(&play(apart(Ember, 45), input, "1{160}"));
    assert_eq!(chain("6P, 5{20}, K"), [Attack::Overhead, Attack::Kick]);
    assert_eq!(chain("6P, 5{20}, 2K"), [Attack::Overhead]);
    assert_eq!(chain("K, 5{20}, P"), [Attack::Kick]);

    let frames = play(apart(Ember, 45), "2K, 5{28}, K", "1{160}");
    assert_eq!(attacks(&frames), [Attack::Low, Attack::Kick]);
    assert_eq!(chain("2K, 5{29}, K"), [Attack::Low]);
    let mut actions: Vec<_> = frames
        .iter()
        .map(|fight| fight.fighters[1].action)
        .collect();
    actions.dedup();
    assert_eq!(actions, [Action::Free, Action::Block, Action::Free]);
}

#[test]
fn hitstop_freezes_both() {
    let frames = play(apart(Ember, 60), "K", "5");
    assert_eq!(frames[159].frame - frames[159].clock, HITSTOP);
    let frozen: Vec<_> = frames.iter().filter(|fight| fight.hitstop > 0).collect();
    let places = |fight: &Fight| fight.fighters.map(|fighter| (fighter.x, fighter.age));
    assert!(
        frozen
            .iter()
            .all(|fight| places(fight) == places(frozen[0]))
    );
}

#[test]
fn a_reversal_goes_through_an_attack_and_is_punished_on_block() {
    assert_eq!(
        damage(apart(Ember, 50), "623P", "P"),
        [0, of(Attack::Uppercut)]
    );
    let punished = damage(apart(Ember, 50), "623P, 1{90}", "1{32}, K");
    assert_eq!(punished, [2 * of(Attack::Kick), of(Attack::Uppercut) / 4]);
}

#[test]
fn nothing_hits_a_fighter_who_is_down() {
    let mut cornered = apart(Ember, 40);
    (cornered.fighters[0].x, cornered.fighters[1].x) = (STAGE - 60, STAGE - GIRTH);
    assert_eq!(
        damage(cornered, "3K, 5{46}, 3K", "5"),
        [0, of(Attack::Sweep)]
    );
    let momentum = 5;
    assert_eq!(
        damage(cornered, "3K, 5{50}, 6{28}, 3K", "5"),
        [0, of(Attack::Sweep) + (of(Attack::Sweep) + momentum) / 2]
    );
}

#[test]
fn fireballs_hit_chip_cancel_and_can_be_jumped() {
    let against = |answer| damage(apart(Ember, 300), "236P", answer);
    assert_eq!(against("5"), [0, of(Attack::Fireball)]);
    assert_eq!(against("1{99}"), [0, of(Attack::Fireball) / 4]);
    assert_eq!(against("236P"), [0, 0]);
    assert_eq!(against("5{25}, 9"), [0, 0]);
    let mut far = apart(Ember, 380);
    (far.fighters[0].x, far.fighters[1].x) = (GIRTH, STAGE - GIRTH);
    let twice = play(far, "236P, 5{45}, 236P", "5");
    assert_eq!(attacks(&twice), [Attack::Fireball, Attack::Overhead]);
}

#[test]
fn the_corner_pushes_the_attacker_out() {
    let mut cornered = apart(Ember, 40);
    let moved = |fight: Fight| play(fight, "P", "1{60}")[159].fighters[0].x - fight.fighters[0].x;
    assert_eq!(moved(cornered), 0);
    (cornered.fighters[0].x, cornered.fighters[1].x) = (STAGE - 60, STAGE - GIRTH);
    assert!(moved(cornered) < -GIRTH);
}

#[test]
fn the_foe_is_seen_late_however_small_the_delay_asked_for() {
    for (asked, delay) in [(0, LEAST_DELAY), (20, 20)] {
        let frames = play(Fight::new([Ember; 2], [asked; 2], 0), "236P", "5");
        let began = frames
            .iter()
            .position(|fight| fight.fighters[0].attack().is_some());
        let seen = frames
            .iter()
            .position(|fight| fight.sight(1).foe.pose == Pose::Shooting);
        let late = (seen.unwrap() - began.unwrap()) as i32;
        assert!((delay..=delay + LONGEST_LAPSE).contains(&late));
        assert_eq!(late, frames[seen.unwrap()].sight(1).delay);
    }
}

#[test]
fn a_sight_tells_a_hit_late_and_reckons_with_frame_data() {
    let frames = play(apart(Ember, 50), "3K", "1{99}");
    let first = |test: fn(&Fight) -> bool| frames.iter().position(test).unwrap();
    let seen = first(|fight| fight.sight(0).is_hit == Some(false));
    let late = (seen - first(|fight| fight.sight(0).touched)) as i32;
    assert!((DELAY..=DELAY + LONGEST_LAPSE).contains(&late));
    assert_eq!(late, frames[seen].sight(0).delay);
    let [attacker, blocker] = frames[seen].fighters;
    let error = frames[seen].sight(1).advantage() - (attacker.left - blocker.left);
    assert!(error.abs() <= FRAME_ERROR);

    let frames = play(apart(Ember, 300), "236P", "5");
    let lands = frames.iter().position(|fight| fight.lead() > 0).unwrap();
    assert_eq!(frames[10].sight(1).fireball_in(), NEVER);
    assert!((8..=10).contains(&frames[lands - 10].sight(1).fireball_in()));
}

#[test]
fn a_sight_takes_a_walk_or_a_jump_to_go_on() {
    for input in ["6{60}", "4{60}", "9"] {
        let frames = play(apart(Ember, 300), input, "5");
        let [left, right] = frames[30].fighters;
        // The same seed and frame give the same error of the eye.
        let error = play(apart(Ember, 300), "5", "5")[30].sight(1).gap() - 300;
        assert_eq!(
            frames[30].sight(1).gap() - error,
            right.x - left.x,
            "{input}"
        );
    }
    let stopped = play(apart(Ember, 300), "6{17}", "5")[30];
    let [left, right] = stopped.fighters;
    assert!(stopped.sight(1).gap() < right.x - left.x - GIRTH);
}

#[test]
fn an_eye_is_out_by_a_little_either_way_and_the_rules_do_not_depend_on_it() {
    let seeded = |seed| play(Fight::new([Ember; 2], [DELAY; 2], seed), "623P", "5")[25];
    let fights = Vec::from_iter((0..200).map(seeded));
    let [attacker, idler] = fights[0].fighters;
    let errors = |error: &dyn Fn(Sight) -> i32| {
        BTreeSet::from_iter(fights.iter().map(|fight| error(fight.sight(1))))
    };
    assert_eq!(
        errors(&|sight| sight.delay - DELAY),
        (0..=LONGEST_LAPSE).collect()
    );
    assert_eq!(
        errors(&|sight| sight.gap() - (idler.x - attacker.x)),
        (-GAP_ERROR..=GAP_ERROR).collect()
    );
    assert_eq!(
        errors(&|sight| sight.advantage() - (attacker.left - 1)),
        (-FRAME_ERROR..=FRAME_ERROR).collect()
    );
    assert!(
        fights
            .iter()
            .all(|fight| fight.fighters == [attacker, idler])
    );
}

#[test]
fn a_throw_on_an_attacker_cannot_be_teched() {
    let frames = play(apart(Ember, 45), "5{3}, P+K", "K, 5{8}, P+K");
    assert_eq!(frames[159].lead(), of(Attack::Throw));
    assert!(
        frames
            .iter()
            .all(|fight| fight.fighters[1].action != Action::Held)
    );
}

#[test]
fn a_kick_that_is_pressed_early_in_a_jump_comes_on_the_way_down() {
    let frames = play(apart(Ember, 300), "8, 5{5}, K", "5");
    let kicks = frames
        .iter()
        .position(|fight| fight.fighters[0].attack().is_some());
    let height = |frame: usize| frames[frame].fighters[0].y;
    assert!(height(kicks.unwrap()) < height(kicks.unwrap() - 1));
}

#[test]
fn mashing_stays_on_the_stage_ends_and_favours_neither_side() {
    for seed in 0..40 {
        let who = [Who::ALL[seed as usize % 2], Ember];
        let mut fight = Fight::new(who, [DELAY; 2], seed);
        let mut mirror = Fight::new([who[1], who[0]], [DELAY; 2], seed);
        while !fight.is_over() {
            let [left, right] = [0, 1].map(|side| {
                let key = |salt| [seed, side, fight.frame as u64 / (3 + salt), salt];
                Controls::new(1 + roll(key(1), 9) as u8, roll(key(0), 4) as u16)
            });
            fight.advance([left, right]);
            mirror.advance([right.mirrored_if(true), left.mirrored_if(true)]);
            assert_eq!(fight.lead(), -mirror.lead(), "seed {seed}");
            assert_eq!(
                fight.fighters[0].x,
                STAGE - mirror.fighters[1].x,
                "seed {seed}"
            );
            assert!(
                fight
                    .fighters
                    .iter()
                    .all(|f| (GIRTH..=STAGE - GIRTH).contains(&f.x))
            );
        }
        assert!(fight.frame <= ROUND_FRAMES);
    }
}

#[test]
fn time_ends_a_round_in_which_both_back_away() {
    let mut fight = apart(Ember, 200);
    while !fight.is_over() {
        fight.advance([4, 6].map(|stick| Controls::new(stick, 0)));
    }
    assert_eq!(fight.frame, ROUND_FRAMES);
    assert_eq!(
        fight.fighters.map(|fighter| fighter.x),
        [GIRTH, STAGE - GIRTH]
    );
}
