//! Node-link JSON, as networkx and D3 write it: one graph, an array of graphs, or one graph after another.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::builder::{Builder, check_order, quoted};
use crate::lines::LineCounter;
use crate::{ReadError, ReadOptions, Record};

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
    /// Only networkx writes this, and it never links by position.
    multigraph: Option<Value>,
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
pub(crate) fn read(
    text: &str,
    first_line: usize,
    options: ReadOptions,
    mut emit: impl FnMut(Record),
) -> Result<(), ReadError> {
    let (source, mut lines) = (Source { text, first_line }, LineCounter::new(text));
    for value in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
        let value = value.map_err(|error| source.syntax_error(text, &error))?;
        let graphs: Vec<&RawValue> = if value.get().starts_with('[') { source.parse(value)? } else { vec![value] };
        for graph in graphs {
            emit(source.graph(graph, options)?.finish(first_line - 1 + lines.line_of(graph.get())));
        }
    }
    Ok(())
}

struct Source<'a> {
    text: &'a str,
    first_line: usize,
}

impl<'a> Source<'a> {
    fn graph(&self, raw: &'a RawValue, options: ReadOptions) -> Result<Builder, ReadError> {
        if !raw.get().starts_with('{') {
            return Err(self.error(raw, "a graph is an object with `nodes` and `links`"));
        }
        let NodeLink { directed, nodes, links, multigraph } = self.parse(raw)?;
        if let Some(flag) = directed
            && !["false", "0"].contains(&self.name(flag)?.to_lowercase().as_str())
        {
            options.allow_arcs().map_err(|cause| self.error(flag, cause))?;
        }
        check_order(nodes.as_ref().map_or(0, Vec::len)).map_err(|cause| self.error(raw, cause))?;
        if nodes.is_none() {
            self.check_keys(raw)?;
        }
        let (mut builder, mut has_ids, mut has_numbers) = (Builder::default(), multigraph.is_some(), false);
        for (index, &node) in nodes.iter().flatten().enumerate() {
            let Node { id, name } = match node.get().starts_with('{') {
                true => self.parse(node)?,
                false => Node { id: Some(self.parse(node)?), name: None },
            };
            has_ids |= id.is_some();
            has_numbers |= name.as_ref().is_some_and(Value::is_number);
            let name = id.or(name).map(spelled).or(multigraph.is_none().then(|| index.to_string()));
            let name = name.ok_or_else(|| self.error(node, "this node has no `id` or `name`"))?;
            builder.declare(&name).map_err(|cause| self.error(node, cause))?;
        }
        // Where nodes have no ids, D3 links them by position.
        let ends = || links.iter().flat_map(|link| [link.source, link.target]);
        let position = |end: &RawValue, order| end.get().parse().ok().filter(|&position: &usize| position < order);
        let by_position = !has_ids && ends().all(|end| position(end, builder.order()).is_some());
        if by_position
            && has_numbers
            && ends().all(|end| builder.find(end.get()).is_some())
            && let Some(end) = ends().find(|end| builder.find(end.get()) != position(end, builder.order()))
        {
            return Err(self.error(end, "this may be a node's name or its position; give each node an `id`"));
        }
        for &Link { source, target } in &links {
            let mut vertex = |end: &'a RawValue| {
                let name = self.name(end)?;
                let vertex = match position(end, builder.order()) {
                    _ if nodes.is_none() => builder.vertex(&name),
                    Some(position) if by_position => Ok(position),
                    _ => builder.declared(&name),
                };
                vertex.map_err(|cause| self.error(end, cause))
            };
            let (u, v) = (vertex(source)?, vertex(target)?);
            builder.join(u, v).map_err(|cause| self.error(source, cause))?;
        }
        Ok(builder)
    }

    /// With no `nodes`, any other number or list may be about vertices that have no edge.
    fn check_keys(&self, graph: &'a RawValue) -> Result<(), ReadError> {
        let is_doubtful = |(key, value): &(String, &RawValue)| {
            value.get().starts_with(|c: char| c == '[' || c.is_ascii_digit())
                && !["links", "edges", "directed", "graph", "id"].contains(&&*key.to_lowercase())
        };
        match self.parse::<BTreeMap<String, &RawValue>>(graph)?.into_iter().find(is_doubtful) {
            Some((key, value)) => {
                Err(self.error(value, format!("{} may count or list the vertices; list them in `nodes`", quoted(&key))))
            }
            None => Ok(()),
        }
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
