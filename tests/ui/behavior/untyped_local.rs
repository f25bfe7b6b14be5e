use decision_tree::behavior;

behavior!(
    #[derive(PartialEq)]
    fn walk(cx: &u8, steps: u8) -> Yields<u8> {
        let mut gap = *cx;
        yield steps;
        gap += 1;
        yield gap;
    }

    fn parent(_: &u8) -> Yields<u8> {
        walk(1).await;
    }
);

fn main() {
    // The rejected behaviour is still usable, so the mistake costs one error.
    let mut agent: Walk = walk(3);
    let _: Option<u8> = agent.tick(&0);
    let _ = (agent.clone() == agent, parent());
}
