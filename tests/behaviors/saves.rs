//! Saving and loading. The files in `tests/golden` are released saves: never change them.

use std::fmt::Debug;

use decision_tree::{Behavior, behavior};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use crate::fixtures::{Count, World, actions, count, noisy, play};

const COMBO: &[u32] = &[20, 21];

behavior!(
    /// Holds every kind of saved local, in every kind of control flow. Its shape is frozen.
    #[derive(PartialEq, Serialize, Deserialize)]
    pub fn everything(cx: &mut World, word: String, start: i8) -> Yields<u32, Option<usize>> {
        defer! { cx.note(&word); }
        for step in (start..0).rev() {
            yield 0;
            yield step.unsigned_abs().into();
        }
        for pad in COMBO {
            yield 0;
            yield *pad;
        }
        let list: Vec<(u32, bool)> = vec![(30, true), (31, false)];
        for (pad, _) in &list {
            yield 0;
            yield *pad;
        }
        'list: for (pad, go_on) in list {
            yield 0;
            match go_on {
                true => yield pad,
                false => break 'list,
            }
        }
        let mut lane: Count = count(40, 3);
        while let Some(_) = (&mut lane).limit(2).await.xor(Some(0)) {
            let word: u32 = 50;
            let Some(_) = noisy(60, 2).until(|| cx.alarm).await else {
                continue;
            };
            if word == 0 || count(word, 1).await == 1 && !cx.alarm {
                break;
            }
        }
        loop {
            for pad in noisy(70, 2) {
                yield pad;
            }
            if cx.frame > 0 {
                return word.len().checked_sub(1)?.into();
            }
        }
    }
);

/// The agent and its world before each frame, and at the end.
fn every_frame() -> Vec<(Everything, World)> {
    let (mut agent, mut world) = (everything("héllo".to_owned(), -2), World::default());
    let mut frames = vec![(agent.clone(), world.clone())];
    while !agent.is_done() {
        agent.tick(&mut world);
        world.frame += 1;
        frames.push((agent.clone(), world.clone()));
    }
    frames
}

pub fn assert_goes_on_alike(loaded: Vec<Everything>) {
    let frames = every_frame();
    assert_eq!(loaded.len(), frames.len());
    for (loaded, (original, mut world)) in loaded.into_iter().zip(frames) {
        assert_eq!(loaded, original);
        if !original.is_done() {
            let mut other_world = world.clone();
            assert_eq!(
                (play(loaded, &mut world), world),
                (play(original, &mut other_world), other_world)
            );
        }
    }
}

pub fn agents() -> Vec<Everything> {
    every_frame().into_iter().map(|(agent, _)| agent).collect()
}

#[test]
fn the_golden_json_saves_load_and_are_what_is_written() {
    let golden = include_str!("../golden/behavior.jsonl");
    assert_goes_on_alike(
        golden
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect(),
    );
    let written: Vec<_> = agents()
        .iter()
        .map(|agent| serde_json::to_string(agent).unwrap())
        .collect();
    assert_eq!(written, golden.lines().collect::<Vec<_>>());
}

#[test]
fn the_golden_postcard_saves_load_and_are_what_is_written() {
    let golden = include_bytes!("../golden/behavior.postcard");
    assert_goes_on_alike(postcard::from_bytes(golden).unwrap());
    assert_eq!(postcard::to_allocvec(&agents()).unwrap(), golden);
}

#[test]
fn saves_survive_a_tagged_enum_sorted_keys_and_javascript_numbers() {
    #[derive(Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Entity {
        Cpu(Everything),
    }
    fn through_doubles(value: &mut Value) {
        match value {
            Value::Number(number) => {
                *value = serde_json::from_str(&number.as_f64().unwrap().to_string()).unwrap()
            }
            Value::Array(items) => items.iter_mut().for_each(through_doubles),
            Value::Object(fields) => fields.values_mut().for_each(through_doubles),
            _ => {}
        }
    }
    let reload = |agent| {
        let mut value = serde_json::to_value(Entity::Cpu(agent)).unwrap();
        through_doubles(&mut value);
        let Entity::Cpu(loaded) = serde_json::from_value(value).unwrap();
        loaded
    };
    assert_goes_on_alike(agents().into_iter().map(reload).collect());
}

