//! What a recording shows of the fight itself.

use decision_tree::record;

use super::{Bout, Fighter, Height, Input, REACH, STAGE, Stage, cpu::Sight};

/// The agents' names in a recording.
pub const SIDES: [&str; 2] = ["left", "right"];

/// Half the width of a fighter.
const GIRTH: i32 = 13;

/// Reports the bout as it truly is when the players choose their inputs.
pub(super) fn stage(bout: &Bout) {
    let [left, right] = &bout.fighters;
    record::value("gap", &left.gap(right));
    record::value("round", &bout.round);
    record::value("phase", &bout.phase);
    record::rectangle("floor", [-GIRTH, -4, STAGE + 2 * GIRTH, 4]);
}

/// Reports one side's fighter, and the input that it was given.
pub(super) fn fighter(bout: &Bout, side: usize, input: Input) {
    let fighter = &bout.fighters[side];
    record::input(written(input));
    record::value("action", &fighter.action);
    record::value("health", &fighter.health);
    draw(fighter, side);
}

/// Reports the opponent of `side` as its CPU sees it.
pub(super) fn late_view(foe: &Fighter, side: usize, delay: u8) {
    record::late(delay.into(), || draw(foe, 1 - side));
}

/// Reports what the conditions of the CPU's tree are about to go by.
pub(super) fn sight(sight: &Sight) {
    record::saw("gap", &sight.me.gap(&sight.foe));
    record::saw("foe", &sight.foe.action);
    record::saw("in reach", &sight.in_reach());
    record::saw("threatened", &sight.threatened());
    record::saw("foe open", &sight.foe_is_open());
    record::saw("suspects a trap", &sight.suspects_a_trap());
}

/// In numpad notation, with `C` to cut and `P` to parry.
fn written(input: Input) -> &'static str {
    match input {
        Input::Wait => "5",
        Input::Advance => "6",
        Input::Retreat => "4",
        Input::Cut(Height::High) => "5C",
        Input::Cut(Height::Low) => "2C",
        Input::Parry(Height::High) => "5P",
        Input::Parry(Height::Low) => "2P",
    }
}

fn draw(fighter: &Fighter, side: usize) {
    // `ahead` is measured from the fighter's middle, towards the opponent.
    let part = |name, ahead: i32, y, length, height| {
        let x = fighter.ground + ahead;
        let x = if side == 0 { x } else { STAGE - x - length };
        record::rectangle(name, [x, y, length, height]);
    };
    let body = if fighter.is_stunned() {
        "stunned"
    } else {
        "body"
    };
    part(body, -GIRTH, 0, 2 * GIRTH, 72);
    part(body, -8, 75, 16, 16);
    part("health", -25, 102, i32::from(fighter.health) / 2, 5);

    let y = match fighter.height {
        Height::High => 62,
        Height::Low => 20,
    };
    match fighter.stage() {
        Some(Stage::Startup) => part("wind-up", -GIRTH - 30, y, 30, 5),
        Some(Stage::Active) => part("blade", GIRTH, y, REACH - GIRTH, 5),
        Some(Stage::Recovery) => part("recovery", GIRTH, y, 36, 5),
        None if fighter.is_guarding() => part("parry", GIRTH + 4, y - 14, 5, 32),
        None => {}
    }
}
