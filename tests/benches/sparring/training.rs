//! What training costs beside playing, and how it does on Leduc poker beside OpenSpiel.

#[path = "../../training/games/mod.rs"]
#[expect(dead_code, reason = "the tests use the other games")]
mod games;

use std::{
    hint::black_box,
    process::Command,
    time::{Duration, Instant},
};

use decision_tree::spar::Sparring;
use examples::fighter::{self, Roster, Who};
use rayon::ThreadPool;

use self::games::leduc;

fn pool(threads: usize) -> ThreadPool {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .unwrap()
}

fn timed<T: Send>(pool: &ThreadPool, job: impl FnOnce() -> T + Send) -> (T, Duration) {
    let start = Instant::now();
    (black_box(pool.install(job)), start.elapsed())
}

/// The character is trained already, so that its matches last as long in training as in the series.
pub fn speed() {
    let cpu = fighter::load(Roster::default().variant(Who::ALL[0], "trained")).unwrap();
    let (sparring, dojo) = (Sparring::new(2_000, 1).quiet(), fighter::dojo());
    let pools = [1, 2].map(pool);

    // They take turns, so that drift in the machine's speed meets all.
    let mut best = [[f64::MAX; 2]; 2];
    for _ in 0..5 {
        for (pool, [playing, training]) in pools.iter().zip(&mut best) {
            let (_, time) = timed(pool, || sparring.series(|seed| dojo.play(&cpu, &cpu, seed)));
            *playing = playing.min(time.as_secs_f64());
            let (_, time) = timed(pool, || sparring.train(&dojo, [&cpu]));
            *training = training.min(time.as_secs_f64());
        }
    }
    println!();
    for ([playing, training], threads) in best.into_iter().zip(["one thread", "two threads"]) {
        let ratio = training / playing;
        println!(
            "2,000 matches on {threads}: played in {playing:.2} s, trained in {training:.2} s, {ratio:.2} times"
        );
    }
    println!(
        "two threads train {:.2} times as fast as one",
        best[0][1] / best[1][1]
    );
}

pub fn leduc() {
    const HANDS: u64 = 200_000;
    println!("\nLeduc poker after {HANDS} hands, on one thread: what a best answer wins a hand");
    let pool = pool(1);
    for seed in 101..=105 {
        let train = || {
            Sparring::new(HANDS, seed)
                .quiet()
                .train(&leduc::dojo(), [&leduc::novice()])
        };
        let ([trained], time) = timed(&pool, train);
        println!(
            "train, seed {seed}: {:.3} chips, in {time:.2?}",
            leduc::exploitability(&trained)
        );
    }
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/sparring/openspiel.py");
    let ran = Command::new("python3")
        .args([script, &HANDS.to_string()])
        .status();
    assert!(
        ran.is_ok_and(|status| status.success()),
        "the peer needs python3, and `pip install open_spiel`"
    );
}
