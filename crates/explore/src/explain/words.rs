//! A strategy in words and pictures.

use itertools::Itertools;
use matcher_core::{Game, Player, Solver, Unfinished};
use matcher_graph::VertexSet;

use super::painter::{Allowance, Painter};
use super::{Analysis, CELLS, Case, Explanation, Lemma, Part, Section, Strategy};
use crate::Diagram;
use crate::diagram::{rounds, title};

impl Explanation {
    /// The [strategy](Strategy::find) of each of the `players` on the `remaining` vertices of the solver's graph, which
    /// `diagram` shows. Together, the two players' strategies prove the value.
    pub fn of_position(
        solver: &mut Solver,
        mut diagram: Diagram,
        remaining: VertexSet,
        players: &[Player],
        depth: Option<usize>,
    ) -> Result<Self, Unfinished> {
        let value = solver.value_of(remaining)?;
        let strategies: Vec<_> =
            players.iter().map(|&player| Strategy::find(solver, remaining, player, depth)).try_collect()?;

        let mut notes = vec![
            "Moves are listed up to symmetry. The rounds of components add up; those with no copy are left out.".into(),
        ];
        if diagram.name_cells() {
            notes.push(CELLS.into());
        }
        let (game, allowance) = (solver.game(), Allowance::default());
        let painter = &Painter::new(&diagram, &game.pattern, &allowance);
        let teller = |strategy| Teller { strategy, game, painter };
        let sections = strategies.iter().map(|strategy| teller(strategy).section(value)).collect();
        Ok(Self { title: format!("{game} lasts {}.", rounds(value)), notes, sections })
    }
}

struct Teller<'a> {
    strategy: &'a Strategy,
    game: &'a Game,
    painter: &'a Painter<'a>,
}

impl Teller<'_> {
    fn section(&self, value: usize) -> Section {
        let Strategy { player, start, lemmas, cut_off } = self.strategy;
        let role = if *player == self.game.initiator { "opening" } else { "replying" };
        let mut notes = Vec::new();
        if !matches!(start.as_slice(), [Part { lemma: Some(_), .. }]) {
            notes.push(format!("The start has {}.", self.parts(start).unwrap_or("no copy".into())));
        }
        let mut parts = lemmas.iter().flat_map(|lemma| &lemma.cases).flat_map(|case| &case.rest).chain(start);
        if parts.any(|part| part.lemma.is_none()) {
            notes.push(match player {
                Player::Max => "A component without a letter holds a copy, and so lasts a round.".into(),
                Player::Min => "A component without a letter has no room for more rounds.".into(),
            });
        }
        notes.extend(cut_off.map(|depth| {
            format!("This is cut off at depth {depth}: where no cases follow, the bound is the solver's.")
        }));
        Section {
            heading: format!("{}, {role}, makes it {} {}.", title(*player), self.at_worst(), rounds(value)),
            notes,
            positions: lemmas.iter().enumerate().map(|(index, lemma)| self.analysis(index, lemma)).collect(),
        }
    }

    fn analysis(&self, index: usize, lemma: &Lemma) -> Analysis {
        let case = |Case { opening, copy, rest }: &Case| {
            let sequel = self.parts(rest).map_or("no copy is left".into(), |parts| format!("leaves {parts}"));
            self.painter.case(lemma.vertices, *opening, *copy, &sequel)
        };
        Analysis {
            heading: format!("{} lasts {} {}:", letter(index), self.at_worst(), rounds(lemma.rounds)),
            sketch: self.painter.diagram.sketch(lemma.vertices),
            picture: if lemma.cases.is_empty() { self.painter.position(lemma.vertices) } else { None },
            cases: lemma.cases.iter().map(case).collect(),
        }
    }

    fn parts(&self, parts: &[Part]) -> Option<String> {
        let sign = if self.strategy.player == Player::Max { '≥' } else { '≤' };
        let spell = |&Part { vertices, rounds, lemma }: &Part| match lemma {
            Some(lemma) if self.strategy.lemmas[lemma].vertices == vertices => {
                format!("{} ({sign} {rounds})", letter(lemma))
            }
            Some(lemma) => format!("one like {} ({sign} {rounds})", letter(lemma)),
            None => format!("{} vertices ({sign} {rounds})", vertices.len()),
        };
        let counted = parts.iter().map(spell).dedup_with_count();
        let mut counted = counted.map(|(count, part)| if count > 1 { format!("{count} × {part}") } else { part });
        (!parts.is_empty()).then(|| counted.join(" and "))
    }

    fn at_worst(&self) -> &'static str {
        if self.strategy.player == Player::Max { "at least" } else { "at most" }
    }
}

/// A to Z, then AA, AB and so on.
fn letter(index: usize) -> String {
    let before = (index / 26).checked_sub(1).map_or(String::new(), letter);
    format!("{before}{}", char::from(b'A' + (index % 26) as u8))
}
