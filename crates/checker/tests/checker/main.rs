//! One test for each reason to reject a file, and the stored samples that every release must go on accepting.

mod blocks;
mod certificate;
mod file;
mod strip;

use matcher_checker::{Rejection, check};
use serde_json::Value;

/// `sample` with the values at some JSON pointers replaced.
fn edited(sample: &str, edits: &[(&str, Value)]) -> Vec<u8> {
    let mut file: Value = serde_json::from_str(sample).unwrap();
    for (pointer, value) in edits {
        *file.pointer_mut(pointer).unwrap() = value.clone();
    }
    file.to_string().into_bytes()
}

#[track_caller]
fn rejection(sample: &str, edits: &[(&str, Value)]) -> Rejection {
    check(&edited(sample, edits)).unwrap_err()
}
