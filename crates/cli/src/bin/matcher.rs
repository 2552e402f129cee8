//! The workbench for a user's own graphs.

fn main() -> std::process::ExitCode {
    matcher_cli::main(std::env::args_os(), matcher_cli::commands::run).into()
}
