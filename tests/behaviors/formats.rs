//! Saves in each format that the docs name, and what their errors keep.

use std::{
    fmt::Debug,
    io::{self, Read},
    thread,
};

use decision_tree::{History, behavior};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{error::Category, json};

use crate::{
    fixtures::{Noisy, World, noisy},
    saves::{Everything, agents, assert_goes_on_alike},
};

fn through_each_format<T: Serialize + DeserializeOwned>(value: &T) -> [T; 5] {
    [
        serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap(),
        toml::from_str(&toml::to_string(value).unwrap()).unwrap(),
        ron::from_str(&ron::to_string(value).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(value).unwrap()).unwrap(),
        bincode::deserialize(&bincode::serialize(value).unwrap()).unwrap(),
    ]
}

#[test]
fn every_kind_of_local_loads_from_each_format() {
    let loaded: Vec<_> = agents().iter().map(through_each_format).collect();
    for format in 0..5 {
        assert_goes_on_alike(loaded.iter().map(|each| each[format].clone()).collect());
    }
}

type Aim = Option<u32>;

behavior!(
    #[derive(PartialEq, Serialize, Deserialize)]
    fn aim(_: &World, first: Aim, step: u32) -> Yields<u32> {
        let second: Option<u32> = None;
        yield step;
        yield first.or(second).unwrap_or(step);
    }

    #[derive(PartialEq, Serialize, Deserialize)]
    fn aim_twice(_: &World, last: Option<Aim>) -> Yields<u32> {
        aim(None, 1).await;
        aim(Some(2), 3).await;
        yield last.flatten().unwrap_or(0);
    }
);

#[test]
fn a_none_loads_from_each_format_as_a_parameter_a_local_or_in_a_child() {
    let mut agent = aim_twice(None);
    while !agent.is_done() {
        for loaded in through_each_format(&agent) {
            assert_eq!(loaded, agent);
        }
        agent.tick(&World::default());
    }
}

