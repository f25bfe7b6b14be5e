//! A loaded tree in a recording.

use decision_tree::record::{self, Recorder};
use tests::snapshot;

use crate::fixtures::{Sight, TACTICS, sights, words};

#[test]
fn a_recording_shows_the_rows_the_key_and_the_if_that_held() {
    let tree = words().load(TACTICS).unwrap();
    let mut recorder = Recorder::new();
    for (frame, mut sight) in (0..).zip(sights()) {
        let plain = tree.run(&mut sight);
        assert_eq!(recorder.frame(frame, || tree.run(&mut sight)), plain);
    }

    let mut sight = Sight {
        seed: 7,
        attack: 2,
        threatened: true,
        ..Sight::default()
    };
    recorder.frame(300, || record::agent("left", || tree.run(&mut sight)));
    snapshot!("file_why", recorder.why("left", 300).to_string());
}
