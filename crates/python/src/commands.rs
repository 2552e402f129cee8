//! The two commands, as the wheel installs them.

use std::ffi::OsString;
use std::io::Write;

use pyo3::prelude::*;

/// Runs `matcher` on `sys.argv`, and returns its exit code. It takes over the process's signals, and may end it.
#[pyfunction]
pub fn matcher_command(py: Python) -> PyResult<u8> {
    run(py, |args| matcher_cli::main(args, matcher_cli::commands::run))
}

/// Runs `verify` on `sys.argv`, and returns its exit code. It takes over the process's signals, and may end it.
#[pyfunction]
pub fn verify_command(py: Python) -> PyResult<u8> {
    run(py, |args| matcher_cli::main(args, matcher_cli::commands::verify::run))
}

fn run(py: Python, command: fn(Vec<OsString>) -> u8) -> PyResult<u8> {
    // Python's handler for Ctrl-C only sets a flag, at which nothing here would look.
    let signal = py.import("signal")?;
    let interrupt = signal.getattr("SIGINT")?;
    if signal.call_method1("getsignal", (&interrupt,))?.is(signal.getattr("default_int_handler")?) {
        signal.call_method1("signal", (interrupt, signal.getattr("SIG_DFL")?))?;
    }
    let args = py.import("sys")?.getattr("argv")?.extract()?;
    let code = py.detach(|| command(args));
    _ = std::io::stdout().flush();
    Ok(code)
}