#[test]
fn only_an_option_may_be_missing_and_nothing_may_be_extra() {
    let saved = serde_json::to_value(aim(None, 1)).unwrap();
    let load = |locals: &str| {
        let fingerprint = &saved["fingerprint"];
        let text = format!(r#"{{"fingerprint":{fingerprint},"at":0,"locals":{{{locals}}}}}"#);
        serde_json::from_str::<AimBehavior>(&text)
    };
    assert_eq!(load(r#""step":1"#).unwrap(), aim(None, 1));
    for locals in [
        r#""first":1"#,
        r#""step":1,"second":2"#,
        r#""step":1,"step":1"#,
        r#""first":1,"first":1,"step":1"#,
    ] {
        let error = load(locals).unwrap_err().to_string();
        assert!(error.contains("holds exactly the locals"), "{error}");
    }
}

#[test]
fn a_truncated_save_gives_the_formats_own_error() {
    for agent in agents() {
        let text = serde_json::to_vec(&agent).unwrap();
        for end in 0..text.len() {
            let error = serde_json::from_slice::<Everything>(&text[..end]).unwrap_err();
            assert_eq!(error.classify(), Category::Eof, "{error}");
        }
        let bytes = postcard::to_allocvec(&agent).unwrap();
        for end in 0..bytes.len() {
            let error = postcard::from_bytes::<Everything>(&bytes[..end]).unwrap_err();
            assert_eq!(error, postcard::Error::DeserializeUnexpectedEnd);
        }
    }
}

fn parent_of_a_running_child() -> Noisy {
    let mut agent = noisy(1, 3);
    agent.tick(&mut World::default());
    agent
}

#[test]
fn a_failed_read_and_bad_syntax_keep_their_kinds() {
    struct Unplugged;
    impl Read for Unplugged {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::TimedOut.into())
        }
    }
    let text = serde_json::to_string(&parent_of_a_running_child()).unwrap();
    for end in 0..text.len() {
        let reader = text.as_bytes()[..end].chain(Unplugged);
        let error = serde_json::from_reader::<_, Noisy>(reader).unwrap_err();
        assert_eq!(error.io_error_kind(), Some(io::ErrorKind::TimedOut));
    }
    let error = serde_json::from_str::<Noisy>(&text.replace("\"left\":", "\"left\";")).unwrap_err();
    assert_eq!(error.classify(), Category::Syntax);
}

#[test]
fn a_fault_in_a_child_names_that_child_once() {
    let saved = serde_json::to_value(parent_of_a_running_child()).unwrap();
    for (place, value, cause) in [
        ("at", json!(9), "it has no point 9"),
        ("fingerprint", json!("0"), "the save is from code of"),
        ("locals", json!({ "frame": 1 }), "it has no saved local"),
        ("locals/frames", json!("three"), "invalid type"),
        ("locals/frames", json!(-3), "invalid value"),
        ("locals/for", json!({ "left": 1 }), "missing field"),
    ] {
        let mut altered = saved.clone();
        let place = format!("/locals/child/{place}");
        *altered.pointer_mut(&place).unwrap() = value;
        let errors = [
            serde_json::from_str::<Noisy>(&altered.to_string())
                .unwrap_err()
                .to_string(),
            toml::from_str::<Noisy>(&toml::to_string(&altered).unwrap())
                .unwrap_err()
                .to_string(),
        ];
        for error in errors {
            let expected = format!("cannot load behaviour `count`: {cause}");
            assert!(error.contains(&expected), "{error}");
            assert_eq!(error.matches("cannot load").count(), 1, "{error}");
        }
    }
}

behavior!(
    #[derive(PartialEq, Serialize, Deserialize)]
    fn descend(_: &World) -> Yields<u32> {
        yield 0;
        let deeper: Box<Descend> = Box::new(descend());
        deeper.await;
    }
);

#[test]
fn a_save_that_nests_too_deeply_is_refused_by_the_text_formats() {
    let nested = |behaviours| {
        let mut agent = descend();
        for _ in 0..behaviours {
            agent.tick(&World::default());
        }
        agent
    };
    let json = |behaviours| serde_json::to_string(&nested(behaviours)).unwrap();
    assert_eq!(
        serde_json::from_str::<Descend>(&json(63)).unwrap(),
        nested(63)
    );
    assert!(serde_json::from_str::<Descend>(&json(64)).is_err());

    let fingerprint = &serde_json::to_value(descend()).unwrap()["fingerprint"];
    let deep = |level: String| level.repeat(100_000);
    let json = deep(format!(
        r#"{{"fingerprint":{fingerprint},"at":2,"locals":{{"child":"#
    ));
    let ron = deep(format!(
        r#"(fingerprint:{fingerprint},at:2,locals:{{"child":"#
    ));
    let toml = format!("[{}locals]", "locals.child.".repeat(100_000));
    for error in [
        serde_json::from_str::<Descend>(&json)
            .unwrap_err()
            .to_string(),
        ron::from_str::<Descend>(&ron).unwrap_err().to_string(),
        toml::from_str::<Descend>(&toml)
            .unwrap_err()
            .message()
            .to_owned(),
    ] {
        assert!(error.contains("recurs"), "{error}");
    }
}

/// 230 KB.
type Film = History<[u64; 8], 3600>;

behavior!(
    #[derive(PartialEq, Serialize, Deserialize)]
    fn watch(_: &World, film: Film) -> Yields<u64> {
        yield film.ago(3600)[0];
    }
);

/// Loads `value` on a thread whose stack holds it `copies` times. An overflow ends the test run.
fn assert_loads_within<T>(copies: usize, value: &T)
where
    T: Serialize + DeserializeOwned + PartialEq + Debug + Sync,
{
    let bytes = postcard::to_allocvec(value).unwrap();
    let load = || {
        // `postcard::from_bytes` would add copies of its own in a debug build.
        let loaded = T::deserialize(&mut postcard::Deserializer::from_bytes(&bytes));
        loaded.as_ref() == Ok(value)
    };
    thread::scope(|scope| {
        let small = thread::Builder::new().stack_size(copies * size_of::<T>() + 32 * 1024);
        assert!(small.spawn_scoped(scope, load).unwrap().join().unwrap());
    });
}

fn film() -> Film {
    let mut film = Film::new([0; 8]);
    (0..4000).for_each(|frame| film.push([frame; 8]));
    film
}

#[test]
fn a_large_history_loads_on_a_small_stack() {
    assert_loads_within(4, &film());
}

#[test]
fn a_behaviour_with_a_large_local_loads_on_a_small_stack() {
    assert_loads_within(6, &watch(film()));
}
