//! The report: one HTML page that needs no other file.

use std::fmt::{self, Display, Formatter};

use itertools::Itertools;

use crate::markup::Escaped;
use crate::{Drawing, Plot};

/// The verdicts on some claims, with the evidence for each. It prints as HTML.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The page's heading.
    pub title: String,
    /// The paragraph under the heading.
    pub introduction: String,
    /// One section for each claim.
    pub claims: Vec<Claim>,
}

/// What a [`Report`] says of one claim.
#[derive(Clone, Debug, Default)]
pub struct Claim {
    /// Its short name.
    pub id: String,
    /// What it says.
    pub statement: String,
    /// The sizes that were checked.
    pub range: String,
    /// How many graphs were checked.
    pub graphs: u64,
    /// One of the words of [`Report::VERDICTS`].
    pub verdict: String,
    /// Anything more to say.
    pub note: String,
    /// The headings of its table. Columns with no text in any row are left out.
    pub columns: Vec<String>,
    /// The cells of its table.
    pub rows: Vec<Vec<String>>,
    /// Its plots.
    pub plots: Vec<Plot>,
    /// Its graphs worth seeing.
    pub exhibits: Vec<Exhibit>,
}

/// A drawing whose game, if it has one, the reader can step through.
#[derive(Clone, Debug)]
pub struct Exhibit {
    /// The graph, the game and the caption.
    pub drawing: Drawing,
    /// Why it is shown.
    pub remark: String,
    /// What to call the initiator and the responder.
    pub players: [&'static str; 2],
}

impl Report {
    /// Each verdict and its meaning.
    pub const VERDICTS: [(&str, &str); 8] = [
        ("refuted", "a check failed"),
        ("unfinished", "time ran out"),
        ("erratum", "false as printed; the corrected claim holds"),
        ("gap", "a strategy fails as it is written"),
        ("proved", "checked proofs give the whole claim for every size"),
        ("holds", "true on every graph checked"),
        ("needs-proof", "no finite sweep can decide it"),
        ("not-applicable", "no graph here meets the hypothesis"),
    ];

