//! What the test suites share.

pub mod network;
#[cfg(feature = "everything")]
pub mod recorded_peers;

/// Compares `$value`'s `Display` with the file `snapshots/$name.snap`.
#[macro_export]
macro_rules! snapshot {
    ($name:expr, $value:expr) => {
        insta::with_settings!(
            { snapshot_path => "../snapshots", prepend_module_to_snapshot => false, omit_expression => true },
            { insta::assert_snapshot!($name, $value) }
        )
    };
}

/// The code in the README and under decision-tree/docs/, run as doctests.
#[cfg(doctest)]
mod pages {
    include!(concat!(env!("OUT_DIR"), "/pages.rs"));
}
