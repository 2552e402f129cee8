//! The page around the claims: what made it, its terms, and the overview.

use itertools::Itertools;
use matcher_core::Budget;
use matcher_figures::Drawing;
use matcher_graph::Graph;
use matcher_verifier::text::{brief, grouped};
use matcher_verifier::{Summary, Verdict};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::section::{marks, section};
use crate::terms::terms;
use crate::{Input, Report, counted};

const TITLE: &str = "The Generalized Matcher Game, checked";
/// The most vertices in a graph of the input that gets a picture.
const LARGEST_DRAWN: usize = 40;

pub(crate) fn page(report: &Report, budget: &dyn Fn() -> Budget) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (TITLE) }
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body #top {
                header {
                    h1 { (TITLE) }
                    p {
                        "A check by computer of the claims in " cite { "The Generalized Matcher Game" }
                        ", by Bachstein, Goddard and Lehmacher (arXiv:1909.06825). "
                        b { "The statements are reconstructed from the paper's proofs," }
                        " since the text at hand had no theorem statements or numbers. So the ids are ours, and the printed \
                         theorems may already carry side conditions that we had to add. An erratum is recorded only where \
                         that text itself says the false thing."
                    }
                    p .origin {
                        "Made by verify " (env!("CARGO_PKG_VERSION"))
                        @if !report.command.is_empty() { " with the command " code { (report.command) } }
                    }
                }
                main {
                    (verdicts(report.summaries))
                    (terms())
                    @if let Some(input) = report.input { (graphs(input)) }
                    (overview(report.summaries))
                    @for summary in report.summaries { (section(summary, budget)) }
                }
                script { (PreEscaped(include_str!("steps.js"))) }
            }
        }
    }
}

fn verdicts(summaries: &[Summary]) -> Markup {
    let counts = summaries.iter().flat_map(Summary::verdicts).sorted().rev().dedup_with_count();
    html! {
        ul .tally {
            @for (count, verdict) in counts { li { b { (count) } (marks(&[verdict])) span { (meaning(verdict)) } } }
        }
    }
}

fn meaning(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Refuted => "there is a counterexample, or a proof was rejected",
        Verdict::Unfinished => "time or memory ran out, or the run was cut short",
        Verdict::Gap => "a strategy in a proof fails as it is worded; that does not make its claim false",
        Verdict::Erratum => "false as printed; the corrected claim holds",
        Verdict::Proved => "proofs that a separate checker accepted imply the claim, for every size",
        Verdict::NeedsProof => "no finite sweep can decide it",
        Verdict::Holds => "true on every graph in the range checked; nothing is said of any other",
        Verdict::NotApplicable => "no graph here meets the hypothesis",
    }
}

fn graphs(Input { files, count, first }: Input) -> Markup {
    let graphs = first.iter().filter_map(|graph6| Some((graph6, Graph::from_graph6(graph6).ok()?)));
    html! {
        section #input {
            h2 { "The graphs" }
            p {
                "The claims were checked on the " (counted(count, "graph")) " in " (files.join(", "))
                ", and on no others. Each graph got the claims of every family that it belongs to."
                @if count > first.len() as u64 { " These are the first " (first.len()) "." }
            }
            div .gallery {
                @for ((graph6, graph), number) in graphs.zip(1..) {
                    figure {
                        figcaption { b { "Graph " (number) } "order " (graph.order()) ", " (counted(graph.size() as u64, "edge")) }
                        @if graph.order() <= LARGEST_DRAWN { (PreEscaped(Drawing::new(graph).to_stepped_svg())) }
                        code { (brief(graph6)) }
                    }
                }
            }
        }
    }
}

fn overview(summaries: &[Summary]) -> Markup {
    html! {
        section #overview {
            h2 { "Overview" }
            table .overview {
                thead { tr { th { "claim" } th { "verdict" } th { "statement" } th { "range checked" } th .number { "graphs" } } }
                tbody {
                    @for summary in summaries {
                        tr {
                            td { a href={ "#" (summary.claim) } { (summary.claim) } }
                            td { (marks(&summary.verdicts())) }
                            td { (summary.definition.statement) }
                            td { (summary.range) }
                            td .number { (grouped(summary.graphs)) }
                        }
                    }
                }
            }
        }
    }
}