/// Whether it loaded; if so, it must work.
fn exercise<E>(loaded: Result<Everything, E>) -> bool {
    let Ok(mut agent) = loaded else { return false };
    let mut world = World {
        frame: 1,
        ..World::default()
    };
    assert!(format!("{agent:?}").starts_with("Everything ("));
    let outermost = agent.backtrace().frames().first().map(|frame| frame.name());
    assert_eq!(outermost, (!agent.is_done()).then_some("everything"));
    assert_eq!(
        postcard::from_bytes::<Everything>(&postcard::to_allocvec(&agent).unwrap()).unwrap(),
        agent
    );
    agent.clone().cancel(&mut world);
    agent.tick(&mut world);
    agent.cancel(&mut world);
    assert!(agent.is_done());
    true
}

#[test]
fn a_truncated_save_is_an_error() {
    for agent in agents() {
        let (text, bytes) = (
            serde_json::to_vec(&agent).unwrap(),
            postcard::to_allocvec(&agent).unwrap(),
        );
        assert!(
            (0..text.len()).all(|end| serde_json::from_slice::<Everything>(&text[..end]).is_err())
        );
        assert!(
            (0..bytes.len()).all(|end| postcard::from_bytes::<Everything>(&bytes[..end]).is_err())
        );
    }
}

#[test]
fn an_altered_save_is_an_error_or_a_valid_state() {
    let (mut loaded, mut refused) = (0, 0);
    let mut tally = |is_loaded| *if is_loaded { &mut loaded } else { &mut refused } += 1;
    for agent in agents() {
        let bytes = postcard::to_allocvec(&agent).unwrap();
        for (index, byte) in
            (0..bytes.len()).flat_map(|index| [0, 1, 2, 3, 7, 127, 255].map(|byte| (index, byte)))
        {
            let mut altered = bytes.clone();
            altered[index] = byte;
            tally(exercise(postcard::from_bytes(&altered)));
        }
        let saved = serde_json::to_value(&agent).unwrap();
        for key in saved["locals"].as_object().unwrap().keys() {
            let done = json!({ "fingerprint": saved["locals"][key]["fingerprint"], "at": 2, "locals": {} });
            for value in [json!(null), json!(0), json!(u64::MAX), json!([]), done] {
                let mut altered = saved.clone();
                altered["locals"][key] = value;
                tally(exercise(serde_json::from_value(altered)));
            }
        }
    }
    assert!(
        loaded > 100 && refused > 100,
        "{loaded} loaded, {refused} refused"
    );
}

#[test]
fn a_refusal_names_the_behaviour_and_the_cause() {
    let saved = serde_json::to_value(count(1, 2)).unwrap();
    let error_with = |key: &str, value: Value| {
        let mut altered = saved.clone();
        altered[key] = value;
        serde_json::from_value::<Count>(altered)
            .unwrap_err()
            .to_string()
    };
    let errors = [
        error_with("fingerprint", json!("0123456789abcdef")),
        error_with("at", json!(3)),
        error_with("at", json!(1)),
        error_with("locals", json!({ "firsts": 1 })),
        error_with("locals", json!({ "first": "one" })),
    ];
    tests::snapshot!("behavior_load_errors", errors.join("\n"));
}

/// Saves `old` after `frames`, and loads that as a `New`.
fn patch<New: DeserializeOwned>(
    mut old: impl Behavior<World> + Serialize,
    frames: u32,
) -> Result<New, serde_json::Error> {
    for _ in 0..frames {
        old.tick(&mut World::default());
    }
    serde_json::from_value(serde_json::to_value(old).unwrap())
}

macro_rules! versions {
    ($($name:ident $body:tt)*) => {
        behavior!($(
            #[derive(Serialize, Deserialize)]
            #[allow(dead_code)]
            fn $name(_: &World) -> Yields<u32> $body
        )*);
    };
}