    fn write_overview(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, r#"<ul class="tally">"#)?;
        for (verdict, meaning) in Self::VERDICTS {
            match self.claims.iter().filter(|claim| claim.verdict == verdict).count() {
                0 => {}
                count => writeln!(f, "<li><b>{count}</b> {} <span>{meaning}</span></li>", Verdict(verdict))?,
            }
        }
        writeln!(f, r#"</ul><table class="overview"><thead><tr><th>claim</th><th>verdict</th><th>range checked</th>"#)?;
        writeln!(f, r#"<th class="number">graphs</th></tr></thead><tbody>"#)?;
        for Claim { id, verdict, range, graphs, .. } in &self.claims {
            let (id, verdict, range, graphs) = (Escaped(id), Verdict(verdict), Escaped(range), grouped(*graphs));
            writeln!(
                f,
                r##"<tr><td><a href="#{id}">{id}</a></td><td>{verdict}</td><td>{range}</td><td class="number">{graphs}</td></tr>"##
            )?;
        }
        writeln!(f, "</tbody></table>")
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (title, introduction) = (Escaped(&self.title), Escaped(&self.introduction));
        writeln!(
            f,
            r#"<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title><link rel="icon" href="data:,">
<style>{}</style></head>
<body id="top"><header><h1>{title}</h1><p>{introduction}</p>
<p>In a drawing, a thick line joins each round's copy, the square is its opening, and stranded vertices are grey.</p></header><main>"#,
            include_str!("style.css")
        )?;
        self.write_overview(f)?;
        self.claims.iter().try_for_each(|claim| write_claim(f, claim))?;
        writeln!(f, "</main><script>{}</script></body></html>", include_str!("steps.js"))
    }
}

fn write_claim(f: &mut Formatter, claim: &Claim) -> fmt::Result {
    let [id, statement, range, note] =
        [&claim.id, &claim.statement, &claim.range, &claim.note].map(|text| Escaped(text));
    writeln!(f, r##"<section id="{id}"><h2>{id} {}<a href="#top">all claims</a></h2>"##, Verdict(&claim.verdict))?;
    writeln!(f, r#"<p class="statement">{statement}</p>"#)?;
    if claim.graphs > 0 {
        writeln!(f, "<p>Checked on {} graph{}: {range}.</p>", grouped(claim.graphs), plural(claim.graphs))?;
    }
    if !claim.note.is_empty() {
        writeln!(f, "<p>{note}</p>")?;
    }
    writeln!(f, r#"<div class="figures">"#)?;
    claim.plots.iter().try_for_each(|plot| writeln!(f, r#"<figure class="plot">{plot}</figure>"#))?;
    claim.exhibits.iter().try_for_each(|exhibit| write_exhibit(f, exhibit))?;
    writeln!(f, "</div>")?;
    if !claim.rows.is_empty() {
        write_table(f, claim)?;
    }
    writeln!(f, "</section>")
}

fn write_exhibit(f: &mut Formatter, Exhibit { drawing, remark, players }: &Exhibit) -> fmt::Result {
    let [initiator, responder] = players.map(Escaped);
    let (caption, remark) = (Escaped(&drawing.caption), Escaped(remark));
    writeln!(f, r#"<figure class="exhibit"><figcaption><b>{caption}</b>{remark}</figcaption>"#)?;
    writeln!(f, r#"<div class="canvas">{}</div>"#, drawing.to_stepped_svg())?;
    if let Some(line) = &drawing.line {
        let label = |vertex: usize| Escaped(drawing.labels.get(vertex).map_or("", String::as_str));
        writeln!(
            f,
            r#"<div class="controls" hidden><button data-by="-9999">Start</button><button data-by="-1">Back</button>"#
        )?;
        writeln!(f, r#"<button data-by="1">Next</button><button data-by="9999">End</button></div>"#)?;
        writeln!(
            f,
            r#"<div class="story" aria-live="polite"><p hidden>{initiator} initiates, and {responder} responds.</p>"#
        )?;
        for (index, round) in line.iter().enumerate() {
            let (opening, copy) = (label(round.opening), round.vertices().map(label).format(", "));
            writeln!(
                f,
                "<p hidden>Round {}: {initiator} opens at {opening}; {responder} takes {copy}.</p>",
                index + 1
            )?;
        }
        let rounds = format!("{} round{}", line.len(), plural(line.len() as u64));
        match drawing.stranded().count() {
            0 => writeln!(f, "<p>The game ends after {rounds}, with no vertex left.</p></div>")?,
            1 => writeln!(f, "<p>The game ends after {rounds}, with 1 vertex stranded.</p></div>")?,
            count => writeln!(f, "<p>The game ends after {rounds}, with {count} vertices stranded.</p></div>")?,
        }
    }
    writeln!(f, "<code>{}</code></figure>", Escaped(&drawing.graph.to_graph6()))
}

/// A short table is open, and so is one that shows a failure.
fn write_table(f: &mut Formatter, Claim { columns, rows, verdict, .. }: &Claim) -> fmt::Result {
    let cell = |row: &'_ Vec<String>, column: usize| row.get(column).cloned().unwrap_or_default();
    let shown = (0..columns.len()).filter(|&column| rows.iter().any(|row| !cell(row, column).is_empty())).collect_vec();
    let class = |column: usize| match columns[column].as_str() {
        "graph6" | "smallest" | "sharpest" => r#" class="code""#,
        "note" => r#" class="prose""#,
        _ if rows.iter().all(|row| cell(row, column).bytes().all(|byte| byte.is_ascii_digit())) => r#" class="number""#,
        _ => "",
    };
    let shown = shown.into_iter().map(|column| (column, class(column))).collect_vec();
    let open = if rows.len() <= 6 || verdict == "refuted" { " open" } else { "" };
    writeln!(f, "<details{open}><summary>Table of {} row{}</summary>", rows.len(), plural(rows.len() as u64))?;
    write!(f, r#"<div class="scroll" tabindex="0"><table><thead><tr>"#)?;
    shown.iter().try_for_each(|&(column, class)| write!(f, "<th{class}>{}</th>", Escaped(&columns[column])))?;
    writeln!(f, "</tr></thead><tbody>")?;
    for row in rows {
        write!(f, "<tr>")?;
        for &(column, class) in &shown {
            match columns[column].as_str() {
                "verdict" => write!(f, "<td>{}</td>", Verdict(&cell(row, column)))?,
                _ => write!(f, "<td{class}>{}</td>", Escaped(&cell(row, column)))?,
            }
        }
        writeln!(f, "</tr>")?;
    }
    writeln!(f, "</tbody></table></div></details>")
}

struct Verdict<'a>(&'a str);

impl Display for Verdict<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, r#"<mark data-verdict="{0}">{0}</mark>"#, Escaped(self.0))
    }
}

fn plural(count: u64) -> &'static str {
    if count == 1 { "" } else { "s" }
}

/// `11,716,571`.
fn grouped(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}
