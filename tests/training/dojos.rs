//! How a dojo plays one match.

use std::sync::Mutex;

use decision_tree::{
    State,
    file::{TreeFile, Vocabulary},
    spar::{Dojo, Game, Sparring},
};

use crate::scripted::{EVEN, dojo, hands, player};

#[test]
fn the_seed_picks_the_sides_and_the_lead_is_the_first_characters() {
    let (rock, paper) = (
        player("first = [{ do = 'A' }]"),
        player("first = [{ do = 'B' }]"),
    );
    let sparring = Sparring::new(2_000, 1);
    let fair = dojo(1, hands);
    assert_eq!(
        sparring
            .series(|seed| fair.play(&paper, &rock, seed))
            .rate(),
        1.0
    );

    // Side 0 always wins; and then, the side that the game's own roll favours.
    for rule in [|_, _| 1, |number, _| if number < 500 { 1 } else { -1 }] {
        let dojo = dojo(1, rule);
        let rate = sparring.series(|seed| dojo.play(&rock, &rock, seed)).rate();
        assert!((rate - 0.5).abs() < 0.04, "{rate}");
    }
}

#[test]
fn the_two_playheads_roll_independently() {
    let (dojo, any) = (dojo(1, hands), player(EVEN));
    let tally = Sparring::new(3_000, 1).series(|seed| dojo.play(&any, &any, seed));
    assert!(tally.drawn().abs_diff(1_000) < 100, "{tally:?}");
}

/// Its sight borrows, and it notes what it is given.
struct Logged<'a> {
    inputs: &'a Mutex<Vec<[i64; 2]>>,
    tens: [i64; 2],
    frame: i64,
}

struct Borrowed {
    _unsized: [()],
}

impl State for Borrowed {
    type View<'a> = (&'a i64, &'a i64);
}

impl Game for Logged<'_> {
    type Sight = Borrowed;
    type Input = i64;

    fn sight(&self, side: usize) -> (&i64, &i64) {
        (&self.tens[side], &self.frame)
    }

    fn advance(&mut self, inputs: [i64; 2]) {
        self.inputs.lock().unwrap().push(inputs);
        self.frame += 1;
    }

    fn lead(&self) -> i32 {
        0
    }

    fn is_over(&self) -> bool {
        self.frame == 4
    }

    fn is_frozen(&self, side: usize) -> bool {
        self.tens[side] == 10 && matches!(self.frame, 0 | 2)
    }
}

#[test]
fn each_side_has_its_own_knobs_and_a_frozen_one_repeats_its_input() {
    let words = Vocabulary::<Borrowed, i64>::new()
        .action("Up", |(tens, frame)| **tens + **frame)
        .action("Down", |(tens, frame)| -**tens - **frame);
    let [first, second] = [1, 2].map(|who| {
        let text = format!("root = 'M'\nknobs = {{ who = {who}, tens = 'who * 10' }}\nmoves.M = [{{ do = 'Up' }}, {{ do = 'Down' }}]");
        let file: TreeFile = text.parse().unwrap();
        file.character(&words, &file.knobs()).unwrap()
    });
    let inputs = Mutex::new(Vec::new());
    let dojo = Dojo::new(|_, knobs| Logged {
        inputs: &inputs,
        tens: knobs.map(|knobs| knobs["tens"]),
        frame: 0,
    });
    let mut sides = [false; 2];
    for seed in 0..8 {
        dojo.play(&first, &second, seed);
        let inputs = std::mem::take(&mut *inputs.lock().unwrap());
        let side = usize::from(inputs[0][0] == 20);
        sides[side] = true;
        let by_character =
            Vec::from_iter(inputs.iter().map(|inputs| [inputs[side], inputs[1 - side]]));
        assert_eq!(by_character, [[0, 20], [11, -21], [11, 22], [-13, -23]]);
    }
    assert_eq!(sides, [true; 2]);
}