#[test]
fn retuning_keeps_saves_valid() {
    versions! {
        before { let gap: Option<u32> = Some(1); for n in 0..4 { yield n + gap.unwrap_or(0); } }
        after {
            const TURNS: u32 = 5;
            let untyped = 7; // A comment.
            let gap: Option<u32,> = Some(untyped);
            for turn in 0..TURNS {
                let bonus = if turn > 3 { 100 } else { 0 };
                yield turn * 10 + gap.unwrap_or(0) + bonus;
            }
        }
    }
    assert_eq!(actions(patch::<After>(before(), 3).unwrap()), [31, 141]);
}

#[test]
fn moving_a_child_or_adding_a_plain_arm_keeps_saves_valid() {
    versions! {
        before { match 0 { 0 => _ = count(1, 2).await, _ => {} } }
        after { match 0 { 1 => println!(), 0 => _ = crate::fixtures::count(1, 2).await, _ => {} } }
    }
    assert_eq!(actions(patch::<After>(before(), 1).unwrap()), [2]);
}

#[test]
fn a_point_that_is_never_reached_is_refused() {
    versions! {
        early { return; yield 1; }
    }
    let mut saved = serde_json::to_value(early()).unwrap();
    saved["at"] = json!(1);
    assert!(
        serde_json::from_value::<Early>(saved)
            .unwrap_err()
            .to_string()
            .contains("never reached")
    );
}

#[test]
fn an_index_past_a_shortened_array_ends_the_loop() {
    const NONE: [u32; 0] = [];
    versions! {
        long { for pad in [1, 2, 3, 4] { yield pad; yield pad * 10; } yield 0; }
        short { for pad in [1, 2] { yield pad; yield pad * 10; } yield 0; }
        empty { for pad in NONE { yield pad; yield pad * 10; } yield 0; }
    }
    assert_eq!(actions(patch::<Short>(long(), 6).unwrap()), [0]);
    assert_eq!(actions(patch::<Empty>(long(), 6).unwrap()), [0]);
    // In the middle of a turn, the turn finishes with the last item, if there is one.
    assert_eq!(actions(patch::<Short>(long(), 5).unwrap()), [20, 0]);
    assert!(
        patch::<Empty>(long(), 5)
            .unwrap_err()
            .to_string()
            .contains("empty list")
    );
}

#[test]
fn a_save_from_another_shape_is_refused() {
    versions! {
        base { let n: u32 = 1; while n > 0 { yield n; } }
        renamed { let m: u32 = 1; while m > 0 { yield m; } }
        retyped { let n: u16 = 1; while n > 0 { yield n.into(); } }
        another_yield { let n: u32 = 1; while n > 0 { yield n; yield n; } }
        another_loop { let n: u32 = 1; loop { yield n; } }
        another_jump { let n: u32 = 1; while n > 0 { yield n; if n > 1 { break; } } }
        deferring { let n: u32 = 1; defer! {} while n > 0 { yield n; } }
    }
    fn assert_refused<New: DeserializeOwned + Debug>(name: &str) {
        let error = patch::<New>(base(), 1).unwrap_err().to_string();
        assert!(
            error.contains(&format!("`{name}`")) && error.contains("another shape"),
            "{error}"
        );
    }
    assert_refused::<Renamed>("renamed");
    assert_refused::<Retyped>("retyped");
    assert_refused::<AnotherYield>("another_yield");
    assert_refused::<AnotherLoop>("another_loop");
    assert_refused::<AnotherJump>("another_jump");
    assert_refused::<Deferring>("deferring");
}

#[test]
fn a_local_that_is_assigned_right_of_and_is_still_saved() {
    behavior!(
        #[derive(Serialize, Deserialize)]
        fn rename(cx: &bool, mut name: u32) -> Yields<u32> {
            yield name;
            if *cx && {
                name = 2;
                true
            } {
                yield name;
            }
        }
    );
    let released = json!({ "fingerprint": "eb43d8f9e26ce4e7", "at": 1, "locals": { "name": 1 } });
    let mut agent = rename(1);
    agent.tick(&true);
    assert_eq!(serde_json::to_value(&agent).unwrap(), released);
    let mut loaded: Rename = serde_json::from_value(released).unwrap();
    assert_eq!(loaded.tick(&true), Some(2));
}
