//! Node-link JSON, as networkx and D3 write it: one graph, an array of graphs, or one graph after another.

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::builder::{Builder, DIRECTED, check_order};
use super::lines::LineCounter;
use super::{ReadError, Record};

/// Raw values are slices of the text, so an error can name their line.
#[derive(Deserialize)]
#[serde(expecting = "an object with `nodes` and `links`")]
struct NodeLink<'a> {
    #[serde(borrow, alias = "Directed", alias = "DIRECTED")]
    directed: Option<&'a RawValue>,
    #[serde(borrow, alias = "Nodes", alias = "NODES", alias = "vertices")]
    nodes: Option<Vec<&'a RawValue>>,
    #[serde(borrow, alias = "Links", alias = "LINKS", alias = "edges", alias = "Edges", alias = "EDGES")]
    links: Vec<Link<'a>>,
}

#[derive(Deserialize)]
struct Node {
    #[serde(alias = "Id", alias = "ID")]
    id: Option<Value>,
    #[serde(alias = "Name", alias = "NAME")]
    name: Option<Value>,
}

#[derive(Deserialize)]
#[serde(expecting = "a link with a `source` and a `target`")]
struct Link<'a> {
    #[serde(borrow, alias = "Source", alias = "SOURCE", alias = "from")]
    source: &'a RawValue,
    #[serde(borrow, alias = "Target", alias = "TARGET", alias = "to")]
    target: &'a RawValue,
}

/// `text` starts on line `first_line` of its file.
pub(super) fn read(text: &str, first_line: usize, mut emit: impl FnMut(Record)) -> Result<(), ReadError> {
    let (source, mut lines) = (Source { text, first_line }, LineCounter::new(text));
    for value in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
        let value = value.map_err(|error| source.syntax_error(text, &error))?;
        let graphs: Vec<&RawValue> = if value.get().starts_with('[') { source.parse(value)? } else { vec![value] };
        for graph in graphs {
            emit(source.graph(graph)?.finish(first_line - 1 + lines.line_of(graph.get())));
        }
    }
    Ok(())
}

struct Source<'a> {
    text: &'a str,
    first_line: usize,
}

impl<'a> Source<'a> {
    fn graph(&self, raw: &'a RawValue) -> Result<Builder, ReadError> {
        if !raw.get().starts_with('{') {
            return Err(self.error(raw, "a graph is an object with `nodes` and `links`"));
        }
        let NodeLink { directed, nodes, links } = self.parse(raw)?;
        if let Some(flag) = directed
            && !["false", "0"].contains(&self.name(flag)?.to_lowercase().as_str())
        {
            return Err(self.error(flag, DIRECTED));
        }
        check_order(nodes.as_ref().map_or(0, Vec::len)).map_err(|cause| self.error(raw, cause))?;
        let (mut builder, mut has_ids) = (Builder::default(), false);
        for (index, &node) in nodes.iter().flatten().enumerate() {
            let Node { id, name } = match node.get().starts_with('{') {
                true => self.parse(node)?,
                false => Node { id: Some(self.parse(node)?), name: None },
            };
            has_ids |= id.is_some();
            let name = id.or(name).map_or_else(|| index.to_string(), spelled);
            builder.declare(&name).map_err(|cause| self.error(node, cause))?;
        }
        for Link { source, target } in links {
            let mut vertex = |end: &'a RawValue| {
                let name = self.name(end)?;
                let vertex = match end.get().parse() {
                    _ if nodes.is_none() => builder.vertex(&name),
                    // Where nodes have no ids, D3 links them by position.
                    Ok(position) if !has_ids && position < builder.order() => Ok(position),
                    _ => builder.declared(&name),
                };
                vertex.map_err(|cause| self.error(end, cause))
            };
            let (u, v) = (vertex(source)?, vertex(target)?);
            builder.join(u, v).map_err(|cause| self.error(source, cause))?;
        }
        Ok(builder)
    }

    fn name(&self, raw: &'a RawValue) -> Result<String, ReadError> {
        let value: Option<Value> = self.parse(raw)?;
        value.map(spelled).ok_or_else(|| self.error(raw, "`null` is not a vertex"))
    }

    fn parse<T: Deserialize<'a>>(&self, raw: &'a RawValue) -> Result<T, ReadError> {
        serde_json::from_str(raw.get()).map_err(|error| self.syntax_error(raw.get(), &error))
    }

    fn syntax_error(&self, part: &str, error: &serde_json::Error) -> ReadError {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        ReadError::at(
            self.line_of(part) + error.line().saturating_sub(1),
            format!("this is not node-link JSON: {cause}"),
        )
    }

    fn error(&self, raw: &RawValue, cause: impl ToString) -> ReadError {
        ReadError::at(self.line_of(raw.get()), cause)
    }

    fn line_of(&self, part: &str) -> usize {
        self.first_line - 1 + LineCounter::new(self.text).line_of(part)
    }
}

/// A string as it is, a whole number with no `.0`, and an array as the Python tuple that it came from.
fn spelled(id: Value) -> String {
    match id {
        Value::String(name) => name,
        Value::Number(number) => number.to_string().trim_end_matches(".0").to_owned(),
        Value::Array(parts) => format!("({})", parts.into_iter().map(spelled).collect::<Vec<_>>().join(", ")),
        other => other.to_string(),
    }
}
