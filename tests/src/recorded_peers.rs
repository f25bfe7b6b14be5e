//! A duel on two ggrs peers, each with its own recorder.

use decision_tree::record::Recorder;
use examples::duel::{Game, Height, Input, Role};
use ggrs::{Config, GgrsRequest, PredictRepeatLast, SessionBuilder};

/// The duel, as ggrs knows it.
pub struct Duel;

impl Config for Duel {
    type Input = Input;
    type InputPredictor = PredictRepeatLast;
    type State = Game;
    type Address = usize;
}

/// A human on the left, whose input changes too often to be predicted, against a CPU.
pub const ROLES: [Role; 2] = [Role::Human, Role::HARD];
/// How long the peers play.
pub const FRAMES: u32 = 900;

/// The human lets go before the end, so that the last predictions are right.
pub fn pressed(frame: u32) -> Input {
    let moves = [
        Input::Advance,
        Input::Cut(Height::Low),
        Input::Retreat,
        Input::Advance,
        Input::Parry(Height::High),
    ];
    if frame < FRAMES - 20 {
        moves[frame as usize / 17 % moves.len()]
    } else {
        Input::Wait
    }
}

/// One end of a match.
pub struct Peer {
    /// Its latest state.
    pub game: Game,
    /// All that it played.
    pub recorder: Recorder,
    /// How often it loaded a save.
    pub rollbacks: u32,
}

impl Peer {
    /// Before the first frame.
    pub fn new(seed: u64) -> Self {
        Self {
            game: Game::new(ROLES, seed),
            recorder: Recorder::new(),
            rollbacks: 0,
        }
    }

    /// Does what ggrs asks.
    pub fn serve(&mut self, requests: Vec<GgrsRequest<Duel>>) {
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(self.game.clone()), None)
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    self.game = cell.load().expect("every save holds a game");
                    self.rollbacks += 1;
                }
                GgrsRequest::AdvanceFrame { inputs } => self.advance([inputs[0].0, inputs[1].0]),
            }
        }
    }

    fn advance(&mut self, inputs: [Input; 2]) {
        self.recorder
            .frame(self.game.bout.frame, || self.game.advance(inputs));
    }
}

/// The same match with no network.
pub fn offline(seed: u64) -> Peer {
    let mut peer = Peer::new(seed);
    (0..FRAMES).for_each(|frame| peer.advance([pressed(frame), Input::Wait]));
    peer
}

/// Two peers, four frames apart, each with its own idea of the seed.
pub fn online(seeds: [u64; 2]) -> [Peer; 2] {
    let (clock, mut sessions) = crate::network::connect(4, SessionBuilder::<Duel>::new);
    let mut peers = seeds.map(Peer::new);
    while peers.iter().any(|peer| peer.game.bout.frame < FRAMES) {
        for (side, (session, peer)) in sessions.iter_mut().zip(&mut peers).enumerate() {
            let frame = peer.game.bout.frame;
            session.poll_remote_clients();
            if frame < FRAMES {
                session
                    .add_local_input(side, [pressed(frame), Input::Wait][side])
                    .unwrap();
                peer.serve(session.advance_frame().unwrap());
            }
        }
        clock.tick();
    }
    peers
}
