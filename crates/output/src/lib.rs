//! Writes rows and files without losing any.
//!
//! Every command keeps one rule: it never destroys bytes that it did not write, and it replaces a file whole or not at
//! all. [`Output`] does that for any bytes, and a [`Printer`] puts [`Rows`] on one.

pub mod file;
mod format;
mod latex;
mod layout;
mod output;
mod printer;
mod rows;
mod table;

pub use format::Format;
pub use layout::Layout;
pub use output::Output;
pub use printer::{Printer, aligned};
pub use rows::{Cell, Column, Rows};

/// `word` as one word of a POSIX shell's command line.
pub fn shell_word(word: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || "-_./:,=+@%".contains(character);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
