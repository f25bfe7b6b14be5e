//! How the programs end, and what they say on the way.

use std::{
    io::{self, ErrorKind, Write},
    process::ExitCode,
};

/// Reports an error on stderr. A reader that leaves early, as `head` does, is not one.
pub fn exit_code(result: io::Result<()>) -> ExitCode {
    match result {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            note(&format!("error: {error}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Writes a line to stderr. Unlike `eprintln!`, this does not panic when nobody is listening.
pub fn note(text: &str) {
    _ = writeln!(io::stderr(), "{text}");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_closed_pipe_is_a_success_and_a_full_disk_is_not() {
        let ending = |kind: ErrorKind| exit_code(Err(kind.into()));
        assert_eq!(ending(ErrorKind::BrokenPipe), ExitCode::SUCCESS);
        assert_eq!(ending(ErrorKind::StorageFull), ExitCode::FAILURE);
    }
}
