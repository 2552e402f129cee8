//! A scene in TikZ, with its styles named at the top so that an author can change them.

use std::fmt::{self, Display, Formatter, Write};

use super::scene::{BADGE, Look, Scene, Stroke, VERTEX};
use crate::geometry::Point;
use crate::markup::{PALETTE, Tenths};

/// TeX points to a pixel.
const POINTS: f64 = 0.7;
/// The largest picture, in points: about 16 cm by 22 cm. Larger ones shrink, which also keeps them in TeX's range.
const PAGE: Point = Point { x: 455.0, y: 625.0 };
/// Coordinates are in tens of pixels, since TeX's numbers end at 16,383.
const STEP: f64 = 10.0;

pub struct Tikz<'a>(pub &'a Scene);

impl Display for Tikz<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let frame = self.0.frame();
        let shrink = (PAGE.x / frame.size().x).min(PAGE.y / frame.size().y).min(POINTS) / POINTS;
        write_preamble(f, shrink)?;
        let place = |at: Point| format!("({:.2},{:.2})", (at.x - frame.low.x) / STEP, (frame.high.y - at.y) / STEP);
        for layer in &self.0.layers {
            let style = match layer.stroke {
                Stroke::Plain => "link".to_owned(),
                Stroke::Copy(colour) => format!("copy=matcher {}", colour.name),
                Stroke::Removed => "removed link".to_owned(),
            };
            for edge in &layer.edges {
                // TikZ's curves are cubic, and this is the quadratic one exactly.
                let handle = |end: Point, control: Point| place(end + (control - end) * (2.0 / 3.0));
                let course = edge.control.map_or("--".to_owned(), |control| {
                    format!(".. controls {} and {} ..", handle(edge.from, control), handle(edge.to, control))
                });
                writeln!(f, r"  \draw[{style}] {} {course} {};", place(edge.from), place(edge.to))?;
            }
            for node in &layer.nodes {
                let style = match node.look {
                    Look::Plain => "vertex".to_owned(),
                    Look::Opening(colour) => format!("opening=matcher {}", colour.name),
                    Look::Taken(colour) => format!("reply=matcher {}", colour.name),
                    Look::Stranded => "stranded".to_owned(),
                    Look::Removed => "removed".to_owned(),
                    Look::Badge => "round".to_owned(),
                    Look::Caption => "caption".to_owned(),
                };
                writeln!(f, r"  \node[{style}] at {} {{{}}};", place(node.at), Tex(&node.text))?;
            }
        }
        writeln!(f, "\\end{{tikzpicture}}%\n\\csname matcherend\\endcsname")
    }
}

fn write_preamble(f: &mut Formatter, shrink: f64) -> fmt::Result {
    let [unit, thin, bold, thick] = [STEP, 0.9, 1.8, 6.5].map(|pixels| format!("{:.4}pt", pixels * POINTS * shrink));
    let [vertex, badge] = [VERTEX, BADGE].map(|pixels| Tenths(pixels * POINTS));
    // Rounding a little short of half the height leaves TikZ a straight piece to join the corners with.
    let [vertex_corner, badge_corner] =
        [VERTEX, BADGE].map(|pixels| format!("{:.3}pt", 0.495 * pixels * POINTS * shrink));
    write!(
        f,
        r"% Compile this file alone, or \input it in a document that has \usepackage{{tikz}}.
\ifdefined\tikzpicture\else
  \documentclass{{article}}\usepackage[margin=2cm]{{geometry}}\usepackage{{tikz}}
  \pagestyle{{empty}}\def\matcherend{{\end{{document}}}}\begin{{document}}\centering
\fi
\begin{{tikzpicture}}[x={unit}, y={unit},
    every node/.style={{scale={shrink:.4}, inner xsep=2pt, inner ysep=0pt, font=\fontsize{{8}}{{8}}\selectfont}},
    link/.style={{black!67, line width={thin}}},
    copy/.style={{#1, line width={thick}}},
    vertex/.style={{draw, fill=white, line width={thin}, minimum size={vertex}pt, rounded corners={vertex_corner}}},
    opening/.style={{vertex, sharp corners, fill=#1!55, line width={bold}}},
    reply/.style={{vertex, draw=#1, fill=#1!25, line width={bold}}},
    stranded/.style={{vertex, draw=black!53, fill=black!13, text=black!67, dash pattern=on {bold} off {bold}}},
    removed/.style={{vertex, draw=black!20, text=black!33}},
    removed link/.style={{link, black!20, dotted}},
    round/.style={{fill=black, text=white, font=\fontsize{{7}}{{7}}\bfseries, minimum size={badge}pt, rounded corners={badge_corner}}},
    caption/.style={{font=\fontsize{{9}}{{9}}\selectfont, text height=6.5pt, text depth=2pt}}]
"
    )?;
    PALETTE.iter().try_for_each(|colour| {
        let [red, green, blue] = colour.rgb;
        writeln!(f, r"  \definecolor{{matcher {}}}{{RGB}}{{{red},{green},{blue}}}", colour.name)
    })
}

/// Text that stays text, and compiles under any engine with no further package.
struct Tex<'a>(&'a str);

/// The accented letters that LaTeX can set in its default font encoding.
const ACCENTED: &str = "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿ\
                        ĂăĆćČčĎďĚěĞğİıŁłŃńŇňŐőŒœŘřŚśŞşŠšŢţŤťŮůŰűŹźŻżŽž–—…";

/// The names of the letters from α to ω, with the omicron that TeX lacks.
const GREEK: &str = "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi mathit{o} pi rho \
                     varsigma sigma tau upsilon varphi chi psi omega";

impl Display for Tex<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            'α'..='ω' => write!(f, r"$\{}$", GREEK.split(' ').nth(letter as usize - 'α' as usize).ok_or(fmt::Error)?),
            '×' => f.write_str(r"$\times$"),
            // Braces stop the ligature of two hyphens.
            '-' => f.write_str("{-}{}"),
            '\t' | '\n' | '\r' => f.write_char(' '),
            _ if letter.is_ascii_alphanumeric() || " .,:;()[]/+=*@?!".contains(letter) => f.write_char(letter),
            _ if ACCENTED.contains(letter) => f.write_char(letter),
            // The typewriter font has every ASCII sign at its own code.
            '!'..='~' => write!(f, r"{{\ttfamily\char{}}}", letter as u32),
            _ if letter.is_control() => write!(f, "[U+{:04X}]", letter as u32),
            _ => write!(f, r#"\ifdefined\Umathcode\symbol{{{0}}}\else[U+{0:04X}]\fi{{}}"#, letter as u32),
        })
    }
}
