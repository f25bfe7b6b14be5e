//! A saved match goes on exactly as the original does.

use examples::duel::{Action, Game, Input, Player, Role};

#[test]
fn a_match_saved_mid_combo_ends_as_the_original_does() {
    let mut game = Game::new([Role::HARD, Role::NORMAL], 7);
    while game.bout.fighters.map(|fighter| fighter.action) != [Action::Cut, Action::Hit] {
        assert!(!game.bout.is_over(), "the left fighter never hit");
        game.advance([Input::Wait; 2]);
    }
    let Player::Cpu(cpu) = &game.players[0] else {
        panic!("hard is a CPU")
    };
    assert!(
        cpu.backtrace()
            .frames()
            .iter()
            .any(|frame| frame.name() == "combo")
    );

    let mut loaded: [Game; 2] = [
        serde_json::from_str(&serde_json::to_string(&game).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(&game).unwrap()).unwrap(),
    ];
    let lunge_due = game.bout.frame + 5;
    while !game.bout.is_over() {
        game.advance([Input::Wait; 2]);
        for copy in &mut loaded {
            copy.advance([Input::Wait; 2]);
            assert_eq!(*copy, game);
        }
        if game.bout.frame == lunge_due {
            assert_eq!(game.bout.fighters[0].action, Action::Lunge);
        }
    }
}
