//! What a sweep was asked.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// All that decides a sweep's rows, apart from the graphs read. Only sweeps of equal questions resume or merge.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub(crate) command: String,
    settings: Value,
}

impl Question {
    /// The question that `command` asks. The names of the fields of `settings` appear in messages.
    ///
    /// # Panics
    /// If `settings` cannot be JSON.
    pub fn new(command: &str, settings: &impl Serialize) -> Self {
        Self { command: command.to_owned(), settings: serde_json::to_value(settings).expect("settings are JSON") }
    }

    pub(crate) fn settings<S: DeserializeOwned>(&self) -> serde_json::Result<S> {
        S::deserialize(&self.settings)
    }

    /// The first thing that this question has and `other` has not, in words.
    pub(crate) fn difference(&self, other: &Self) -> Option<String> {
        if self.command != other.command {
            return Some(format!("it is from {}, not {}", self.command, other.command));
        }
        let (ours, theirs) = (&self.settings, &other.settings);
        let mut fields = [ours, theirs].into_iter().filter_map(Value::as_object).flat_map(|object| object.keys());
        match fields.find(|&field| ours[field] != theirs[field]) {
            Some(field) => Some(format!("it has {field} {}, not {}", shown(&ours[field]), shown(&theirs[field]))),
            None => (!ours.is_object() && ours != theirs).then(|| format!("it asks {ours}, not {theirs}")),
        }
    }
}

fn shown(value: &Value) -> String {
    if value.is_null() { "none".to_owned() } else { value.to_string() }
}
