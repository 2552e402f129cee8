//! Rows, counts and tables of values over many graphs.
