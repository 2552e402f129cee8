//! The question that a run of `solve` asks.

use serde::{Deserialize, Serialize};

use crate::graphs::Provenance;

/// The question, as it is stored beside a sweep. Games, columns and expressions are as users write them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Settings {
    /// Which graphs are meant. It is only stored and compared.
    #[serde(flatten)]
    pub graphs: Provenance,
    /// The games, such as `star/max`.
    pub games: Vec<String>,
    /// Each [`Extra`](super::Extra) column.
    pub with: Vec<String>,
    /// What a graph must satisfy.
    #[serde(rename = "where")]
    pub condition: Option<String>,
    /// Each [`Key`](super::Key) of the counts, or of the extreme.
    pub count_by: Vec<String>,
    /// Whether the only column is the graph.
    pub graphs_only: bool,
    /// The extreme to find, in place of rows or counts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub extreme: Option<Extreme>,
    /// Whether each row names its certificate.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub certificates: bool,
}

/// The least or greatest value of an expression.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Extreme {
    /// The expression.
    pub of: String,
    /// Whether it is the greatest.
    pub greatest: bool,
    /// How many of the graphs that attain it are listed.
    pub examples: usize,
}

/// Columns that two runs of one question may differ in.
#[derive(Clone, Copy, Debug, Default)]
pub struct OptionalColumns {
    /// `lower` and `upper`, which show something only after a time-out.
    pub bounds: bool,
    /// Each list again as an array, which only JSON has.
    pub arrays: bool,
}

/// Why settings ask no question.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SettingsError(String);

impl SettingsError {
    pub(super) fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}
