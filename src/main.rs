use std::process::ExitCode;

use starwright::cli::{self, Next};

fn main() -> ExitCode {
    match cli::run(&std::env::args_os().collect::<Vec<_>>()) {
        Next::Exit(status) => status,
        Next::OpenWindow { .. } => ExitCode::FAILURE,
    }
}
