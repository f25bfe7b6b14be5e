fn main() {
    decision_tree::defer! { println!(); }
}
