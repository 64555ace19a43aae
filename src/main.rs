use std::process::ExitCode;

use starwright::app::{self, Start};
use starwright::cli::{self, Next};
use starwright::disk;

fn main() -> ExitCode {
    let start = match cli::run(&std::env::args_os().collect::<Vec<_>>()) {
        Next::Exit(status) => return status,
        Next::OpenWindow { paths, base_packs } => Start {
            paths,
            base_packs,
            home: disk::home(),
        },
    };
    match app::launch(start) {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("starwright: {cause}");
            ExitCode::from(2)
        }
    }
}
