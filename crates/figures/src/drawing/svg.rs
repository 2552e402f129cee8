//! A scene in SVG. It uses attributes and no style sheet, so that editors and converters all show the same.

use std::fmt::{self, Display, Formatter};

use super::scene::{Layer, Look, Node, Scene, Stroke};
use crate::markup::{Tenths, open_svg, write_text};

pub struct Svg<'a>(pub &'a Scene);

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        open_svg(f, self.0.frame().grown(8.0), &self.0.title)?;
        self.0.layers.iter().try_for_each(|layer| write_layer(f, layer))?;
        writeln!(f, "</svg>")
    }
}

fn write_layer(f: &mut Formatter, layer: &Layer) -> fmt::Result {
    writeln!(f, "<g{}>", if layer.is_step { r#" class="step""# } else { "" })?;
    if !layer.edges.is_empty() {
        match layer.stroke {
            Stroke::Copy(colour) => writeln!(f, r#"<g fill="none" stroke="{colour}" stroke-width="7">"#)?,
            Stroke::Removed => writeln!(f, r##"<g fill="none" stroke="#CCC" stroke-dasharray="1 3">"##)?,
            Stroke::Plain => writeln!(f, r##"<g fill="none" stroke="#555" stroke-width="1.1">"##)?,
        }
        for edge in &layer.edges {
            match edge.control {
                Some(control) => writeln!(f, r#"<path d="M{}Q{control} {}"/>"#, edge.from, edge.to)?,
                None => writeln!(f, r#"<path d="M{}L{}"/>"#, edge.from, edge.to)?,
            }
        }
        writeln!(f, "</g>")?;
    }
    layer.nodes.iter().try_for_each(|node| write_node(f, node))?;
    writeln!(f, "</g>")
}

fn write_node(f: &mut Formatter, node: &Node) -> fmt::Result {
    let (size, corner) = (node.size(), node.at - node.size() * 0.5);
    let [x, y, width, height, round] = [corner.x, corner.y, size.x, size.y, size.y / 2.0].map(Tenths);
    let mut outline =
        |paint: fmt::Arguments| writeln!(f, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {paint}/>"#);
    match node.look {
        Look::Plain => outline(format_args!(r##"rx="{round}" fill="#FFF" stroke="#222" stroke-width="1.1""##))?,
        Look::Opening(colour) => {
            outline(format_args!(r##"fill="{}" stroke="#000" stroke-width="2""##, colour.tint(55)))?
        }
        Look::Taken(colour) => {
            outline(format_args!(r#"rx="{round}" fill="{}" stroke="{colour}" stroke-width="2""#, colour.tint(25)))?;
        }
        Look::Stranded => {
            outline(format_args!(
                r##"rx="{round}" fill="#DDD" stroke="#777" stroke-width="1.1" stroke-dasharray="2.5 2""##
            ))?;
        }
        Look::Removed => outline(format_args!(r##"rx="{round}" fill="#FFF" stroke="#CCC""##))?,
        Look::Badge => outline(format_args!(r##"rx="{round}" fill="#000" stroke="#FFF""##))?,
        Look::Caption => {}
    }
    let ink = match node.look {
        Look::Badge => r##" fill="#FFF" font-weight="bold""##,
        Look::Stranded => r##" fill="#555""##,
        Look::Removed => r##" fill="#AAA""##,
        _ => "",
    };
    if node.text.is_empty() { Ok(()) } else { write_text(f, node.at, node.look.font_size(), ink, &node.text) }
}
