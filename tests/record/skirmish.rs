//! A short fight with one of everything that a recording holds. The golden recording is of it.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::LazyLock,
};

use decision_tree::{
    DecisionTree, behavior, best, chance,
    record::{self, Recorder},
    tree,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pad {
    Wait,
    Forward,
    Jab,
}

#[derive(Clone)]
pub struct Bout {
    frame: u32,
    gap: i32,
    stunned: bool,
}

enum Plan {
    Approach,
    Combo,
}

#[rustfmt::skip]
static TACTICS: LazyLock<DecisionTree<Bout, Plan>> = LazyLock::new(|| tree! { <Bout, Plan>
    node("Range", |s| best([("Approach", s.gap - 40), ("Attack", 5)])) {
        leaf("Approach", |_| Plan::Approach),
        node("Attack", |s| chance([7, s.frame.into()], [("Combo", 3), ("Feint", 1), ("Taunt", 0)])) {
            leaf("Combo", |_| Plan::Combo),
            leaf("Feint", |_| Plan::Combo),
            leaf("Taunt", |_| Plan::Combo),
        },
    }
});

behavior!(
    fn fight(cx: &mut Bout) -> Yields<Pad> {
        loop {
            while cx.stunned {
                yield Pad::Wait;
            }
            play().until(|| cx.stunned).await;
        }
    }

    fn play(cx: &mut Bout) -> Yields<Pad> {
        match TACTICS.run(cx) {
            Plan::Approach => {
                race!(walk_in(), hold(Pad::Wait))
                    .map_yield(|(pad, _)| pad)
                    .await;
            }
            Plan::Combo => {
                if in_reach().await {
                    combo(2).await;
                }
            }
        }
    }

    fn walk_in(cx: &Bout) -> Yields<Pad> {
        while cx.gap > 40 {
            yield Pad::Forward;
        }
    }

    fn in_reach(cx: &Bout) -> Yields<Pad, bool> {
        cx.gap <= 45
    }

    fn combo(_: &Bout, hits: u8) -> Yields<Pad> {
        let mut landed: u8 = 0;
        while landed < hits {
            yield Pad::Jab;
            landed += 1;
            hold(Pad::Wait).limit(3).await;
        }
    }

    fn hold(_: &Bout, pad: Pad) -> Yields<Pad> {
        loop {
            yield pad;
        }
    }
);

#[derive(Clone)]
pub struct Game {
    bout: Bout,
    cpu: Fight,
}

impl Game {
    pub fn new() -> Self {
        let bout = Bout {
            frame: 100,
            gap: 60,
            stunned: false,
        };
        Self { bout, cpu: fight() }
    }

    /// The CPU is stunned on the two frames from `hit`.
    pub fn advance(&mut self, hit: u32) -> Option<Pad> {
        let bout = &mut self.bout;
        bout.stunned = (hit..hit + 2).contains(&bout.frame);
        record::value("gap", &bout.gap);
        record::agent("foe", || {
            record::rectangle("hurtbox", [100.0, 0.0, 20.5, 60.0])
        });
        let pad = record::agent("cpu", || {
            record::value("stunned", &bout.stunned);
            record::rectangle("hurtbox", [80 - bout.gap, 0, 20, 60]);
            self.cpu.tick(bout)
        });
        bout.gap -= if pad == Some(Pad::Forward) { 5 } else { 0 };
        bout.frame += 1;
        pad
    }

    pub fn play_until(&mut self, end: u32, hit: u32, recorder: &mut Recorder) {
        while self.bout.frame < end {
            recorder.frame(self.bout.frame, || self.advance(hit));
        }
    }
}

/// Frames 100 to 116. The hit on frame 110 is learnt of three frames late, and the last frame panics.
pub fn recorded() -> Recorder {
    let (mut game, mut recorder) = (Game::new(), Recorder::with_window(600));
    game.play_until(110, 110, &mut recorder);
    game.clone().play_until(113, 999, &mut recorder);
    game.play_until(116, 110, &mut recorder);
    let crash = || record::agent("cpu", || panic!("crash"));
    catch_unwind(AssertUnwindSafe(|| recorder.frame(116, crash))).unwrap_err();
    recorder
}
