//! Two characters under ggrs, which rewinds seven frames on every frame and compares checksums.

use std::hash::{DefaultHasher, Hash, Hasher};

use decision_tree::file::Playhead;
use ggrs::{Config, GgrsError, GgrsRequest, PredictRepeatLast, SessionBuilder};

use crate::fixtures::{Cpu, Sight, ryu};

const FRAMES: u64 = 600;

#[derive(Clone, Debug, PartialEq, Hash)]
struct Match {
    frame: u64,
    /// Depends on every input so far, and decides what is seen next.
    world: u64,
    playheads: [Playhead; 2],
}

impl Config for Match {
    type Input = u8;
    type InputPredictor = PredictRepeatLast;
    type State = Self;
    type Address = ();
}

impl Match {
    fn new() -> Self {
        Self {
            frame: 0,
            world: 0,
            playheads: [1, 2].map(Playhead::new),
        }
    }

    fn advance(&mut self, cpu: &Cpu) {
        for playhead in &mut self.playheads {
            let input = cpu.tick(playhead, &mut Sight::numbered(self.world));
            self.world = checksum(&(self.world, input));
        }
        self.frame += 1;
    }
}

fn checksum(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// `restore` puts a snapshot in place of the game.
fn sync_test(restore: fn(&mut Match, Match)) -> Result<Match, GgrsError> {
    let builder = SessionBuilder::<Match>::new().with_check_distance(7);
    let mut session = builder.start_synctest_session()?;
    let (cpu, mut game) = (ryu(), Match::new());
    while game.frame < FRAMES {
        session.add_local_input(0, 0)?;
        session.add_local_input(1, 0)?;
        for request in session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(game.clone()), Some(checksum(&game).into()));
                }
                GgrsRequest::LoadGameState { cell, .. } => restore(&mut game, cell.load().unwrap()),
                GgrsRequest::AdvanceFrame { .. } => game.advance(&cpu),
            }
        }
    }
    Ok(game)
}

#[test]
fn a_match_with_rollbacks_ends_as_it_does_without() {
    let (cpu, mut straight) = (ryu(), Match::new());
    (0..FRAMES).for_each(|_| straight.advance(&cpu));
    assert_eq!(sync_test(|game, saved| *game = saved).unwrap(), straight);
}

#[test]
fn playheads_that_are_not_restored_are_caught() {
    let result = sync_test(|game, saved| {
        *game = Match {
            playheads: game.playheads,
            ..saved
        }
    });
    assert!(
        matches!(result, Err(GgrsError::MismatchedChecksum { .. })),
        "{result:?}"
    );
}
