//! Reads a player's round as the rows of `common.toml` that they played, for a ghost.

use decision_tree::{Controls, file::Ghost, spar::Game};

use super::{Action, Attack, Cpu, Fight, Fighter, Pose, Sight, Trick};

/// How late after the foe is up an attack still counts as a meaty one.
const LATE_FRAMES: usize = 10;
/// The directions of a motion come this many frames before its button.
const MOTION_FRAMES: usize = 2;
/// A throw that is pressed this soon on getting up is there to meet a throw.
const TECH_FRAMES: usize = 8;

/// One thing that a player chose to do.
#[derive(Clone, Copy, Debug)]
pub struct Choice<'a> {
    /// The `learn` node that a CPU would have asked.
    pub node: &'a str,
    /// The move, which that node may not offer.
    pub row: &'static str,
    /// What the player could see.
    pub sight: Sight,
}

/// Shows a ghost from [`Roster::new_ghost`](super::Roster::new_ghost) what `side` chose.
pub fn haunt(ghost: &mut Ghost<Sight, Controls>, round: &[Fight], side: usize) {
    for Choice { node, row, sight } in choices(&ghost.character(), round, side) {
        // A player may do what the file has no row for, and the ghost cannot copy that.
        _ = ghost.observe(node, &sight, row);
    }
}

/// What `side` chose, in the nodes of `cpu`, given the fight before each frame and after the last.
pub fn choices<'a>(cpu: &'a Cpu, round: &[Fight], side: usize) -> Vec<Choice<'a>> {
    let mut choices: Vec<_> = (round.windows(2))
        .filter_map(|pair| follow_up(&pair[0], &pair[1], side))
        .collect();
    let mut rest = round;
    while let [now, later @ ..] = rest
        && !later.is_empty()
    {
        let sight = now.sight(side);
        let mut choose = |node, row| choices.push(Choice { node, row, sight });
        let Some(node) = asked(cpu, "Turn", &sight) else {
            rest = later;
            continue;
        };
        let (row, frames) = match node {
            "Mix-up" => mix_up(later, side, sight.advantage()),
            "Getting up" => tech(later, side).unwrap_or_else(|| next_move(cpu, later, side)),
            _ => next_move(cpu, later, side),
        };
        match (node, row) {
            (_, None) => {}
            ("Keep up", Some(row)) if row != "Wait" => {
                choose(node, "Read");
                if let Some(node) = asked(cpu, "Read", &sight) {
                    choose(node, row);
                }
            }
            (_, Some(row)) => choose(node, row),
        }
        rest = &rest[frames.min(later.len())..];
    }
    choices
}

/// The `learn` node that `node` most likely leads to, if it does not lead to a move first.
fn asked<'a>(cpu: &'a Cpu, mut node: &'a str, sight: &Sight) -> Option<&'a str> {
    while cpu.situation(node, sight).is_none() {
        let rows = cpu.odds(node, sight)?.into_iter();
        node = rows.max_by(|a, b| a.1.total_cmp(&b.1))?.0;
    }
    Some(node)
}

/// How a touch that could be cancelled was followed, if it ends between these frames.
fn follow_up(before: &Fight, after: &Fight, side: usize) -> Option<Choice<'static>> {
    let was = &before.fighters[side];
    let contact = was.touched_at.and(was.contact);
    let (Action::Attack(attack), Some(contact)) = (was.action, contact) else {
        return None;
    };
    let node = match attack {
        Attack::Low | Attack::Overhead => "Confirm",
        Attack::Kick => "Ender",
        _ => return None,
    };
    let row = match after.fighters[side].action {
        _ if was.left == 1 && after.clock > before.clock => "Let it go",
        Action::Attack(next) if attack.cancels_into(next) => row_of(next),
        _ => return None,
    };
    let mut sight = before.sight(side);
    sight.is_hit = Some(contact.is_hit);
    Some(Choice { node, row, sight })
}

/// The move that begins with the first of these frames, and the frames to pass over.
fn next_move(cpu: &Cpu, frames: &[Fight], side: usize) -> (Option<&'static str>, usize) {
    let stick = |fight: &Fight| fight.fighters[side].stick;
    // Only a motion begins before its button. Any other attack is a later choice.
    let is_motion = |attack: Attack| attack.is_special() && !attack.data().input.starts_with('[');
    if let Some((attack, after)) = first_press(frames, side, MOTION_FRAMES + 1)
        && (after == 1 || is_motion(attack))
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
    let [early, brief, long, stride] = ["early", "brief", "long", "stride"]
        .map(|knob| cpu.knobs().try_get(knob).unwrap_or(0).max(0));
    let goes_on = |pair: &&[Fight]| {
        let sight = pair[0].sight(side);
        let jump_lands = sight.foe.pose == Pose::Jumping && sight.advantage() <= 1;
        i64::from(sight.busy) <= early
            && !(sight.foe_begins || jump_lands && row == "Block high")
            && row_at(&pair[1]) == row
            && stick(&pair[1]).asked.is_none()
    };
    // What is too long for one walk or block counts as several of the usual length.
    let more = frames.windows(2).take_while(goes_on);
    let length = 1 + match more.take(long as usize + 1).count() {
        more if more <= long as usize => more,
        _ => brief.min(long).midpoint(long) as usize,
    };
    match frames.get(length).and_then(|fight| stick(fight).asked) {
        // These moves step into reach by themselves.
        Some(attack @ (Attack::Low | Attack::Overhead | Attack::Throw))
            if row == "Walk in" && length < stride as usize =>
        {
            (Some(row_of(attack)), length + 1)
        }
        _ => (Some(row), length),
    }
}

fn tech(frames: &[Fight], side: usize) -> Option<(Option<&'static str>, usize)> {
    let (attack, after) = first_press(frames, side, TECH_FRAMES)?;
    (attack == Attack::Throw).then_some((Some("Tech"), after))
}

/// The first attack that is asked for `within` so many frames, and the frames up to it.
fn first_press(frames: &[Fight], side: usize, within: usize) -> Option<(Attack, usize)> {
    let mut soon = frames.iter().zip(1..=within);
    soon.find_map(|(fight, after)| Some((fight.fighters[side].stick.asked?, after)))
}

/// The first attack or jump before the foe is well up, or else a bait.
fn mix_up(frames: &[Fight], side: usize, advantage: i32) -> (Option<&'static str>, usize) {
    let window = advantage as usize + LATE_FRAMES;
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
                (stick.now.x() > 0).then_some("Cross-up")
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
