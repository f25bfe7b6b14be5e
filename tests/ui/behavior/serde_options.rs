use decision_tree::behavior;

behavior!(
    #[serde(rename = "Stroll")]
    fn walk(_: &u8) -> Yields<u8> {}
);

fn main() {
    let _: Option<u8> = walk().tick(&0);
}
