//! Drawings, plots and reports from plain data.
