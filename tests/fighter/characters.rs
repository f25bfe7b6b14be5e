//! The shipped files load and play.

use decision_tree::spar::Game;
use examples::fighter::{Action, Attack, Roster, Round, Who, choices, load};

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

#[test]
fn a_low_kick_that_is_pressed_in_blockstun_is_still_confirmed() {
    let careful = load(Roster::default().variant(Who::Ember, "by-hand")).unwrap();
    let (mut confirmed, mut dropped) = (0, 0);
    for seed in 0..40 {
        let mut states: Vec<_> = (Round::play([&careful; 2], seed).iter())
            .map(|fight| fight.fighters[0])
            .map(|me| (me.action, me.contact.is_some_and(|contact| contact.is_hit)))
            .collect();
        states.dedup();
        for run in states.windows(4) {
            let low = Action::Attack(Attack::Low);
            if run[..3] == [(Action::Block, false), (low, false), (low, true)] {
                confirmed += u32::from(run[3].0 == Action::Attack(Attack::Kick));
                dropped += u32::from(run[3].0 == Action::Free);
            }
        }
    }
    assert!(confirmed > 0 && dropped == 0, "{confirmed} {dropped}");
}

#[test]
fn a_tech_on_getting_up_is_read_as_one() {
    let roster = Roster::default();
    let [careful, plain] = [
        roster.variant(Who::Ember, "by-hand"),
        roster.untrained(Who::Ember),
    ]
    .map(|path| load(path).unwrap());
    let rounds = (0..100).map(|seed| Round::play([&careful; 2], seed));
    let mut close = Vec::from_iter(rounds.flat_map(|round| choices(&plain, &round, 0)));
    close.retain(|choice| choice.node == "Getting up" && choice.sight.gap() < 66);
    let techs = close.iter().filter(|choice| choice.row == "Tech").count();
    // Its weight is 10 of 100, and a strike cuts most of those short.
    assert!(
        (2..=10).contains(&(100 * techs / close.len())),
        "{techs} of {}",
        close.len()
    );
}
