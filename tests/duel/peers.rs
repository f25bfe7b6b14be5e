//! A human against a CPU on two ggrs peers, by the recipe in `decision-tree/docs/rollback.md`.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use decision_tree::roll;
use examples::duel::{Game, Height, Input, Role};
use ggrs::{
    Config, DesyncDetection, GgrsEvent, GgrsRequest, InputStatus, P2PSession, PredictRepeatLast,
    SessionBuilder,
};

const FRAMES: usize = 600;
const LATENCY: u32 = 4;
const ROLES: [Role; 2] = [Role::Human, Role::NORMAL];
const DETECTING: DesyncDetection = DesyncDetection::On { interval: 10 };

struct Duel;

impl Config for Duel {
    type Input = Input;
    type InputPredictor = PredictRepeatLast;
    type State = Game;
    type Address = usize;
}

/// It changes often enough for predictions to go wrong.
fn pressed(frame: usize) -> Input {
    let inputs = [Input::Advance, Input::Cut(Height::Low), Input::Retreat];
    inputs[roll([frame as u64 / 20], 3) as usize]
}

fn checksum(game: &Game) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(game)
}

/// Here a frame's effect is the checksum after it.
struct Peer {
    game: Game,
    effects: Vec<u64>,
    let_out: Vec<u64>,
    rollbacks: usize,
    frames_with_confirmed_inputs: usize,
    desyncs: usize,
}

impl Peer {
    fn new(seed: u64) -> Self {
        Self {
            game: Game::new(ROLES, seed),
            effects: Vec::new(),
            let_out: Vec::new(),
            rollbacks: 0,
            frames_with_confirmed_inputs: 0,
            desyncs: 0,
        }
    }

    fn tick(&mut self, player: usize, session: &mut P2PSession<Duel>) {
        let input = [pressed(session.current_frame() as usize), Input::Wait][player];
        session.add_local_input(player, input).unwrap();
        for request in session.advance_frame().unwrap() {
            self.handle(request);
        }
        let confirmed = self
            .effects
            .len()
            .min((session.confirmed_frame() + 1) as usize);
        self.let_out
            .extend(&self.effects[self.let_out.len()..confirmed]);

        let is_desync = |event: &_| matches!(event, GgrsEvent::DesyncDetected { .. });
        self.desyncs += session.events().filter(is_desync).count();
    }

    fn handle(&mut self, request: GgrsRequest<Duel>) {
        let game = &mut self.game;
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                cell.save(frame, Some(game.clone()), Some(checksum(game).into()));
            }
            GgrsRequest::LoadGameState { cell, .. } => {
                *game = cell.load().expect("every save holds a game");
                self.rollbacks += 1;
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                self.effects.truncate(game.bout.frame as usize);
                game.advance([inputs[0].0, inputs[1].0]);
                self.effects.push(checksum(game));
                if inputs
                    .iter()
                    .all(|(_, status)| *status == InputStatus::Confirmed)
                {
                    self.frames_with_confirmed_inputs += 1;
                }
            }
        }
    }
}

fn play(seeds: [u64; 2], detection: DesyncDetection, sparse_saving: bool) -> [Peer; 2] {
    let (clock, mut sessions) = tests::network::connect(LATENCY, || {
        SessionBuilder::new()
            .with_desync_detection_mode(detection)
            .with_sparse_saving_mode(sparse_saving)
    });
    let mut peers = seeds.map(Peer::new);
    for _ in 0..FRAMES + 20 {
        clock.tick();
        for player in 0..2 {
            peers[player].tick(player, &mut sessions[player]);
        }
    }
    peers
}

#[test]
fn each_frame_is_let_out_once_as_it_is_without_lag() {
    let mut game = Game::new(ROLES, 1);
    let without_lag = Vec::from_iter((0..FRAMES).map(|frame| {
        game.advance([pressed(frame), Input::Wait]);
        checksum(&game)
    }));
    for sparse_saving in [false, true] {
        let peers = play([1, 1], DETECTING, sparse_saving);
        assert!(peers[1].rollbacks > 10);
        for peer in peers {
            assert_eq!(peer.let_out[..FRAMES], without_lag);
            assert_eq!(peer.desyncs, 0);
        }
    }
}

#[test]
fn the_status_of_the_inputs_misses_most_confirmed_frames() {
    let [_, peer] = play([1, 1], DETECTING, false);
    assert!(peer.let_out.len() >= FRAMES);
    assert!(peer.frames_with_confirmed_inputs < FRAMES / 10);
}

#[test]
fn peers_that_differ_are_caught_only_with_detection_on() {
    for (detection, is_caught) in [(DesyncDetection::Off, false), (DETECTING, true)] {
        let peers = play([1, 2], detection, false);
        assert_ne!(peers[0].game.bout, peers[1].game.bout);
        assert_eq!(peers.map(|peer| peer.desyncs > 0), [is_caught; 2]);
    }
}
