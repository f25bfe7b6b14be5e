//! The progress bar. wasm32 has none, since indicatif builds there only with wasm-bindgen.

#[cfg(target_arch = "wasm32")]
pub use nowhere::Bar;
#[cfg(not(target_arch = "wasm32"))]
pub use on_a_terminal::Bar;

#[cfg(not(target_arch = "wasm32"))]
mod on_a_terminal {
    use core::time::Duration;
    use std::sync::Once;

    use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

    /// A call that is over sooner shows no bar.
    const PATIENCE: Duration = Duration::from_millis(300);

    pub struct Bar {
        bar: ProgressBar,
        shown: Once,
    }

    impl Bar {
        pub fn new(job: &'static str, matches: u64) -> Option<Self> {
            // Hidden where stderr is no terminal, or a dumb one.
            (!ProgressDrawTarget::stderr().is_hidden()).then(|| {
                let style =
                    ProgressStyle::with_template("{prefix} {wide_bar} {pos}/{len}, {eta} left");
                let bar =
                    ProgressBar::with_draw_target(Some(matches), ProgressDrawTarget::hidden())
                        .with_style(style.expect("the template is well formed"))
                        .with_prefix(job)
                        .with_finish(ProgressFinish::AndClear);
                Self {
                    bar,
                    shown: Once::new(),
                }
            })
        }

        pub fn count_a_match(&self) {
            let Self { bar, shown } = self;
            bar.inc(1);
            if !shown.is_completed() && bar.elapsed() > PATIENCE {
                shown.call_once(|| bar.set_draw_target(ProgressDrawTarget::stderr()));
            }
        }
    }
}

#[cfg(target_arch = "wasm32")]
mod nowhere {
    pub enum Bar {}

    impl Bar {
        pub fn new(_: &'static str, _: u64) -> Option<Self> {
            None
        }

        pub fn count_a_match(&self) {
            match *self {}
        }
    }
}
