//! Opens an input, and settles its format.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;
use matcher_graph::{Graph, graph6};

use crate::lines::{Lines, MAX_LINE, without_mark};
use crate::{Entry, Format, ReadError, ReadOptions, Reader, foreign, showg};

type Input = Box<dyn Read + Send>;

impl Reader<Input> {
    /// A reader of the file at `path`, where `-` is standard input. See [`Reader::named`].
    pub fn open(path: impl AsRef<Path>, options: ReadOptions) -> Result<Self, ReadError> {
        match path.as_ref() {
            path if path == "-" => Self::named(io::stdin(), path, options),
            path => Self::named(File::open(path).map_err(ReadError::whole)?, path, options),
        }
    }

    /// A reader of `input`, which may be gzipped. Its format is that of the `options`, or of a first line that names
    /// one, or of the extension of `name`; or else graph6, or the only one that fits.
    pub fn named(
        input: impl Read + Send + 'static,
        name: impl AsRef<Path>,
        options: ReadOptions,
    ) -> Result<Self, ReadError> {
        let (head, rest) = read_head(input).map_err(ReadError::whole)?;
        let mut lines = head.split(|&byte| byte == b'\n').map(|line| without_mark(line).trim_ascii());
        let first = lines.find(|line| !is_preamble(line)).unwrap_or_default();
        if let Some(remedy) = foreign::recognise(first, name.as_ref(), options.format.is_none()) {
            return Err(ReadError::whole(remedy));
        }
        let text = String::from_utf8_lossy(first).into_owned();
        let declared = match text.trim_start_matches('%').split(' ').next() {
            Some("MatrixMarket") => Some(Format::MatrixMarket),
            Some("Graph") if showg::heading(&text).is_some() => Some(Format::Showg),
            _ => None,
        };
        let format = options.format.or(declared).or(Format::of_extension(name.as_ref()));
        let input = Cursor::new(head).chain(rest);
        let (input, format): (Input, _) = match format.or(may_be_graph6(&text).then_some(Format::Graph6)) {
            Some(format) => (Box::new(input), format),
            None => {
                let document = Lines::new(input).document()?;
                let format = only_fit(&document, &text, options)?;
                (Box::new(Cursor::new(document)), format)
            }
        };
        Ok(Self::with(input, ReadOptions { format: Some(format), ..options }))
    }
}

/// The input as far as its first line that says anything, and the rest.
fn read_head(input: impl Read + Send + 'static) -> io::Result<(Vec<u8>, impl Read + Send)> {
    let mut input: Box<dyn BufRead + Send> = Box::new(BufReader::new(input));
    if input.fill_buf()?.starts_with(&[0x1f, 0x8b]) {
        input = Box::new(BufReader::new(MultiGzDecoder::new(input)));
    }
    let (mut head, mut start, mut bounded) = (Vec::new(), 0, input.take(MAX_LINE as u64));
    while bounded.read_until(b'\n', &mut head)? > 0 && is_preamble(without_mark(&head[start..]).trim_ascii()) {
        start = head.len();
    }
    Ok((head, bounded.into_inner()))
}

fn is_preamble(line: &[u8]) -> bool {
    matches!(line, [] | [b'#', ..])
}

/// A damaged line counts, so that its error says what is wrong with it. JSON and DIMACS may start with a lone sign.
fn may_be_graph6(line: &str) -> bool {
    let is_other = line.contains([' ', '\t', ',', '"', '<', '%']) || line.starts_with(|c: char| c.is_ascii_digit());
    line.starts_with('>') || !(is_other || ["{", "[", "c"].contains(&line))
}

/// The format of a file that cannot be graph6, if there is no doubt of it.
fn only_fit(document: &str, first_line: &str, options: ReadOptions) -> Result<Format, ReadError> {
    if first_line
        .split([' ', '\t', ','])
        .next()
        .is_some_and(|word| graph6::is_normal(word.as_bytes()) && Graph::from_graph6(word).is_ok())
    {
        return Err(ReadError::whole(
            "this starts with a graph6 string and more; keep only the strings, as `cut -f1` does, or name the format with --input-format",
        ));
    }
    // LGL writes `# VERTEX` above each list of neighbours, which with their weights look like edges.
    let is_heading = |line: &&str| line.strip_prefix("# ").is_some_and(|name| !name.trim().contains(' '));
    if document
        .lines()
        .take(1)
        .chain(document.lines().skip_while(|line| line.starts_with('#')))
        .filter(is_heading)
        .count()
        > 1
    {
        return Err(ReadError::whole(foreign::recognise(b"", "x.lgl".as_ref(), true).unwrap_or_default()));
    } else if first_line.starts_with('<') {
        return Ok(Format::GraphMl);
    }
    let read = |format| -> Result<Vec<Entry>, ReadError> {
        let reader = Reader::with(document.as_bytes(), ReadOptions { format: Some(format), ..options });
        // A few graphs show the format.
        reader.take(100).map(|record| record?.decode()).collect()
    };
    let (mut fits, mut nearest) = (Vec::new(), None::<(Format, ReadError)>);
    // Nothing has the shape of the first three by chance, while many lines of words would pass as the others.
    let strict = [Format::Json, Format::Dimacs, Format::Matrix];
    for format in strict.into_iter().chain([Format::Showg, Format::AdjacencyList, Format::Table, Format::EdgeList]) {
        match read(format) {
            Ok(entries) if strict.contains(&format) && !entries.is_empty() => return Ok(format),
            Ok(entries) if entries.iter().any(|entry| entry.graph.size() > 0) => fits.push((format, entries)),
            Err(error) if nearest.as_ref().is_none_or(|(_, best)| error.line >= best.line) => {
                nearest = Some((format, error))
            }
            _ => {}
        }
    }
    let is_numbered = |(_, entries): &(Format, Vec<Entry>)| {
        entries.iter().flat_map(|entry| entry.names.iter().flatten()).all(|name| name.parse::<u64>().is_ok())
    };
    // A weight or a header would pass for a vertex in an adjacency list.
    if fits.iter().any(is_numbered) {
        fits.retain(is_numbered);
    }
    let advice = |(format, entries): &(Format, Vec<Entry>)| {
        let (order, size) = (entries[0].graph.order(), entries[0].graph.size());
        let contents = match format {
            Format::Showg => "counts and then edges",
            Format::AdjacencyList => "a vertex and then its neighbours on each line",
            Format::Table => "a table of edges or a matrix",
            _ => "an edge on each line",
        };
        format!("if it holds {contents} ({order} vertices, {size} edges), give --input-format {format}")
    };
    Err(match (&fits[..], nearest) {
        ([.., last @ (Format::EdgeList, entries)], _)
            if is_numbered(last) && fits.iter().all(|fit| fit.1 == *entries) =>
        {
            return Ok(Format::EdgeList);
        }
        ([], Some((format, ReadError { line, cause }))) => {
            let cause = format!("this is not graph6, and no other format fits; as {format}, the nearest: {cause}");
            ReadError { line, cause }
        }
        _ => {
            let advice: Vec<_> = fits.iter().rev().map(advice).collect();
            ReadError::whole(format!("this is not graph6; {}", advice.join("; ")))
        }
    })
}
