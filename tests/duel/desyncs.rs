//! Which of ggrs's settings catch a planted desync, as `rollback.md` lists them.

use decision_tree::record::{self, Recorder};
use ggrs::{
    Config, DesyncDetection, GgrsEvent, GgrsRequest, P2PSession, PredictRepeatLast, SessionBuilder,
};

const PLANTED_ON: u32 = 99;
const LATENCIES: [u32; 5] = [1, 2, 3, 4, 5];

#[derive(Clone, Default)]
struct Game {
    frame: u32,
    score: u32,
}

impl Config for Game {
    type Input = u32;
    type InputPredictor = PredictRepeatLast;
    type State = Self;
    type Address = usize;
}

#[derive(Default)]
struct Peer {
    game: Game,
    recorder: Recorder,
    /// The first frame that ggrs complained of.
    reported: Option<i32>,
}

impl Peer {
    fn tick(&mut self, player: usize, session: &mut P2PSession<Game>) {
        let game = &mut self.game;
        let input = game.frame / [7, 11][player];
        session.add_local_input(player, input).unwrap();
        for request in session.advance_frame().unwrap() {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(game.clone()), Some(game.score.into()));
                }
                GgrsRequest::LoadGameState { cell, .. } => *game = cell.load().unwrap(),
                GgrsRequest::AdvanceFrame { inputs } => self.recorder.frame(game.frame, || {
                    let slip = u32::from(player == 1 && game.frame == PLANTED_ON);
                    game.score += inputs[0].0 + inputs[1].0 + slip;
                    game.frame += 1;
                    record::value("score", &game.score);
                }),
            }
        }
        for event in session.events() {
            if let GgrsEvent::DesyncDetected { frame, .. } = event {
                self.reported.get_or_insert(frame);
            }
        }
    }
}

type Settings = fn(SessionBuilder<Game>) -> SessionBuilder<Game>;

/// Ten seconds of play, in which the peers part for good on the recorder's frame `PLANTED_ON`.
fn play(latency: u32, interval: u32, settings: Settings) -> [Peer; 2] {
    let (clock, mut sessions) = tests::network::connect(latency, || {
        settings(SessionBuilder::new().with_desync_detection_mode(DesyncDetection::On { interval }))
    });
    let mut peers = [Peer::default(), Peer::default()];
    while peers[0].game.frame < 600 {
        clock.tick();
        for player in 0..2 {
            peers[player].tick(player, &mut sessions[player]);
        }
    }
    let difference = peers[0].recorder.first_difference(&peers[1].recorder);
    assert_eq!(difference.map(|it| it.frame()), Some(PLANTED_ON));
    peers
}

fn reports(interval: u32, settings: Settings) -> [Option<i32>; 5] {
    LATENCIES.map(|latency| play(latency, interval, settings)[0].reported)
}

#[test]
fn with_every_frame_saved_the_next_check_reports_it() {
    assert_eq!(reports(1, |it| it), [Some(100); 5]);
    assert_eq!(reports(60, |it| it), [Some(120); 5]);
    let window_of_one: Settings = |it| it.with_max_prediction_window(1);
    assert_eq!(reports(60, window_of_one), [Some(120); 5]);
}

#[test]
fn sparse_saving_can_miss_it() {
    let reports = reports(60, |it| it.with_sparse_saving_mode(true));
    assert!(reports.contains(&None), "{reports:?}");
}

#[test]
fn lockstep_never_reports_it() {
    assert_eq!(reports(1, |it| it.with_max_prediction_window(0)), [None; 5]);
}
