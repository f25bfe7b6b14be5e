//! Writes the pages that the tests in `suites/` open into a directory.
//!
//! `cargo run --profile bench -p tests --example pages -- DIRECTORY [MINUTES]`

mod seeing;

use std::{env, error::Error, fs, path::PathBuf};

use decision_tree::{
    DecisionTreeBuilder, behavior, chance,
    record::{self, Recorder},
    tree,
};
use examples::duel::{FRAMES_PER_SECOND, Game, Input, Role};
use tests::recorded_peers::online;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args().skip(1);
    let directory = PathBuf::from(arguments.next().ok_or("name a directory for the pages")?);
    let minutes = arguments.next().map_or(Ok(10), |minutes| minutes.parse())?;

    let golden: Recorder = serde_json::from_str(include_str!("../golden/recording.json"))?;
    let [left, right] = online([1, 1]).map(|peer| peer.recorder);
    let [ours, theirs] = online([1, 2]).map(|peer| peer.recorder);
    let pages = [
        ("golden", golden.to_html()),
        ("empty", Recorder::new().to_html()),
        ("awkward", awkward()?.to_html_beside(&golden)),
        ("crowd", crowd()?.to_html()),
        ("busy", busy(0)?.to_html()),
        ("shifted", busy(0)?.to_html_beside(&busy(10)?)),
        ("apart", busy(0)?.to_html_beside(&busy(4_000_000_000)?)),
        ("silent", silent().to_html()),
        ("drift", drifting(80).to_html_beside(&drifting(30))),
        ("rerouted", rerouted().to_html()),
        ("late", seeing::late().to_html()),
        ("character", seeing::character()?.to_html()),
        ("fighter", seeing::fighter()?.to_html()),
        ("online", right.to_html()),
        ("peers", left.to_html_beside(&right)),
        ("desync", ours.to_html_beside(&theirs)),
        ("duel", matches(3000).to_html()),
        ("long", matches(minutes * 60 * FRAMES_PER_SECOND).to_html()),
    ];
    fs::create_dir_all(&directory)?;
    for (name, html) in pages {
        fs::write(directory.join(format!("{name}.html")), html)?;
    }
    Ok(())
}

/// Markup wherever a name or value can go, and numbers that cannot be drawn.
fn awkward() -> Result<Recorder, Box<dyn Error>> {
    const NAME: &str = "</script><!--<script><img src=x onerror=alert(1)>\"'\\ &amp; {data}\n剣";
    let tree = DecisionTreeBuilder::begin("__proto__", |_: &()| chance([1], [(NAME, 1)]))
        .add_leaf(NAME, |_| ())
        .build()?;
    let mut recorder = Recorder::new();
    recorder.frame(100, || {
        record::agent(NAME, || {
            record::value(NAME, &format_args!("{NAME}"));
            record::value("constructor", &format_args!("toString"));
            record::rectangle(NAME, [0, 0, -5, 5]);
            record::rectangle("lost", [f32::NAN, 0.0, f32::INFINITY, 1.0]);
            tree.run(&mut ());
        });
    });
    recorder.frame(u32::MAX, || ());
    Ok(recorder)
}

/// Many agents, and a tree too large to show whole.
fn crowd() -> Result<Recorder, Box<dyn Error>> {
    let root = DecisionTreeBuilder::begin("Pick", |n: &u32| format!("Move {n}"));
    let tree = (0..5000)
        .fold(root, |tree, n| tree.add_leaf(format!("Move {n}"), |_| ()))
        .build()?;
    let mut recorder = Recorder::new();
    for frame in 0..10 {
        let act = |agent: u32| {
            record::agent(&format!("npc {agent}"), || {
                tree.run(&mut (agent * 10 + frame))
            })
        };
        recorder.frame(frame, || (0..500).for_each(act));
    }
    Ok(recorder)
}

behavior!(
    fn patrol(_: &()) -> Yields<u32> {
        loop {
            race!(march(99), march(5)).map_yield(|(n, _)| n).await;
        }
    }

    fn march(_: &(), steps: u32) -> Yields<u32> {
        for step in 0..steps {
            yield step;
        }
    }
);

/// Two trees asked on every frame, no tick on two frames in ten, and a shot that flies far away.
fn busy(first: u32) -> Result<Recorder, Box<dyn Error>> {
    let tree = |root, period: u32| {
        DecisionTreeBuilder::begin(root, move |n: &u32| {
            ["In/out", "Stay"][(n / period % 2) as usize]
        })
        .add_leaf("In/out", |_| ())
        .add_leaf("Stay", |_| ())
        .build()
    };
    let trees = [tree("Stance", 30)?, tree("Mood", 20)?];
    let (mut cpu, mut recorder) = (patrol(), Recorder::new());
    for mut frame in 0..100 {
        recorder.frame(first + frame, || {
            record::rectangle("floor", [0, 0, 400, 0]);
            record::rectangle("shot", [frame * 100, 40, 10, 10]);
            record::value("speed", &(f64::from(frame) / 7.0));
            record::value("round", &1);
            trees.iter().for_each(|tree| tree.run(&mut frame));
            if frame % 10 < 8 {
                cpu.tick(&());
            }
        });
    }
    Ok(recorder)
}

fn silent() -> Recorder {
    let mut recorder = Recorder::new();
    (0..50).for_each(|frame| recorder.frame(frame, || ()));
    recorder
}

/// A dozen values that agree, and then `health`, which is `late_health` from frame 50.
fn drifting(late_health: u32) -> Recorder {
    let mut recorder = Recorder::new();
    for frame in 0..100 {
        recorder.frame(frame, || {
            record::agent("cpu", || {
                (0..12).for_each(|n| record::value(&format!("gauge {n}"), &(frame * n)))
            });
            record::value("health", &if frame < 50 { 100 } else { late_health });
        });
    }
    recorder
}

/// A rollback after which a leaf of the same name is reached by another branch.
fn rerouted() -> Recorder {
    let tree = tree! { <bool, ()>
        node("Range", |&is_near| if is_near { "Near" } else { "Far" }) {
            node("Near", |_| "Jab") { leaf("Jab", |_| ()) },
            node("Far", |_| "Jab") { leaf("Jab", |_| ()) },
        }
    };
    let mut recorder = Recorder::new();
    for mut is_near in [true, false] {
        recorder.frame(0, || record::agent("cpu", || tree.run(&mut is_near)));
    }
    recorder
}

/// One match between two CPUs after another.
fn matches(frames: u32) -> Recorder {
    let roles = [Role::HARD, Role::NORMAL];
    let (mut game, mut recorder) = (Game::new(roles, 0), Recorder::with_window(frames));
    for frame in 0..frames {
        if game.bout.is_over() {
            game = Game::new(roles, game.seed + 1);
        }
        recorder.frame(frame, || game.advance([Input::Wait; 2]));
    }
    recorder
}
