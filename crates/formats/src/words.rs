//! Cuts a line of a plain-text format into vertex names and numbers.

use super::builder::quoted;

/// The words of `line` before any `#` comment. Spaces part them, or else commas or semicolons do.
///
/// A word may be in double quotes, and runs on through brackets, as the name `(0, 1)` does. The `#` in `C#` is no comment.
pub(super) fn words(line: &str) -> Result<Vec<&str>, String> {
    let (mut words, mut rest, mut punctuated) = (Vec::with_capacity(4), line, None);
    loop {
        let start = rest.trim_start_matches(is_separator);
        if start.is_empty() || start.starts_with('#') {
            return Ok(words);
        }
        let has_mark = rest[..rest.len() - start.len()].contains([',', ';']);
        if !words.is_empty() && *punctuated.get_or_insert(has_mark) != has_mark {
            return Err(
                "both spaces and punctuation part the names; put a name that holds either in double quotes".into()
            );
        }
        let split = match start.strip_prefix('"') {
            Some(inside) => inside.split_once('"'),
            None => word_length(start).map(|length| start.split_at(length)),
        };
        let (word, after) = split.ok_or_else(|| format!("a quote or bracket in {} is never closed", quoted(start)))?;
        words.push(word);
        rest = after;
    }
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';')
}

fn word_length(text: &str) -> Option<usize> {
    // The attributes that networkx writes last may hold any bracket.
    if text.starts_with("{'") && text.ends_with('}') && text.contains("': ") {
        return Some(text.len());
    }
    let mut depth = 0usize;
    for (index, character) in text.char_indices() {
        match character {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ if depth == 0 && is_separator(character) => return Some(index),
            _ => {}
        }
    }
    (depth == 0).then_some(text.len())
}
