//! What the page says of one claim.

use itertools::Itertools;
use matcher_core::Budget;
use matcher_verifier::text::{Table, are_numbers, tables};
use matcher_verifier::{Check, Summary, Test, Verdict};
use maud::{Markup, PreEscaped, html};

use crate::{counted, exhibits, plots};

/// On a screen, a longer table starts folded.
const LONGEST_OPEN: usize = 6;
/// In print, a table of more columns is set smaller.
const MOST_ROOMY_COLUMNS: usize = 12;

pub(crate) fn section(summary: &Summary, budget: &dyn Fn() -> Budget) -> Markup {
    let (claim, verdicts) = (summary.definition, summary.verdicts());
    let errata = claim.checks.iter().filter_map(|check| Some((check.expected_in_print(None)?, check.expected(None))));
    let slopes = claim.checks.iter().filter_map(slope).join(", and ");
    let proved = summary.proved();
    html! {
        section .claim id=(summary.claim) {
            // Printed, all this stays on one page.
            div .lead {
                h2 { (summary.claim) " " (marks(&verdicts)) a href="#overview" { "all claims" } }
                p .statement { (claim.statement) }
                @if let Some(served) = claim.served() {
                    p { "The paper uses this strategy to prove " (served.id) ": " (served.statement) "." }
                }
                @for (printed, corrected) in errata.unique() {
                    p { "That is the corrected claim. The paper prints the value as " b { (printed) } ", and it is " b { (corrected) } "." }
                }
                @if !slopes.is_empty() {
                    p {
                        "The paper gives no ε. Up to an added constant, "
                        @if verdicts.contains(&Verdict::Proved) { "the proofs below give " } @else { "verify --prove sets out to show " }
                        (slopes) ". So any smaller ε > 0 serves for long grids."
                    }
                }
                @if summary.graphs > 0 { p { "Checked on " (counted(summary.graphs, "graph")) ". Sizes completed: " (summary.range) "." } }
                @for finding in summary.findings().into_iter().chain(summary.attainment()) { p .finding { (finding) } }
                div .figures {
                    @for plot in plots::of(summary) { figure .plot { (PreEscaped(plot.to_string())) } }
                    @for exhibit in exhibits::of(summary, budget) { (exhibit) }
                }
            }
            @if !proved.is_empty() {
                div .proved {
                    p { @if verdicts.contains(&Verdict::Proved) { "The claim follows from these checked statements:" } @else { "Checked proofs give:" } }
                    ul { @for statement in proved { li { (statement) } } }
                }
            }
            @for found in tables(summary) { (table(&found, summary.verdict == Verdict::Refuted)) }
        }
    }
}

pub(crate) fn marks(verdicts: &[Verdict]) -> Markup {
    html! { @for verdict in verdicts { mark data-verdict=(verdict) { (verdict) } } }
}

fn slope(check: &Check) -> Option<String> {
    let [Test::Slope(rounds, columns)] = check.tests() else { return None };
    Some(format!("{} ≤ {rounds}m/{columns}, which is ε = {}/{columns}", check.game()?, columns - rounds))
}

fn table(Table { columns, remarks, .. }: &Table, is_wanted: bool) -> Markup {
    let lines = columns.first().map_or(0, |(_, cells)| cells.len());
    let class = |(heading, cells): &(String, Vec<String>)| match heading.as_str() {
        "graph6" | "sharpest" => Some("code"),
        _ => are_numbers(cells).then_some("number"),
    };
    let classes = columns.iter().map(class).collect_vec();
    html! {
        @if let Some((_, families)) = columns.first() {
            details open[is_wanted || lines <= LONGEST_OPEN] {
                summary { "Table of " (counted(lines as u64, "row")) ": " (families[0]) }
                div .scroll tabindex="0" {
                    table .wide[columns.len() > MOST_ROOMY_COLUMNS] {
                        thead { tr { @for ((heading, _), class) in columns.iter().zip(&classes).skip(1) { th class=[class] { (heading) } } } }
                        tbody {
                            @for line in 0..lines {
                                tr { @for ((_, cells), class) in columns.iter().zip(&classes).skip(1) { td class=[class] { (cells[line]) } } }
                            }
                        }
                    }
                }
                @for remark in remarks { p .remark { (remark) } }
            }
        }
    }
}
