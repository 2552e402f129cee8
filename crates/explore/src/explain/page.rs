//! An explanation as text and as a web page.

use std::fmt;

use itertools::Itertools;
use matcher_figures::{Drawing, to_svg};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Analysis, Explanation};

/// A sketch that is wider than this goes above its cases, and not beside them.
const WIDEST_BESIDE: usize = 24;

const STYLE: &str = "\
.explanation h2, .explanation h3 { break-after: avoid }
.explanation figure { display: inline-block; vertical-align: top; margin: 0 1.5em 1em 0; break-inside: avoid }
.explanation figcaption { font-size: 90%; width: 0; min-width: max(100%, 14em) }
.explanation svg { max-width: 100%; height: auto }";

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.title)?;
        self.notes.iter().try_for_each(|note| writeln!(f, "{note}"))?;
        for section in &self.sections {
            writeln!(f, "\n{}", section.heading)?;
            section.notes.iter().try_for_each(|note| writeln!(f, "{note}"))?;
            section.positions.iter().try_for_each(|position| position.fmt(f))?;
        }
        Ok(())
    }
}

impl fmt::Display for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.heading)?;
        let (sketch, cases) = (self.sketch.iter(), self.cases.iter().map(|(case, _)| case));
        let width = sketch.clone().map(|line| line.chars().count()).max().unwrap_or(0);
        if width == 0 || width > WIDEST_BESIDE {
            return sketch.chain(cases).try_for_each(|line| writeln!(f, "  {line}"));
        }
        sketch.cloned().zip_longest(cases.cloned()).try_for_each(|both| {
            let (line, case) = both.or_default();
            writeln!(f, "{}", format!("  {line:width$}   {case}").trim_end())
        })
    }
}

impl Explanation {
    /// A page that needs no other file, with a picture of each case.
    pub fn to_html(&self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width";
                    title { (self.title) }
                }
                body style="font: 16px/1.4 system-ui, sans-serif; max-width: 64em; margin: 2em auto; padding: 0 1em" {
                    (PreEscaped(self.to_html_fragment()))
                }
            }
        };
        page.into_string() + "\n"
    }

    /// The same, to stand inside another page.
    pub fn to_html_fragment(&self) -> String {
        let fragment = html! {
            style { (PreEscaped(STYLE)) }
            div.explanation {
                h1 { (self.title) }
                @for note in &self.notes { p { (note) } }
                @for section in &self.sections {
                    h2 { (section.heading) }
                    @for note in &section.notes { p { (note) } }
                    @for position in &section.positions {
                        h3 { (position.heading) }
                        @if let Some(picture) = &position.picture {
                            (svg(picture))
                        } @else if position.cases.iter().all(|(_, picture)| picture.is_none()) {
                            pre { (position.sketch.join("\n")) }
                        }
                        @for (case, picture) in &position.cases {
                            @match picture {
                                Some(picture) => figure { (svg(picture)) figcaption { (case) } },
                                None => p { (case) },
                            }
                        }
                    }
                }
            }
        };
        fragment.into_string()
    }
}

fn svg(drawing: &Drawing) -> Markup {
    PreEscaped(to_svg(std::slice::from_ref(drawing)))
}
