//! Each file beside this one holds one mistake, and its `.stderr` the report a user gets.

#[test]
fn mistakes_are_reported_on_the_offending_token() {
    trybuild::TestCases::new().compile_fail("*/*.rs");
}
