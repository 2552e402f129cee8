//! Every stored file gives the orders and sizes in the manifest, or an error that names the cause listed there.

use std::fs::{self, File};
use std::path::Path;

use matcher_formats::{Format, ReadError, Reader};
use matcher_graph::Graph;

/// The line and the words by which a message shows each cause in the manifest.
fn expected_error(cause: &str) -> (usize, &str) {
    match cause {
        "line 2 is cut short" => (2, "cut short"),
        "line 1 is too long" => (1, "too long"),
        "line 1 holds a byte outside the graph6 range" => (1, "outside the graph6 range"),
        "line too long; a backslash was doubled in copying" => (1, "too long: a backslash was doubled in copying"),
        "line 1 has no order" => (1, "no order"),
        "an incremental line with no graph before it" => (1, "line with no graph before it"),
        _ => (1, cause),
    }
}

#[test]
fn files_agree_with_the_manifest() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data");
    let manifest = fs::read_to_string(data.join("manifest.tsv")).unwrap();
    assert!(manifest.lines().count() > 30);
    for row in manifest.lines().skip(1) {
        let [file, orders, sizes, cause] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let reader = Reader::new(File::open(data.join(file)).unwrap(), Format::from_path(file));
        match reader.map(|record| Ok(record?.decode()?.graph)).collect::<Result<Vec<_>, ReadError>>() {
            Ok(graphs) => {
                let list =
                    |of: fn(&Graph) -> usize| graphs.iter().map(|g| of(g).to_string()).collect::<Vec<_>>().join(",");
                assert_eq!([&*list(Graph::order), &*list(Graph::size), ""], [orders, sizes, cause], "{file}");
            }
            Err(error) => {
                let (line, words) = expected_error(cause);
                assert!(
                    !cause.is_empty() && error.line == Some(line) && error.cause.contains(words),
                    "{file}: {error}"
                );
            }
        }
    }
}

#[test]
fn extensions_choose_the_format_in_either_case() {
    assert_eq!(Format::from_path("a.b/Edges.CSV"), Format::Table);
    assert_eq!(Format::from_path("graphs.txt"), Format::Graph6);
    assert_eq!(Format::from_path("-"), Format::Graph6);
    assert!("dot".parse::<Format>().unwrap_err().contains("graph6, edgelist, csv"));
}
