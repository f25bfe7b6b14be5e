//! Whole matches under ggrs, which rewinds seven frames on every frame and compares checksums.

use std::hash::{DefaultHasher, Hash, Hasher};

use examples::duel::{
    Game, Input, Player, Role,
    cpu::{Cpu, Level},
};
use ggrs::{Config, GgrsError, GgrsRequest, PredictRepeatLast, SessionBuilder};

struct Duel;

impl Config for Duel {
    type Input = Input;
    type InputPredictor = PredictRepeatLast;
    type State = Game;
    type Address = ();
}

/// Plays `game` to its end with `advance`, and gives the last state and the number of rollbacks.
fn sync_test(
    mut game: Game,
    mut advance: impl FnMut(&mut Game, [Input; 2]),
) -> Result<(Game, u32), GgrsError> {
    let mut session = SessionBuilder::<Duel>::new()
        .with_check_distance(7)
        .start_synctest_session()?;
    let mut rollbacks = 0;
    while !game.bout.is_over() {
        session.add_local_input(0, Input::Wait)?;
        session.add_local_input(1, Input::Wait)?;
        for request in session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(game.clone()), Some(checksum(&game)));
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    game = cell.load().expect("every save holds a game");
                    rollbacks += 1;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    advance(&mut game, [inputs[0].0, inputs[1].0])
                }
            }
        }
    }
    Ok((game, rollbacks))
}

fn checksum(game: &Game) -> u128 {
    let mut hasher = DefaultHasher::new();
    game.hash(&mut hasher);
    hasher.finish().into()
}

#[test]
fn a_match_with_rollbacks_ends_as_it_does_without() {
    let pairings = [
        [Role::HARD, Role::NORMAL],
        [Role::EASY, Role::HARD],
        [Role::Reaction, Role::NORMAL],
    ];
    for (seed, roles) in (0..).zip(pairings) {
        let mut straight = Game::new(roles, seed);
        let (rolled_back, rollbacks) = sync_test(straight.clone(), Game::advance).unwrap();
        while !straight.bout.is_over() {
            straight.advance([Input::Wait; 2]);
        }
        assert_eq!(rolled_back, straight);
        assert_eq!(
            rollbacks,
            straight.bout.frame - 8,
            "one on each frame after the first eight"
        );
    }
}

#[test]
fn a_cpu_kept_outside_the_snapshot_is_caught() {
    let mut leaky = Cpu::new(Level::Hard, 1);
    let result = sync_test(Game::new([Role::Human, Role::NORMAL], 1), |game, _| {
        let [me, foe] = game.bout.fighters;
        game.advance([leaky.input(game.bout.frame, me, foe), Input::Wait]);
    });
    assert!(
        matches!(result, Err(GgrsError::MismatchedChecksum { .. })),
        "{result:?}"
    );
}

#[test]
fn the_checksum_covers_what_a_cpu_has_in_mind() {
    let game = Game::new([Role::HARD; 2], 1);
    let mut other = game.clone();
    let Player::Cpu(cpu) = &mut other.players[0] else {
        panic!("hard is a CPU")
    };
    cpu.input(0, game.bout.fighters[0], game.bout.fighters[1]);
    assert_ne!(checksum(&game), checksum(&other));
}
