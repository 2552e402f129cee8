//! Tables for a paper, which need only the `booktabs` package.

use std::io::{self, Write};

use crate::Column;

/// A `tabular` cannot break across pages, so a longer table is several.
pub const PAGE_ROWS: usize = 40;

pub fn print(columns: &[Column], page: &[Vec<String>], out: &mut impl Write) -> io::Result<()> {
    let alignment: String = columns.iter().map(|column| if column.is_literal { 'r' } else { 'l' }).collect();
    let header: Vec<_> = columns.iter().map(|column| escaped(&column.name)).collect();
    writeln!(out, "\\begin{{tabular}}{{{alignment}}}\n\\toprule\n{} \\\\\n\\midrule", header.join(" & "))?;
    page.iter().try_for_each(|row| writeln!(out, "{} \\\\", row.join(" & ")))?;
    writeln!(out, "\\bottomrule\n\\end{{tabular}}")
}

pub fn shown(cell: String, column: &Column) -> String {
    match &*cell {
        "" => cell,
        "inf" if column.is_literal => r"$\infty$".to_owned(),
        _ if column.is_literal && cell.starts_with('-') => format!("${cell}$"),
        _ if column.name == "graph6" => format!("\\texttt{{{}}}", escaped(&cell)),
        _ => escaped(&cell),
    }
}

/// `text` as LaTeX that prints it, in any font encoding.
fn escaped(text: &str) -> String {
    let mut latex = String::new();
    for (index, character) in text.char_indices() {
        let command = match character {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => &format!("\\{character}"),
            '\\' => r"\textbackslash{}",
            '~' => r"\textasciitilde{}",
            '^' => r"\textasciicircum{}",
            '`' => r"\textasciigrave{}",
            '|' => r"\textbar{}",
            '<' => r"\textless{}",
            '>' => r"\textgreater{}",
            '"' => r"\texttt{\char34}",
            '≤' => r"$\le$",
            '≥' => r"$\ge$",
            '≠' => r"$\ne$",
            '≡' => r"$\equiv$",
            '−' => "$-$",
            '⌈' => r"$\lceil$",
            '⌉' => r"$\rceil$",
            '⌊' => r"$\lfloor$",
            '⌋' => r"$\rfloor$",
            'μ' => r"$\mu$",
            'ν' => r"$\nu$",
            'ε' => r"$\varepsilon$",
            // After the end of a row, these would be read as its options.
            '[' | '*' if index == 0 => &format!("{{{character}}}"),
            // Two of them would join into a dash or a quotation mark.
            '-' | '\'' | ',' if text[index + 1..].starts_with(character) => &format!("{character}{{}}"),
            _ if character.is_control() => " ",
            _ => &character.to_string(),
        };
        latex += command;
    }
    latex
}
