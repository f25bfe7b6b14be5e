//! `behavior!` and the words that have a meaning inside it.

use core::{convert::Infallible, marker::PhantomData};

/// Compiles linear code that yields one action a frame into a plain state machine.
///
/// Needs the `macros` feature, which is on by default.
///
/// Each function becomes a constructor and a state type, named in UpperCamelCase, with the methods
/// `tick`, `resume`, `cancel`, `is_done` and `backtrace`. The first parameter is the context, lent
/// afresh on every call; the others are the constructor's.
///
/// ```
/// use decision_tree::behavior;
///
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// enum Pad { Forward, Cut }
/// struct Bout { gap: u32, stunned: bool, committed: bool }
///
/// behavior!(
///     fn walk_in(cx: &Bout) -> Yields<Pad> {
///         while cx.gap > 40 {
///             yield Pad::Forward;
///         }
///     }
///
///     /// Closes in and cuts, unless that takes too long.
///     fn rush(cx: &mut Bout, patience: u32) -> Yields<Pad, bool> {
///         cx.committed = true;
///         defer! { cx.committed = false; }
///         if walk_in().until(|| cx.stunned).limit(patience).await.is_none() {
///             return false;
///         }
///         yield Pad::Cut;
///         true
///     }
/// );
///
/// let mut bout = Bout { gap: 50, stunned: false, committed: false };
/// let mut agent: Rush = rush(90);
/// assert_eq!(agent.tick(&mut bout), Some(Pad::Forward));
///
/// let mut snapshot = agent.clone();
/// bout.gap = 40;
/// assert_eq!(agent.tick(&mut bout), Some(Pad::Cut));
/// assert_eq!(snapshot.tick(&mut bout), Some(Pad::Cut));
///
/// agent.cancel(&mut bout);
/// assert!(agent.is_done() && !bout.committed);
/// ```
///
/// | In the body | Means |
/// |---|---|
/// | `yield action` | ends this frame with `action` |
/// | `let n: u8 = ..` | a local used after a suspension has its type written: it becomes a field |
/// | `child(..).await` | plays another behaviour to its end, and gives its return value |
/// | `for action in child(..)` | hands over each of the child's actions |
/// | `.until(\|\| condition)`, `.limit(frames)` | cancels the child early; the result is an `Option` |
/// | `.with(\|cx\| &mut cx.legs)`, `.map_yield(\|action\| ..)` | gives the child part of the context; changes its actions |
/// | `race!(a, b)`, `join!(a, b)` | a child made of lanes, which ends with the first or the last of them |
/// | `for step in each!(&cx.route)` | loops over a list that is read afresh, saving only the place in it |
/// | `(&mut local).await` | plays a child kept in a typed local, which a guard only pauses |
/// | [`defer! { .. }`](crate::defer) | runs once when its scope is left, by cancellation too |
///
/// `enum Move { Fireball, Hold(Hold<Pad>) }` holds one of the behaviours that it names, has `From` for
/// each, and is a behaviour itself. Attributes on a first item `type Each;` go on all that follows.
///
/// The state type is always `Clone` and `Debug`. A `#[derive]` on the function adds to that;
/// `Serialize` and `Deserialize` need the `serde` feature. The manual has
/// [a guide](crate::guide::behaviors), [the exact rules](crate::guide::behaviors_reference) and
/// [the saved form](crate::guide::saves).
#[macro_export]
macro_rules! behavior {
    ($($items:tt)*) => {
        $crate::__private::behavior::compile! { $crate $($items)* }
    };
}

/// Inside [`behavior!`], runs a block once when its scope is left: by its end, `break`,
/// `continue`, `return`, `?` or cancellation.
///
/// Needs the `macros` feature, which is on by default.
///
/// The innermost runs first. It sees the context and the variables in scope where it is written,
/// and may not suspend or jump out. Cloning, dropping and loading never run it. It is syntax, so
/// it needs no import.
#[macro_export]
macro_rules! defer {
    ($($statements:tt)*) => {
        ::core::compile_error!("`defer!` works only in the body of a `behavior!`")
    };
}

/// The return type of a function in [`behavior!`], which yields `Y` and returns `R`.
///
/// Needs the `macros` feature, which is on by default.
///
/// It is syntax, so it needs no import and has no values.
pub struct Yields<Y, R = ()>(Infallible, PhantomData<(Y, R)>);
