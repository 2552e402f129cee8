//! Checks the paper's claims.

fn main() -> std::process::ExitCode {
    matcher_cli::main(matcher_cli::commands::verify::run)
}
