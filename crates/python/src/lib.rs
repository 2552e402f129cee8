//! The Python package `matcher_game`. It converts arguments and results, and leaves all else to the libraries.
//!
//! The comments on its functions are their Python docstrings. Their types are in `matcher_game/_native.pyi`.
#![cfg(feature = "extension")]

mod commands;
mod errors;
mod families;
mod games;
mod graphs;
mod limits;
mod pictures;
mod proofs;
mod rows;
mod solver;
mod values;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::commands::{matcher_command, verify_command};
    #[pymodule_export]
    use crate::families::family;
    #[pymodule_export]
    use crate::games::Pattern;
    #[pymodule_export]
    use crate::pictures::{draw, explain};
    #[pymodule_export]
    use crate::proofs::{certificate, check, prove};
    #[pymodule_export]
    use crate::rows::{table, verify};
    #[pymodule_export]
    use crate::solver::{Solver, packing_number, value};
    #[pymodule_export]
    use crate::values::values;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
