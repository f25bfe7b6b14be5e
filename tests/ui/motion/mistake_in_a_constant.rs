use decision_tree::{Motion, Notation};

const GAME: Notation = Notation::new(&[("LP", 1), ("HP", 2)]);
const FIREBALL: Motion = GAME.motion("236HX");
const BOOM: Motion = GAME.motion("[4]6LP+");

fn main() {
    let _ = (FIREBALL, BOOM);
}
