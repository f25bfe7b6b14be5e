use decision_tree::behavior;

#[derive(Clone, Copy)]
struct Tally(u8);

impl Tally {
    fn plus(self, n: u8) -> u8 {
        self.0 + n
    }
}

behavior!(
    fn bump(cx: &mut Tally) -> Yields<u8, u8> {
        cx.0 += 100;
        2
    }

    fn walk(cx: &mut Tally) -> Yields<u8> {
        yield cx.plus(bump().await);
    }
);

fn main() {}
