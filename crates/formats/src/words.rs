//! Cuts a line of a plain-text format into words.

use crate::builder::{number, quoted};

/// The words of `line` before any `#` comment. Spaces part them, or else commas or semicolons do.
///
/// A word runs on within quotes and through brackets, as the name `(0, 1)` does. The `#` in `C#` is no comment.
pub(crate) fn words(line: &str) -> Result<Vec<&str>, String> {
    let (words, gaps): (Vec<_>, Vec<_>) =
        split(line, |c| c.is_whitespace() || matches!(c, ',' | ';'))?.into_iter().unzip();
    let marked = gaps.iter().skip(1).filter(|gap| gap.contains([',', ';'])).count();
    if marked > 0 && marked + 1 < words.len() {
        return Err("both spaces and punctuation part the names; put a name that holds either in double quotes".into());
    }
    Ok(words)
}

/// The words of a line that has tabs between them, if that makes a name with a space in it.
pub(crate) fn spaced_fields(line: &str) -> Option<Vec<&str>> {
    let is_spaced = |field: &&str| {
        words(field).map_or(true, |words| words.len() > 1 && words.iter().any(|word| number(word).is_none()))
    };
    line.contains('\t')
        .then(|| fields(line, '\t').ok())
        .flatten()
        .filter(|all| all.len() > 1 && all.iter().any(is_spaced))
}

/// The pieces of `line` between one kind of separator.
pub(crate) fn fields(line: &str, separator: char) -> Result<Vec<&str>, String> {
    let fields = split(line, |c| c == separator)?.into_iter().map(|(field, _)| field.trim());
    Ok(fields.filter(|field| !field.is_empty()).collect())
}

/// The vertex that `word` names. Arrows, lists and the like are names only within quotes.
pub(crate) fn name(word: &str) -> Result<&str, String> {
    if let Some(inside) = ['"', '\''].iter().find_map(|&quote| word.strip_prefix(quote)?.strip_suffix(quote)) {
        return Ok(inside);
    }
    let is_notation = !word.contains(|c: char| c.is_alphanumeric() || c == '(')
        || word.starts_with(['[', '{', '\\'])
        || word.ends_with(':')
        || ["->", "<-", "--", "|"].iter().any(|sign| word.contains(sign));
    if is_notation {
        Err(format!("{} has no place here; if it is a name, put it in double quotes", quoted(word)))
    } else {
        Ok(word)
    }
}

/// What `word` holds, if it is in one of these kinds of brackets.
pub(crate) fn inside<'a>(word: &'a str, brackets: &[[char; 2]]) -> Option<&'a str> {
    brackets.iter().find_map(|&[open, close]| word.strip_prefix(open)?.strip_suffix(close))
}

pub(crate) const TUPLE: [char; 2] = ['(', ')'];
pub(crate) const LISTS: [[char; 2]; 2] = [['[', ']'], ['{', '}']];

/// Each word, with the gap before it.
fn split(mut rest: &str, is_separator: impl Fn(char) -> bool + Copy) -> Result<Vec<(&str, &str)>, String> {
    let mut words = Vec::with_capacity(4);
    loop {
        let start = rest.trim_start_matches(|c| is_separator(c) || c == ' ');
        if start.is_empty() || start.starts_with('#') {
            return Ok(words);
        }
        let length = word_length(start, is_separator);
        let length = length.ok_or_else(|| format!("a quote or bracket in {} is never closed", quoted(start)))?;
        words.push((&start[..length], &rest[..rest.len() - start.len()]));
        rest = &start[length..];
    }
}

fn word_length(text: &str, is_separator: impl Fn(char) -> bool) -> Option<usize> {
    let (mut depth, mut quote, mut before) = (0usize, None, ' ');
    for (index, character) in text.char_indices() {
        match (quote, character) {
            (Some(open), _) if character == open && before != '\\' => quote = None,
            (Some(_), _) => {}
            // An apostrophe, as in `a'`, opens nothing.
            (_, '"' | '\'') if " ([{,:".contains(before) => quote = Some(character),
            (_, '(' | '[' | '{') => depth += 1,
            (_, ')' | ']' | '}') => depth = depth.checked_sub(1)?,
            _ if depth == 0 && (is_separator(character) || (before, character) == (' ', '#')) => return Some(index),
            _ => {}
        }
        before = character;
    }
    (depth == 0 && quote.is_none()).then_some(text.len())
}
