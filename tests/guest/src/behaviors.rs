//! `behavior!` as a guest.

use ai::behavior;

const COMBO: [u8; 2] = [1, 2];

behavior!(
    /// Every construct that the macro rewrites.
    #[derive(Copy, PartialEq, Eq, Hash)]
    pub fn every_form(cx: &mut u8, mut budget: u8) -> Yields<u8, Option<u8>> {
        defer! { *cx += 100; }
        'combo: for pad in COMBO {
            for step in (0..budget).rev() {
                yield pad + step;
                if step == 0 {
                    continue 'combo;
                }
            }
        }
        while let Some(left) = budget.checked_sub(1) {
            budget = left;
            let Some(budget) = no_prelude::echo(budget).until(|| *cx > 9).limit(2).await else {
                yield 0;
                break;
            };
            *cx += budget;
        }
        let mut lane: no_prelude::Echo = no_prelude::echo(7);
        for pad in &mut lane {
            yield pad;
        }
        let bonus: u8 = match *cx {
            0 => made_by_macro(1).await,
            _ => loop {
                let n: u8 = *cx;
                yield n;
                if n > 0 {
                    break n;
                }
            },
        };
        Some(bonus.checked_add(budget)? + 1)
    }

    /// Forms whose rewriting could trip a lint.
    pub fn lint_bait(cx: &mut u8, _unused: u8) -> Yields<u8> {
        #![allow(clippy::match_bool)]
        let pad = if *cx > 0 { made_by_macro(1).await } else { 3 };
        match pad > 3 {
            true => _ = made_by_macro(2).await,
            false => yield 0,
        }
        for _ in 0..3 {
            if *cx > 0 {
                yield 1;
                break;
            }
        }
    }

    /// A context that needs its parentheses.
    pub fn listen(_: &mut (dyn core::fmt::Write + Send)) -> Yields<()> {}

    /// Lends a context that it does not use itself.
    pub fn pass_on(_cx: &u8) -> Yields<u8> {
        nothing_more().await;
    }

    fn nothing_more(_: &u8) -> Yields<u8> {}

    /// Never suspends, and uses no context.
    pub fn nothing<T>(_cx: &T) -> Yields<()> {}
);

#[no_implicit_prelude]
mod no_prelude {
    ::ai::behavior!(
        #[derive(Copy, PartialEq, Eq, Hash)]
        pub fn echo(_: &u8, pad: u8) -> Yields<u8, u8> {
            for n in pad..=pad {
                once(n).limit(1).await;
            }
            pad
        }

        #[derive(Copy, PartialEq, Eq, Hash)]
        fn once(_: &u8, pad: u8) -> Yields<u8, ::core::option::Option<u8>> {
            yield pad.checked_mul(1)?;
            ::core::option::Option::None
        }
    );
}

macro_rules! yield_then_return {
    ($vis:vis $name:ident: $ty:ty, $result:expr) => {
        behavior!(
            #[derive(Copy, PartialEq, Eq, Hash)]
            $vis fn $name(_: &u8, pad: $ty) -> Yields<$ty, $ty> {
                yield pad;
                pad * $result
            }
        );
    };
}

yield_then_return!(made_by_macro: u8, 1 + 2);

#[test]
fn every_form_plays() {
    let (mut agent, mut cx) = (every_form(1), 0);
    for pad in [1, 2, 0, 7, 1] {
        assert_eq!(agent.tick(&mut cx), Some(pad));
    }
    assert_eq!((agent.resume(&mut cx), cx), (ai::Step::Done(Some(4)), 100));
}
