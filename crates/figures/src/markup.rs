//! Text and numbers as SVG writes them, and the colours that all figures share.

use std::fmt::{self, Display, Formatter, Write};

use crate::geometry::{Frame, Point};

/// Okabe and Ito's colours for colour-blind readers, less black and the yellow that fades in print.
pub const PALETTE: [Colour; 6] = [
    Colour { name: "blue", rgb: [0x00, 0x72, 0xB2] },
    Colour { name: "orange", rgb: [0xE6, 0x9F, 0x00] },
    Colour { name: "green", rgb: [0x00, 0x9E, 0x73] },
    Colour { name: "purple", rgb: [0xCC, 0x79, 0xA7] },
    Colour { name: "sky", rgb: [0x56, 0xB4, 0xE9] },
    Colour { name: "red", rgb: [0xD5, 0x5E, 0x00] },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour {
    pub name: &'static str,
    pub rgb: [u8; 3],
}

impl Colour {
    /// This colour at `percent` strength on white.
    pub fn tint(self, percent: u16) -> Self {
        Self { rgb: self.rgb.map(|part| 255 - (u16::from(255 - part) * percent / 100) as u8), ..self }
    }
}

impl Display for Colour {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let [red, green, blue] = self.rgb;
        write!(f, "#{red:02X}{green:02X}{blue:02X}")
    }
}

/// Text that stays text in an element or a quoted attribute.
pub struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\t' | '\n' | '\r' => f.write_char(' '),
            // XML has no way to write these.
            '\0'..' ' | '\u{FFFE}' | '\u{FFFF}' => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(letter),
        })
    }
}

/// A length to the nearest tenth.
pub struct Tenths(pub f64);

impl Display for Tenths {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let tenths = (self.0 * 10.0).round() as i64;
        let sign = if tenths < 0 { "-" } else { "" };
        match (tenths.abs() / 10, tenths.abs() % 10) {
            (whole, 0) => write!(f, "{sign}{whole}"),
            (whole, part) => write!(f, "{sign}{whole}.{part}"),
        }
    }
}

impl Display for Point {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{},{}", Tenths(self.x), Tenths(self.y))
    }
}

/// About how wide `text` is in Helvetica of the given size.
pub fn text_width(text: &str, size: f64) -> f64 {
    let ems = text.chars().map(|letter| match letter {
        ' ' | 'f' | 'i' | 'j' | 'l' | 'r' | 't' | 'I' | ',' | '.' | ':' | '/' | '(' | ')' | '\'' => 0.31,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '\u{2E80}'.. => 1.0,
        'A'..='Z' | '&' => 0.72,
        _ => 0.56,
    });
    size * ems.sum::<f64>()
}

/// Opens an `<svg>` element that shows `frame` on white.
pub fn open_svg(f: &mut Formatter, frame: Frame, title: &str) -> fmt::Result {
    let [x, y, width, height] = [frame.low.x, frame.low.y, frame.size().x, frame.size().y].map(Tenths);
    writeln!(
        f,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="12" text-anchor="middle">
<title>{}</title>
<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="#FFF"/>"##,
        Escaped(title)
    )
}

/// Writes `text` in the given size, vertically centred on `at`. `attributes` is empty or starts with a space.
pub fn write_text(f: &mut Formatter, at: Point, size: f64, attributes: &str, text: &str) -> fmt::Result {
    let [x, y, size] = [at.x, at.y + 0.35 * size, size].map(Tenths);
    writeln!(f, r#"<text x="{x}" y="{y}" font-size="{size}"{attributes}>{}</text>"#, Escaped(text))
}
