//! Writes a user's vertex name into a cell of a table.

use std::borrow::Cow;

/// What makes a spreadsheet run a cell that starts with it.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

/// A vertex name as it may stand in a cell, alone or in a list: one word, on one line, that no spreadsheet runs.
///
/// Most names stay as they are. The rest go in double quotes, with backslash escapes.
///
/// ```
/// use matcher_formats::vertex_label;
/// assert_eq!(vertex_label("C#"), "C#");
/// assert_eq!(vertex_label("(0, 1)"), r#""(0, 1)""#);
/// assert_eq!(vertex_label("=1+1"), r#""=1+1""#);
/// assert_eq!(vertex_label("a;=1+1"), r#""a;\=1+1""#);
/// ```
pub fn vertex_label(name: &str) -> Cow<'_, str> {
    // Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
    let is_risky = |cell: &str| cell.chars().next().is_none_or(|c| FORMULA_STARTS.contains(&c) || "'\" ".contains(c));
    if !name.split(';').any(is_risky) && !name.contains(|c: char| c.is_whitespace() || c.is_control()) {
        return Cow::Borrowed(name);
    }
    let mut label = String::from('"');
    for (index, character) in name.char_indices() {
        if character.is_control() {
            label.extend(character.escape_default());
            continue;
        }
        if matches!(character, '"' | '\\') || (label.ends_with(';') && is_risky(&name[index..])) {
            label.push('\\');
        }
        label.push(character);
    }
    Cow::Owned(label + "\"")
}
