//! Every contestant in one run, then a table of ratios. `decision-tree/docs/performance.md` has the figures.

mod characters;
mod contest;
mod dude;
mod duel;
mod groups;
mod growth;
mod loading;
mod locals;
#[cfg(feature = "record")]
mod recording;
mod small_tree;
mod trees;

fn main() {
    let mut contests = contest::Contests::from_args();
    trees::enter(&mut contests);
    small_tree::enter(&mut contests);
    dude::enter(&mut contests);
    locals::enter(&mut contests);
    groups::enter(&mut contests);
    characters::enter(&mut contests);
    duel::enter(&mut contests);
    growth::enter(&mut contests);
    loading::enter(&mut contests);
    #[cfg(feature = "record")]
    recording::enter(&mut contests);
    contests.print_ratios();
}
