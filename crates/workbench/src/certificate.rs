//! Certificates as files.

use std::path::PathBuf;
use std::{fs, io};

use matcher_core::{Budget, Game};
use matcher_families::FamilyList;
use matcher_graph::Graph;
use matcher_output::Output;
use matcher_output::file::naming;
use matcher_prover::{ProveError, certify};
use xxhash_rust::xxh3::xxh3_64;

/// The file that certifies the value of `game` on `graph`.
pub fn file(graph: &Graph, game: &Game, budget: &Budget) -> Result<Vec<u8>, ProveError> {
    let mut json = serde_json::to_vec(&certify(graph, game, budget)?).expect("a certificate is JSON");
    json.push(b'\n');
    Ok(json)
}

/// A directory with a certificate for each graph and game.
#[derive(Clone, Debug)]
pub struct Directory {
    path: PathBuf,
    force: bool,
}

impl Directory {
    /// Makes the directory if need be. Without `force`, a file in it that has other contents is never replaced.
    pub fn create(path: PathBuf, force: bool) -> io::Result<Self> {
        fs::create_dir_all(&path).map_err(|error| naming(path.display(), error))?;
        Ok(Self { path, force })
    }

    /// Saves `file`, which is about `game` on the family's `member` or else just on `graph6`, and gives its name.
    pub(crate) fn save(&self, member: Option<&str>, graph6: &str, game: &Game, file: &[u8]) -> io::Result<String> {
        // Some file systems take few of the characters of graph6, and ignore their case.
        let hashed = |text: &str| format!("{:016x}", xxh3_64(text.as_bytes()));
        let is_alone = |name: &&str| name.parse::<FamilyList>().is_ok_and(|list| list.count() == Some(1));
        let graph = member.filter(is_alone).map_or_else(|| hashed(graph6), |name| name.replace([':', ' '], "-"));
        let pattern = game.pattern.name();
        let pattern = if pattern.contains(':') { &hashed(pattern) } else { pattern };
        let name = format!("{graph}-{pattern}-{}.json", game.initiator);
        // A sweep that is resumed, or that meets a graph twice, makes the same bytes again, perhaps at the same moment.
        let path = self.path.join(&name);
        let force = self.force || !path.exists();
        let is_saved = || fs::read(&path).is_ok_and(|saved| saved == file);
        if !is_saved() {
            let saved = Output::create(&path, force, &[]).and_then(|output| output.write_whole(file));
            saved.or_else(|error| if is_saved() { Ok(()) } else { Err(error) })?;
        }
        Ok(name)
    }
}
