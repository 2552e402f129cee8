//! The figures, read back as a browser or TeX would read them.

mod drawing;
mod plot;

use roxmltree::{Document, Node};

/// Text that would be markup, a macro or a broken file if it were not escaped.
const AWKWARD: [&str; 4] = ["</text><script>alert(1)</script>", "a&b \"c\"", r"\input{x} $_^%#~", "Erdős 東"];

fn elements<'a>(svg: &'a Document, tag: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    svg.descendants().filter(move |node| node.has_tag_name(tag))
}

fn texts<'a>(svg: &'a Document) -> Vec<&'a str> {
    elements(svg, "text").filter_map(|node| node.text()).collect()
}

fn number(node: Node, attribute: &str) -> f64 {
    node.attribute(attribute).unwrap().parse().unwrap()
}
