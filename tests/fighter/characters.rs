//! The shipped files load and play.

use decision_tree::spar::Game;
use examples::fighter::{Roster, Round, Who, load};

#[test]
fn a_careful_guess_beats_even_odds() {
    let roster = Roster::default();
    for who in Who::ALL {
        let [careful, even] =
            [roster.variant(who, "by-hand"), roster.untrained(who)].map(|path| load(path).unwrap());
        let wins =
            (0..20).filter(|&seed| Round::play([&careful, &even], seed).pop().unwrap().lead() > 0);
        assert!(wins.count() >= 14, "{who:?}");
    }
}
