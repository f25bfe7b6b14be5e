//! The rules, played with scripted inputs.

use examples::duel::{
    Action, Bout, FULL_HEALTH, Game,
    Height::{High, Low},
    Input::{self, Advance, Cut, Parry, Retreat, Wait},
    Phase, REACH, Role, STAGE,
};

/// Starts a round at `gap`, and plays `frames` with each side's inputs on the frames given.
fn play(gap: i32, scripts: [&[(u32, Input)]; 2], frames: u32) -> Bout {
    let mut bout = Bout::default();
    while bout.phase != Phase::Fight {
        bout.advance([Wait; 2]);
    }
    bout.fighters[1].ground = STAGE - gap - bout.fighters[0].ground;
    for frame in 0..frames {
        bout.advance(scripts.map(|script| {
            script
                .iter()
                .find(|(at, _)| *at == frame)
                .map_or(Wait, |step| step.1)
        }));
    }
    bout
}

fn damage(bout: Bout) -> [u8; 2] {
    bout.fighters.map(|fighter| FULL_HEALTH - fighter.health)
}

#[test]
fn a_cut_hits_once_after_its_startup_and_only_in_reach() {
    for (height, startup, hurt) in [(High, 30, 16), (Low, 26, 11)] {
        let after = |gap, frames| damage(play(gap, [&[(0, Cut(height))], &[]], frames));
        assert_eq!(after(REACH, startup), [0, 0]);
        assert_eq!(after(REACH, startup + 1), [0, hurt]);
        assert_eq!(after(REACH, 100), [0, hurt]);
        assert_eq!(after(REACH + 1, 100), [0, 0]);
    }
}

#[test]
fn a_parry_needs_the_right_height_and_the_right_time() {
    let against = |at, height| {
        damage(play(
            REACH,
            [&[(0, Cut(High))], &[(at, Parry(height))]],
            100,
        ))
    };
    assert_eq!(against(7, High), [0, 0]);
    assert_eq!(against(30, High), [0, 0]);
    assert_eq!(against(6, High), [0, 16]);
    assert_eq!(against(31, High), [0, 16]);
    assert_eq!(against(20, Low), [0, 16]);
}

#[test]
fn a_parried_fighter_cannot_follow_up_or_stop_a_prompt_cut() {
    let attacker = [(0, Cut(High)), (34, Cut(High)), (55, Parry(High))];
    assert_eq!(
        damage(play(
            REACH,
            [&attacker, &[(20, Parry(High)), (35, Cut(High))]],
            100
        )),
        [16, 0]
    );
}

#[test]
fn the_lunge_combos_only_on_a_hit() {
    let combo = [(0, Cut(High)), (36, Cut(High))];
    assert_eq!(
        damage(play(REACH, [&combo, &[(40, Parry(Low))]], 100)),
        [0, 16 + 7]
    );

    let steps_in_after_a_miss = play(REACH + 1, [&combo, &[(35, Advance)]], 50);
    assert_eq!(damage(steps_in_after_a_miss), [0, 0]);
    assert_eq!(steps_in_after_a_miss.fighters[0].action, Action::Lunge);

    let follows_at = |frame| {
        damage(play(
            REACH,
            [&[(0, Cut(High)), (frame, Cut(Low))], &[]],
            100,
        ))
    };
    assert_eq!(follows_at(53), [0, 16 + 7]);
    assert_eq!(follows_at(54), [0, 16]);
}

#[test]
fn the_earlier_cut_wins_and_equal_cuts_trade() {
    assert_eq!(
        damage(play(REACH, [&[(0, Cut(High))], &[(1, Cut(High))]], 100)),
        [0, 16]
    );
    assert_eq!(
        damage(play(REACH, [&[(0, Cut(High))], &[(0, Cut(High))]], 100)),
        [16, 16]
    );
}

#[test]
fn fighters_stop_at_each_other_and_at_the_walls() {
    for (input, gap) in [(Advance, 60), (Retreat, STAGE)] {
        let mut bout = Bout::default();
        (0..500).for_each(|_| bout.advance([input; 2]));
        assert_eq!(bout.fighters[0].gap(&bout.fighters[1]), gap);
    }
}

#[test]
fn a_match_in_which_nobody_moves_is_drawn() {
    let mut bout = Bout::default();
    while !bout.is_over() {
        bout.advance([Wait; 2]);
    }
    assert_eq!(
        (bout.round, bout.timed_out, bout.match_leader()),
        (5, true, None)
    );
}

#[test]
fn swapping_the_players_mirrors_the_round() {
    let mut game = Game::new([Role::HARD, Role::NORMAL], 3);
    let mut mirrored = game.clone();
    mirrored.players.reverse();
    while game.bout.phase != Phase::RoundOver {
        game.advance([Wait; 2]);
        mirrored.advance([Wait; 2]);
        let [left, right] = game.bout.fighters;
        assert_eq!(mirrored.bout.fighters, [right, left]);
    }
}
