//! Several islands evolve apart, since one population soon fills with the kin of its first good
//! script. The stages have equal budgets, and after each the worse half of the islands is dropped.
//!
//! Left alone, they would all find the same easy trick. So most have to do without an input that an
//! earlier island's best script uses, until the last stage.

use alloc::vec::Vec;

use super::{Scripted, breed::Breeder, island::Island};
use crate::spar::{
    dice::Dice,
    ring::{Entrant, Ring},
    script::Step,
};

const MATCHES_PER_ISLAND: u64 = 4000;
const MOST_ISLANDS: u64 = 64;
const PLAYOFF_GUIDANCE: f64 = 0.5;

/// Spends about `matches`, and gives the scripts that deserve a closer look.
pub fn evolve<C: Scripted>(
    ring: &mut Ring,
    breeder: &Breeder,
    enter: &impl Fn(&[Step]) -> Entrant<C>,
    matches: u64,
) -> Vec<Entrant<C>> {
    let halvings = (matches / MATCHES_PER_ISLAND)
        .clamp(1, MOST_ISLANDS)
        .ilog2();
    let per_stage = matches / u64::from(halvings + 1);
    let playoff = per_stage / 8;

    let mut islands: Vec<Island<C>> = Vec::new();
    for stage in 0..halvings {
        let count = 1 << (halvings - stage);
        for index in 0..count {
            if index == islands.len() {
                islands.push(Island::new(breeder_unlike(
                    &islands,
                    breeder,
                    &mut ring.dice,
                )));
            }
            let share = (per_stage - playoff) / count as u64;
            let end = u64::from(stage) * per_stage + (index as u64 + 1) * share;
            islands[index].run_until(end, ring, enter);
        }

        // An island's own figures are those of its luckiest script, so all are measured afresh.
        let numbers = ring.deal(playoff / count as u64);
        let bests: Vec<_> = islands.iter().map(Island::best).collect();
        let leads = ring.play(&bests, numbers);
        let mut ranked: Vec<_> = islands
            .into_iter()
            .zip(leads)
            .map(|(mut island, leads)| {
                let record = ring.record_of(&leads);
                island.credit_best(record);
                (record.score(PLAYOFF_GUIDANCE), island)
            })
            .collect();
        ranked.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        islands = ranked
            .into_iter()
            .take(count / 2)
            .map(|(_, island)| island)
            .collect();
    }

    let mut last = islands
        .pop()
        .unwrap_or_else(|| Island::new(breeder.clone()));
    last.breeder = breeder.clone();
    last.run_until(matches / 3 * 2, ring, enter);
    last.favour_wins();
    last.run_until(matches, ring, enter);
    last.into_elite()
}

fn breeder_unlike<C: Scripted>(
    earlier: &[Island<C>],
    breeder: &Breeder,
    dice: &mut Dice,
) -> Breeder {
    // Some keep every input, for games in which there is only one way to win.
    if earlier.len().is_multiple_of(4) {
        return breeder.clone();
    }
    let steps = earlier[dice.below(earlier.len())].best().steps();
    breeder.without(steps[dice.below(steps.len())].input)
}
