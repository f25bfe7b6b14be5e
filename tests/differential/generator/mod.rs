//! Random bodies that are valid both as a `behavior!` and as an `async fn`.
//!
//! A body is written once, front to back, as text in which `«ours¦twin»` marks the few places where
//! the two spellings differ. A method that returns `None` does not apply here and has changed nothing.

mod adapters;
mod branches;
mod children;
mod dialect;
mod expressions;
mod groups;
mod jumps;
mod locals;
mod loops;
mod scope;
mod sources;
mod statements;
mod tables;

use std::ops::Range;

use fastrand::Rng;

use self::{
    jumps::Target,
    scope::{Flow, Mode, Ty, Var},
};

/// The first bodies are small and return a number, and each later one may run them as children.
const CHILDREN: u64 = 8;
/// One body in this many has a block with `LONG` suspensions.
const LONG_EVERY: u64 = 50;
const LONG: usize = 60;
const DEEPEST: usize = 6;
const DERIVES: &str = "#[derive(PartialEq, Eq, Hash, Serialize, Deserialize)]";

/// The source of the `wanted` bodies and of the children that they may run. Each is a module with
/// `ours`, `twin` and a test that compares them.
pub fn bodies(seed: u64, wanted: Range<u64>) -> String {
    let mut seeds = Rng::with_seed(seed);
    let modules: String = (0..wanted.end.max(CHILDREN))
        .map(|index| (index, seeds.fork()))
        .filter(|(index, _)| *index < CHILDREN || wanted.contains(index))
        .map(|(index, rng)| {
            let replay = format!(
                "DIFFERENTIAL_SEED={seed} DIFFERENTIAL_FIRST={index} DIFFERENTIAL_COUNT=1 \
                 cargo test -p differential body{index}::"
            );
            Generator::new(rng, index, seed != 0).module(&replay)
        })
        .collect();
    children::enums() + &modules
}

struct Generator {
    rng: Rng,
    index: u64,
    returns: Ty,
    vars: Vec<Var>,
    flow: Flow,
    mode: Mode,
    targets: Vec<Target>,
    /// The variables that something still borrows.
    borrowed: Vec<usize>,
    /// Every variable picked so far, which tells what a closure has captured.
    picked: Vec<usize>,
    /// Names that may be neither used nor shadowed for now.
    reserved: Vec<String>,
    /// How many more compound constructs may be written.
    budget: usize,
    depth: usize,
    suspensions: usize,
    owes_long_block: bool,
    serial: usize,
    /// Off for the default seed, as rustc's warning about it cannot be silenced.
    shadows_labels: bool,
}

/// A weight, and a way to write something.
type Choice<'a> = (u32, &'a dyn Fn(&mut Generator) -> Option<String>);

/// Whether body `index` takes `&World`, not `&mut World`.
fn only_observes(index: u64) -> bool {
    index.is_multiple_of(3)
}

impl Generator {
    fn new(mut rng: Rng, index: u64, shadows_labels: bool) -> Self {
        let returns = [Ty::Num, Ty::Unit, Ty::Text, Ty::Maybe, Ty::Outcome];
        let is_child = index < CHILDREN;
        Self {
            index,
            returns: if is_child {
                Ty::Num
            } else {
                returns[rng.usize(..returns.len())]
            },
            vars: Vec::new(),
            flow: Flow::default(),
            mode: Mode::of_body(!only_observes(index)),
            targets: Vec::new(),
            borrowed: Vec::new(),
            picked: Vec::new(),
            reserved: Vec::new(),
            budget: if is_child { 8 } else { rng.usize(10..40) },
            depth: 0,
            suspensions: 0,
            owes_long_block: index % LONG_EVERY == LONG_EVERY - 1,
            serial: 0,
            shadows_labels,
            rng,
        }
    }

    fn only_observes(&self) -> bool {
        only_observes(self.index)
    }

    /// `replay` is the command that builds and runs this body alone.
    fn module(mut self, replay: &str) -> String {
        self.declare(Var::saved("cx", Ty::Context));
        let [number, text] = self
            .two_names()
            .map(|name| if name == "cx" { "e" } else { name });
        let (number, text) = (
            self.binding(Var::saved(number, Ty::Num)),
            self.binding(Var::saved(text, Ty::Text)),
        );
        let (index, returns, body) = (self.index, self.returns.written(), self.body());
        let mutability = if only_observes(index) { "" } else { "mut " };
        let for_each = self.one_of(&["", "type Each;"]);
        let function = format!(
            "«behavior!(\n{DERIVES}\n{for_each}\npub fn ours¦pub async fn twin»\
             («cx: &{mutability}World¦stage: &Stage», {number}: u32, {text}: String) -> «Yields<u32, ¦»{returns}«>¦» {{\n\
             «¦let cx = stage;\n»{body}\n}}«\n);¦»"
        );
        let [ours, twin] = dialect::both(&function);
        format!(
            "mod body{index} {{\nuse super::*;\n\n{ours}\n{twin}\n#[test]\nfn agrees() {{\n    \
             let twin: Twin<_> = |stage, number, text| stage.spawn(twin(stage, number, text));\n    \
             compare(ours, twin, {replay:?});\n}}\n}}\n\n"
        )
    }

    fn choose(&mut self, choices: &[Choice]) -> String {
        let total: u32 = choices.iter().map(|(weight, _)| weight).sum();
        loop {
            let mut tickets = choices
                .iter()
                .flat_map(|&(weight, write)| (0..weight).map(move |_| write));
            if let Some(code) = tickets
                .nth(self.rng.u32(..total) as usize)
                .and_then(|write| write(self))
            {
                return code;
            }
        }
    }

    /// Writes one of `choices` a level deeper, if there is room left.
    fn compound(&mut self, choices: &[Choice]) -> Option<String> {
        self.budget = self
            .budget
            .checked_sub(1)
            .filter(|_| self.depth < DEEPEST)?;
        self.depth += 1;
        let code = self.choose(choices);
        self.depth -= 1;
        Some(code)
    }

    fn one_in(&mut self, odds: u32) -> bool {
        self.rng.u32(..odds) == 0
    }

    fn one_of<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.rng.usize(..options.len())]
    }

    /// A number that nothing else in the body has.
    fn serial(&mut self) -> usize {
        self.serial += 1;
        self.serial
    }
}
