//! GraphML: each `<graph>` under the root, with its `<node>`s and `<edge>`s in any order.

use roxmltree::{Document, Node, ParsingOptions};

use crate::builder::{Builder, quoted};
use crate::lines::LineCounter;
use crate::{ReadError, ReadOptions, Record, foreign};

pub(crate) fn read(text: &str, options: ReadOptions, mut emit: impl FnMut(Record)) -> Result<(), ReadError> {
    if text.trim().is_empty() {
        return Ok(());
    }
    // Entities could make a short file expand without bound.
    let parsing = ParsingOptions { allow_dtd: !text.contains("<!ENTITY"), ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, parsing).map_err(|error| {
        let cause = format!("the XML cannot be read: {error}");
        if error.pos().row > 1 { ReadError::at(error.pos().row as usize, cause) } else { ReadError::whole(cause) }
    })?;
    let root = document.root_element();
    if !root.has_tag_name("graphml") {
        if let Some(remedy) = foreign::recognise(text[root.range()].as_bytes(), "".as_ref(), false) {
            return Err(at(root, remedy));
        }
        return Err(at(root, format!("the root element is {}, not `graphml`", quoted(root.tag_name().name()))));
    }
    let name_key = children(root, "key").find(|key| {
        key.attribute("attr.name") == Some("name") && matches!(key.attribute("for"), None | Some("node" | "all"))
    });
    let mut lines = LineCounter::new(text);
    for graph in children(root, "graph") {
        let builder = read_graph(graph, name_key.and_then(|key| key.attribute("id")), options)?;
        emit(builder.finish(lines.line_of(&text[graph.range()])));
    }
    Ok(())
}

fn read_graph(graph: Node, name_key: Option<&str>, options: ReadOptions) -> Result<Builder, ReadError> {
    let is_inner = |element: &Node| element.has_tag_name("graph") || element.has_tag_name("hyperedge");
    let mut parts = graph.children().filter(|part| !part.has_tag_name("data"));
    if let Some(inner) = parts.find_map(|part| std::iter::once(part).chain(part.children()).find(is_inner)) {
        return Err(at(inner, "nested graphs and hyperedges are not supported"));
    }
    let mut ids = Builder::default();
    for node in children(graph, "node") {
        ids.declare(attribute(node, "id")?).map_err(|cause| at(node, cause))?;
    }
    let mut named = name_key.and_then(|key| by_name(graph, key));
    let directed_by_default = graph.attribute("edgedefault").is_some_and(|kind| kind.eq_ignore_ascii_case("directed"));
    for edge in children(graph, "edge") {
        let directed = edge.attribute("directed").map(|flag| flag != "0" && !flag.eq_ignore_ascii_case("false"));
        if directed.unwrap_or(directed_by_default) {
            options.allow_arcs().map_err(|cause| at(if directed.is_some() { edge } else { graph }, cause))?;
        }
        let end = |name| ids.declared(attribute(edge, name)?).map_err(|cause| at(edge, cause));
        let (u, v) = (end("source")?, end("target")?);
        named.as_mut().unwrap_or(&mut ids).join(u, v).map_err(|cause| at(edge, cause))?;
    }
    Ok(named.unwrap_or(ids))
}

/// The vertices under their `name` data, where the ids are just `n0`, `n1`, … as igraph writes them.
fn by_name(graph: Node, key: &str) -> Option<Builder> {
    let mut builder = Builder::default();
    for (index, node) in children(graph, "node").enumerate() {
        let name = children(node, "data").find(|data| data.attribute("key") == Some(key))?.text()?;
        node.attribute("id").filter(|&id| id == format!("n{index}"))?;
        builder.declare(name.trim()).ok()?;
    }
    Some(builder)
}

fn children<'a, 'i>(parent: Node<'a, 'i>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'i>> {
    parent.children().filter(move |child| child.has_tag_name(tag))
}

fn attribute<'a>(element: Node<'a, '_>, name: &str) -> Result<&'a str, ReadError> {
    element.attribute(name).ok_or_else(|| at(element, format!("this {} has no `{name}`", element.tag_name().name())))
}

fn at(element: Node, cause: impl ToString) -> ReadError {
    ReadError::at(element.document().text_pos_at(element.range().start).row as usize, cause)
}
