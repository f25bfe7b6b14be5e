use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use decision_tree::History;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

fn checksum(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// The value as it comes back from a clone, from JSON and from postcard.
fn restored<T: Clone + Serialize + DeserializeOwned>(value: &T) -> [T; 3] {
    [
        value.clone(),
        serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(value).unwrap()).unwrap(),
    ]
}

/// Each frame observes its own number, from 1 on, so what is seen says when it happened.
fn assert_exact_delays<const N: usize>() {
    let capacity = u32::try_from(N).unwrap();
    let play = |history: &mut History<u32, N>, frame: u32| {
        history.push(frame);
        for delay in 0..=capacity {
            let expected = frame.saturating_sub(delay);
            assert_eq!(
                *history.ago(delay),
                expected,
                "frame {frame}, delay {delay}"
            );
        }
    };

    let mut history = History::<u32, N>::new(0);
    assert_eq!(history.capacity(), capacity);
    for frame in 1..=3 * capacity + 3 {
        for mut copy in restored(&history) {
            assert_eq!(copy, history);
            assert_eq!(checksum(copy), checksum(history));
            (frame..=frame + capacity + 1).for_each(|later| play(&mut copy, later));
        }
        play(&mut history, frame);
    }
}

#[test]
fn every_delay_is_exact_from_the_first_frame_and_across_clones_and_saves() {
    assert_exact_delays::<0>();
    assert_exact_delays::<1>();
    assert_exact_delays::<2>();
    assert_exact_delays::<5>();
    // Past the 32 elements at which serde's and `Default`'s arrays end.
    assert_exact_delays::<33>();
}

#[test]
#[should_panic(
    expected = "a delay of 6 is above this history's capacity of 5; lower the delay, or use `History<_, 6>`"
)]
fn a_delay_above_the_capacity_panics_on_the_first_frame() {
    History::<u8, 5>::default().ago(6);
}

fn history_of<const N: usize>(observations: &[u8]) -> History<u8, N> {
    let mut history = History::default();
    observations.iter().for_each(|&seen| history.push(seen));
    history
}

#[test]
fn histories_differ_by_what_they_remember_and_nothing_else() {
    let history = history_of::<3>(&[1, 2, 3, 4]);
    let longer = history_of::<3>(&[9, 1, 2, 3, 4]);
    assert_eq!(history, longer);
    assert_eq!(checksum(history), checksum(longer));
    assert_eq!(format!("{longer:?}"), "History [4, 3, 2, 1]");

    for other in [
        [9, 2, 3, 4],
        [1, 9, 3, 4],
        [1, 2, 9, 4],
        [1, 2, 3, 9],
        [2, 3, 1, 4],
    ] {
        assert_ne!(history, history_of(&other));
        assert_ne!(checksum(history), checksum(history_of::<3>(&other)));
    }
}

#[test]
fn it_never_allocates() {
    let allocations = allocation_counter::measure(|| {
        let history = history_of::<60>(&[7; 200]);
        let mut buffer = [0; 64];
        let saved = postcard::to_slice(&history, &mut buffer).unwrap();
        let loaded: History<u8, 60> = postcard::from_bytes(saved).unwrap();
        assert_eq!(*loaded.ago(60), 7);
    });
    assert_eq!(allocations.count_total, 0);
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Sighting {
    gap: i32,
    pose: Option<String>,
}

fn golden() -> History<Sighting, 3> {
    let sighting = |gap, pose: Option<&str>| Sighting {
        gap,
        pose: pose.map(String::from),
    };
    let mut history = History::new(sighting(300, None));
    history.push(sighting(40, Some("wind-up")));
    history.push(sighting(-2, Some("cut")));
    history
}

// These files stand for saves that players already have. Never write them again.
#[test]
fn the_saved_form_never_changes() {
    let json = include_str!("../golden/history.json").trim_end();
    assert_eq!(serde_json::to_string(&golden()).unwrap(), json);
    assert_eq!(golden(), serde_json::from_str(json).unwrap());

    let bytes = include_bytes!("../golden/history.postcard");
    assert_eq!(postcard::to_allocvec(&golden()).unwrap(), bytes);
    assert_eq!(golden(), postcard::from_bytes(bytes).unwrap());
}

#[test]
fn it_loads_inside_a_tagged_enum() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Player {
        Cpu { foe: History<Sighting, 3> },
    }
    let player = Player::Cpu { foe: golden() };
    let json = serde_json::to_string(&player).unwrap();
    assert_eq!(player, serde_json::from_str(&json).unwrap());
}

#[test]
fn a_save_of_another_capacity_is_refused() {
    let refusal = |json| {
        serde_json::from_str::<History<u8, 2>>(json)
            .unwrap_err()
            .to_string()
    };
    let expected = "expected a list of length 3 for a `History<_, 2>`";
    for (json, cause) in [
        ("[]", "invalid length 0"),
        ("[1, 2]", "invalid length 2"),
        ("[1, 2, 3, 4]", "too many observations"),
        ("null", "invalid type: null"),
    ] {
        let refusal = refusal(json);
        assert!(
            refusal.starts_with(&format!("{cause}, {expected}")),
            "{refusal}"
        );
    }

    // With more data after it, which a shorter save must not borrow from.
    let bytes = postcard::to_allocvec(&(history_of::<2>(&[1, 2, 3]), 4_u8)).unwrap();
    assert!(postcard::from_bytes::<History<u8, 1>>(&bytes).is_err());
    assert!(postcard::from_bytes::<History<u8, 3>>(&bytes).is_err());
}

#[test]
fn a_damaged_save_gives_an_error_or_a_history_that_works() {
    let bytes = postcard::to_allocvec(&golden()).unwrap();
    let load = |bytes: &[u8]| postcard::from_bytes::<History<Sighting, 3>>(bytes);
    let mut survivors = 0;
    for at in 0..bytes.len() {
        assert!(load(&bytes[..at]).is_err());
        for byte in 0..=u8::MAX {
            let mut damaged = bytes.clone();
            damaged[at] = byte;
            if let Ok(mut history) = load(&damaged) {
                let third = history.ago(2).clone();
                history.push(golden().ago(0).clone());
                assert_eq!(*history.ago(3), third);
                survivors += 1;
            }
        }
    }
    assert!(survivors > bytes.len());
}
