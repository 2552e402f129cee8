//! The workbench for a user's own graphs.

fn main() -> std::process::ExitCode {
    matcher_cli::main(matcher_cli::commands::run)
}
