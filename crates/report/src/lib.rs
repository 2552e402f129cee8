//! The results of the verifier as one HTML page, which needs no other file and prints on A4.

mod exhibits;
mod page;
mod plots;
mod section;
mod terms;

use matcher_core::Budget;
use matcher_verifier::Summary;
use xxhash_rust::xxh3::xxh3_64;

/// What a page reports.
#[derive(Clone, Copy, Default)]
pub struct Report<'a> {
    /// What was found about each claim.
    pub summaries: &'a [Summary],
    /// The command that found it.
    pub command: &'a str,
    /// The user's own graphs, if those were checked in place of the families.
    pub input: Option<Input<'a>>,
}

/// The user's own graphs.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    /// The names of their files.
    pub files: &'a [String],
    /// How many there are.
    pub count: u64,
    /// The first of them, in graph6.
    pub first: &'a [String],
}

impl Report<'_> {
    /// The page. Each game that it shows is played within a fresh `budget`.
    pub fn to_html(&self, budget: &dyn Fn() -> Budget) -> String {
        let page = page::page(self, budget).into_string();
        let seal = seal(page.as_bytes());
        page + &seal
    }
}

/// Whether `bytes` are a page just as [`Report::to_html`] wrote it, so that writing another in its place loses no work.
pub fn is_unedited(bytes: &[u8]) -> bool {
    let (page, end) = bytes.split_at(bytes.len().saturating_sub(seal(&[]).len()));
    end == seal(page).as_bytes()
}

fn seal(page: &[u8]) -> String {
    format!("\n<!-- xxh3 of the above: {:016x} -->\n", xxh3_64(page))
}

/// `1 round`, `1,024 rounds`.
fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", matcher_verifier::text::grouped(count), if count == 1 { "" } else { "s" })
}
