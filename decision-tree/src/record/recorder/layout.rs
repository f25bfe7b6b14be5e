//! The order of every field and the number of every variant in a packed recording, said once.

/// Hands the layout to `$implement`, so that writing, reading and the page agree.
///
/// Users keep recordings, so nothing here may move. Variants are numbered from 0, without gaps.
/// `field @ 2` came with version 2: an earlier save lacks it, and gets its default.
macro_rules! with_layout {
    ($implement:ident) => {
        $implement! {
            structs:
            Abandoned { rolled_back_from, rolled_back_to, frame }
            Frame { number, panicked, turns, bytes }
            Turn { agent, calls, events, values, rectangles, unrecorded, input @ 2, late @ 2, unshown @ 2, digest @ 2 }
            Call { parent, lane, name, file, outcome }
            Answer { method, candidates, detail, rows @ 2, situation @ 2, read @ 2 }
            Row { name, verdict, guard, amount }
            Formula { source, value, read }
            Late { delay, rectangles }
            Named { name, value };

            enums:
            Outcome { 0 Yielded { line, action, locals } 1 Returned { value } 2 Stopped { cause } 3 Panicked {} }
            Cause { 0 Above {} 1 Guard { source } 2 Limit { source, frames @ 2 } 3 LostTo { source } }
            Event { 0 Decided { within, decision } 1 Started { call } 2 Ended { call } }
            Method { 0 Name {} 1 Chance { key } 2 Best {} }
            Verdict { 0 Taken {} 1 Passed {} 2 Failed {} 3 Unasked {} }
        }
    };
}

pub(super) use with_layout;
