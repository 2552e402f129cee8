//! Checks the paper's claims.

fn main() -> std::process::ExitCode {
    matcher_cli::main(std::env::args_os(), matcher_cli::commands::verify::run).into()
}
