//! Where `verify --report` writes its page.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use matcher_output::{Output, file};
use matcher_sweep::Options;

/// Checks that the page can be written, so that a refusal comes before the sweep.
///
/// `--resume` brings a run's files up to date, so it replaces a page that holds nothing of the user's.
pub fn open(path: &Path, options: &Options) -> Result<Output> {
    let is_same = |rows: &Path| {
        rows == path || file::resolve(rows).is_ok_and(|rows| file::resolve(path).is_ok_and(|page| page == rows))
    };
    ensure!(!options.output.as_deref().is_some_and(is_same), "--report and --output are both {}", path.display());
    let is_ours =
        || path.is_file() && fs::read(path).is_ok_and(|page| page.is_empty() || matcher_report::is_unedited(&page));
    Ok(Output::create(path, options.force || (options.resume && is_ours()), &options.inputs)?)
}
