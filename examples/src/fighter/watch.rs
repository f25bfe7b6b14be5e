//! Reads a player's round as the rows of `common.toml` that they played, for a ghost.

use decision_tree::{Controls, file::Ghost, spar::Game};

use super::{Action, Attack, Fight, Fighter, Pose, Sight, Trick, Who};

/// These mirror the file: its knob `early`, the length of a walk or a block, and the limits
/// for a mix-up, for meeting a fireball and for a punish.
const EARLY: i32 = 3;
const STEP_FRAMES: usize = 12;
const MIX_UP: i32 = 14;
const FIREBALL_NEAR: i32 = 40;
const PUNISH: i32 = 4;
/// The directions of a motion come this many frames before its button.
const MOTION_FRAMES: usize = 2;

/// One thing that a player chose to do.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    /// The `learn` node that a CPU would have asked.
    pub node: &'static str,
    /// The move, which that node may not offer.
    pub row: &'static str,
    /// What the player could see.
    pub sight: Sight,
}

/// Shows a ghost from [`Roster::new_ghost`](super::Roster::new_ghost) what `side` chose.
pub fn haunt(ghost: &mut Ghost<Sight, Controls>, round: &[Fight], side: usize) {
    for Choice { node, row, sight } in choices(round, side) {
        let is_read = !["Anti-overhead", "Getting up", "Mix-up", "Confirm"].contains(&node);
        let picks: &[_] = match row {
            "Wait" if is_read => &[("Keep up", "Wait")],
            _ if is_read => &[("Keep up", "Read"), (node, row)],
            _ => &[(node, row)],
        };
        for (node, row) in picks {
            // A player may do what the file has no row for, and the ghost cannot copy that.
            _ = ghost.observe(node, &sight, row);
        }
    }
}

/// What `side` chose, given the fight before each frame and after the last.
pub fn choices(round: &[Fight], side: usize) -> Vec<Choice> {
    let mut choices: Vec<_> = (round.windows(2))
        .filter_map(|pair| confirm(&pair[0], &pair[1], side))
        .collect();
    let mut rest = round;
    while let [now, later @ ..] = rest
        && !later.is_empty()
    {
        let sight = now.sight(side);
        if sight.busy > EARLY {
            rest = later;
            continue;
        }
        let node = match (sight.pose, sight.foe.pose) {
            _ if sight.overhead_coming() => "Anti-overhead",
            (Pose::Down, _) => "Getting up",
            (_, Pose::Down) if sight.advantage() > MIX_UP => "Mix-up",
            (pose, Pose::Jumping) if pose < Pose::Blocking => "Anti-air",
            _ if sight.fireball_in() < FIREBALL_NEAR => "Anti-fireball",
            (_, Pose::Attacking | Pose::Shooting | Pose::Hit) if sight.advantage() >= PUNISH => {
                "Punish"
            }
            _ if sight.busy > 0 => "Scramble",
            _ => "Neutral",
        };
        let (row, frames) = match node {
            "Mix-up" => mix_up(later, side, sight.advantage()),
            _ => next_move(later, side),
        };
        // Getting up, a throw is there to meet a throw.
        let row = row.map(|row| match (node, row) {
            ("Getting up", "Throw") => "Tech",
            _ => row,
        });
        choices.extend(row.map(|row| Choice { node, row, sight }));
        rest = &rest[frames.min(later.len())..];
    }
    choices
}

/// How a touch that could be cancelled was followed, if it ends between these frames.
fn confirm(before: &Fight, after: &Fight, side: usize) -> Option<Choice> {
    let was = &before.fighters[side];
    let (Action::Attack(attack), Some(contact)) = (was.action, was.contact) else {
        return None;
    };
    let row = match after.fighters[side].action {
        Action::Attack(next) if next.is_special() && attack.cancels_into(next) => row_of(next),
        Action::Free if attack == Attack::Low => "Let it go",
        _ => return None,
    };
    let mut sight = before.sight(side);
    sight.is_hit = Some(contact.is_hit);
    Some(Choice {
        node: "Confirm",
        row,
        sight,
    })
}

/// The move that begins with the first of these frames, and the frames to pass over.
fn next_move(frames: &[Fight], side: usize) -> (Option<&'static str>, usize) {
    let stick = |fight: &Fight| fight.fighters[side].stick;
    let soon = frames.iter().take(MOTION_FRAMES + 1).zip(1..);
    let mut asked = soon.filter_map(|(fight, after)| Some((stick(fight).asked?, after)));
    // Only a motion begins before its button. Any other attack is a later choice.
    let is_motion = |attack| Who::Ember.specials().contains(&attack);
    if let Some((attack, after)) = asked
        .next()
        .filter(|&(attack, after)| after == 1 || is_motion(attack))
    {
        return (Some(row_of(attack)), after);
    }
    let row_at = |fight: &Fight| match stick(fight).now.stick() {
        1..=3 => "Block low",
        4 => "Block high",
        5 => "Wait",
        6 => "Walk in",
        9 => "Jump in",
        _ => "Jump up",
    };
    let row = row_at(&frames[0]);
    let goes_on = |pair: &&[Fight]| {
        let sight = pair[0].sight(side);
        sight.busy <= EARLY
            && !sight.foe_changed
            && row_at(&pair[1]) == row
            && stick(&pair[1]).asked.is_none()
    };
    let more = frames.windows(2).take(STEP_FRAMES - 1).take_while(goes_on);
    (Some(row), 1 + more.count())
}

/// The first attack or jump before the foe is well up, or else a bait.
fn mix_up(frames: &[Fight], side: usize, advantage: i32) -> (Option<&'static str>, usize) {
    let window = advantage as usize + STEP_FRAMES;
    for (fight, after) in frames.iter().take(window).zip(1..) {
        let Fighter {
            stick, action, age, ..
        } = fight.fighters[side];
        let row = match stick.asked.map(row_of) {
            Some("Throw") => Some("Meaty throw"),
            Some("Overhead") => Some("Meaty overhead"),
            Some("Fireball") => Some("Fireball"),
            Some(_) => Some("Meaty low"),
            // Not by the stick, which is up for some frames before a jump can begin.
            None if (action, age) == (Action::Jump(None), 0) => {
                (stick.now.x() > 0).then_some("Jump in")
            }
            None => continue,
        };
        return (row, after);
    }
    (Some("Bait"), window)
}

fn row_of(attack: Attack) -> &'static str {
    match (attack, attack.data().trick) {
        (_, Trick::Shoots(_)) => "Fireball",
        (_, Trick::Invincible(_)) => "Reversal",
        (_, Trick::Rushes(_)) => "Rush",
        (Attack::Jab, _) => "Jab",
        (Attack::Low, _) => "Low kick",
        (Attack::Upper, _) => "Upper",
        (Attack::Sweep, _) => "Sweep",
        (Attack::Overhead, _) => "Overhead",
        (Attack::Throw, _) => "Throw",
        _ => "Kick",
    }
}
