//! Formats that are not read, and how to convert each.

use std::path::Path;

use crate::format::extension;

const BY_IGRAPH: &str =
    "convert it with: python -c 'import igraph; igraph.read(\"FILE\", format=\"KIND\").write(\"graph.graphml\")'";
const BY_GRAPHVIZ: &str = r#"convert it with Graphviz: gvpr 'N{printf("\"%s\"\n",name)} E{printf("\"%s\" \"%s\"\n",tail.name,head.name)}' FILE > graph.adjlist"#;
const BY_NETWORKX: &str =
    "convert it with: python -c 'import networkx as nx; nx.write_graphml(nx.read_KIND(\"FILE\"), \"graph.graphml\")'";
const BY_NAUTY: &str = "have the program that wrote it write graph6, as plantri does with -g";

/// The name of a format, its extensions, how its first line starts, and the remedy.
type Foreign = (&'static str, &'static [&'static str], &'static [&'static [u8]], &'static str);

const FOREIGN: [Foreign; 13] = [
    ("GML", &["gml"], &[b"graph [", b"graph[", b"Creator \""], BY_IGRAPH),
    ("Pajek", &["net", "paj", "pajek"], &[b"*Vertices ", b"*vertices ", b"*Network ", b"*network "], BY_IGRAPH),
    ("LGL", &["lgl"], &[], BY_IGRAPH),
    ("DOT", &["dot", "gv"], &[b"/* Created by igraph"], BY_GRAPHVIZ),
    ("GEXF", &["gexf"], &[b"<gexf"], BY_NETWORKX),
    ("LEDA", &["gw", "leda"], &[b"LEDA.GRAPH"], BY_NETWORKX),
    (
        "TSPLIB",
        &["hcp", "tsp"],
        &[b"NAME : ", b"NAME: "],
        "write `p edge ORDER SIZE` above its edges alone, and give --input-format dimacs",
    ),
    ("multicode", &["mc"], &[b">>multi_code"], BY_NAUTY),
    (
        "GENREG's text",
        &["asc"],
        &[b"Graph 1:"],
        "keep just the lines `V : …` of each graph's first block, and give --input-format adjlist",
    ),
    ("dreadnaut's text", &["dre"], &[b"!Graph "], "run showg or listg without -c and -d"),
    ("a spreadsheet or a zip file", &["xlsx", "xls", "ods", "zip"], &[b"PK\x03\x04"], "save it as CSV, or unpack it"),
    ("compressed, and not with gzip", &["bz2", "xz", "zst"], &[b"\xfd7zXZ"], "unpack it"),
    ("UTF-16", &[], &[b"\xff\xfe", b"\xfe\xff"], "save the file as UTF-8"),
];

/// What to tell the user, if the first `line` or the extension is that of a format which is not read.
pub(crate) fn recognise(line: &[u8], path: &Path, heed_extension: bool) -> Option<String> {
    let text = String::from_utf8_lossy(line);
    let extension = match text.trim_start_matches("strict ").trim_start_matches("di").strip_prefix("graph") {
        Some("") => "gml".to_owned(),
        Some(rest)
            if rest.starts_with([' ', '{']) && rest.contains('{') && !rest.contains("{}") && !rest.contains("{'") =>
        {
            "dot".to_owned()
        }
        _ if text.starts_with(";n") && text.contains(|c: char| c.is_ascii_digit()) => "dre".to_owned(),
        _ => extension(path).filter(|_| heed_extension).unwrap_or_default(),
    };
    let is_it = |(_, extensions, starts, _): &&Foreign| {
        extensions.contains(&&*extension) || starts.iter().any(|start| line.starts_with(start))
    };
    let (name, .., remedy) = FOREIGN.iter().find(is_it)?;
    Some(format!("this is {name}, which is not read; {}", remedy.replace("KIND", &name.to_lowercase())))
}
