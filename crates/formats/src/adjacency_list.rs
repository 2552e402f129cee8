//! A line for each vertex, with its neighbours.
//!
//! networkx writes `0 1 2`, each edge once and one graph a file. House of Graphs writes `1: 2 3`, each edge from
//! both ends, and an empty line between graphs. Sage and Python write `{0: [1, 2], …}`.

use std::io::Read;

use crate::builder::{Builder, quoted};
use crate::lines::{LineCounter, Lines, is_comment};
use crate::words::{LISTS, fields, inside, name, spaced_fields, words};
use crate::{ReadError, ReadOptions, Record};

pub(crate) fn read(lines: &mut Lines<impl Read>, options: ReadOptions) -> Result<Option<Record>, ReadError> {
    let mut is_from_networkx = false;
    let (start, text) = loop {
        let Some((line, text)) = lines.next_text()? else { return Ok(None) };
        if !is_comment(text) {
            break (line, text);
        }
        options.heed(text).map_err(|cause| ReadError::at(line, cause))?;
        is_from_networkx |= text.starts_with("# GMT ");
    };
    let (is_dictionary, has_colons) = (text.starts_with('{'), split_at_colon(text).is_some());
    let mut lists = Lists::default();
    lines.again();
    if is_dictionary {
        lists.read_dictionary(lines.document()?.trim(), start)?;
    } else if has_colons {
        while let Some((line, text)) = lines.next_text()?.filter(|(_, text)| !text.is_empty()) {
            if !is_comment(text) {
                lists.add_with_colon(line, text).map_err(|cause| ReadError::at(line, cause))?;
            }
        }
        lists.check_complete(" before the graph ends")?;
        lists.builder.check_symmetric("list", options, |vertex| lists.own_lines[vertex].unwrap_or(start))?;
    } else {
        lists.read_plain(&lines.document()?, start, is_from_networkx)?;
    }
    Ok(Some(lists.builder.finish(start)))
}

#[derive(Default)]
struct Lists {
    builder: Builder,
    /// For each vertex, the line that first names it, and the line that lists its neighbours.
    first_lines: Vec<usize>,
    own_lines: Vec<Option<usize>>,
}

impl Lists {
    fn read_plain(&mut self, text: &str, start: usize, is_from_networkx: bool) -> Result<(), ReadError> {
        let lines = (start..).zip(text.lines().map(str::trim)).filter(|(_, text)| !is_comment(text));
        let is_tabbed = lines.clone().any(|(_, text)| spaced_fields(text).is_some());
        for (line, text) in lines {
            let words = if is_tabbed { fields(text, '\t') } else { words(text) };
            let added = words.and_then(|words| self.add(line, &words, is_tabbed || is_from_networkx));
            added.map_err(|cause| ReadError::at(line, cause))?;
        }
        // Where every vertex should have a line, that shows whether names with spaces were cut in the right places.
        match is_tabbed || is_from_networkx {
            true => self.check_complete("; put a name with spaces in double quotes, and part names in one way"),
            false => Ok(()),
        }
    }

    fn read_dictionary(&mut self, text: &str, start: usize) -> Result<(), ReadError> {
        let entries = inside(text, &LISTS).ok_or_else(|| "expected `{0: [1, 2], …}` and nothing after it".to_owned());
        let mut lines = LineCounter::new(text);
        for entry in entries.and_then(|all| fields(all, ',')).map_err(|cause| ReadError::at(start, cause))? {
            let line = start - 1 + lines.line_of(entry);
            self.add_with_colon(line, entry).map_err(|cause| ReadError::at(line, cause))?;
        }
        Ok(())
    }

    fn add_with_colon(&mut self, line: usize, text: &str) -> Result<(), String> {
        let (head, rest) = split_at_colon(text).ok_or("expected a vertex, a colon and its neighbours")?;
        let mut neighbours = words(rest)?;
        if let [list] = neighbours[..]
            && let Some(list) = inside(list, &LISTS)
        {
            neighbours = words(list)?;
        }
        self.add(line, &[vec![head], neighbours].concat(), true)
    }

    fn add(&mut self, line: usize, words: &[&str], has_one_line: bool) -> Result<(), String> {
        let vertices = words.iter().map(|word| self.builder.vertex(name(word)?)).collect::<Result<Vec<_>, _>>()?;
        self.first_lines.resize(self.builder.order(), line);
        self.own_lines.resize(self.builder.order(), None);
        let Some((&head, neighbours)) = vertices.split_first() else { return Ok(()) };
        if self.own_lines[head].replace(line).is_some() && has_one_line {
            let name = quoted(self.builder.name(head));
            return Err(format!(
                "vertex {name} has a second line; quote names with spaces, and put an empty line between graphs"
            ));
        }
        neighbours.iter().try_for_each(|&other| self.builder.join(head, other))
    }

    fn check_complete(&self, remark: &str) -> Result<(), ReadError> {
        let Some(vertex) = self.own_lines.iter().position(Option::is_none) else { return Ok(()) };
        let cause = format!("{} has no line of its own{remark}", quoted(self.builder.name(vertex)));
        Err(ReadError::at(self.first_lines[vertex], cause))
    }
}

/// The vertex and the neighbours in `1: 2 3`. A name such as `dbr:Paris` has no such colon.
fn split_at_colon(line: &str) -> Option<(&str, &str)> {
    let (head, neighbours) = line.split_once(':')?;
    let ends_head = neighbours.chars().next().is_none_or(|next| next.is_whitespace() || "[{".contains(next))
        || (head.trim_end().parse::<u64>().is_ok() && !neighbours.contains(':'));
    match words(head).ok()?[..] {
        [head] if ends_head => Some((head, neighbours)),
        _ => None,
    }
}
