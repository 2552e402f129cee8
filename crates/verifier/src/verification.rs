//! Runs a plan on the sweep engine.

use std::io;

use itertools::Itertools;
use matcher_core::Budget;
use matcher_families::{Class, Family, Selection, Size, Sizing};
use matcher_graph::Graph;
use matcher_sweep::{Chunk, Column, Ending, Format, Printer, Question, Slot, Source, Sweep, Task};

use crate::proofs::{Proof, prove};
use crate::results::tally::{Entry, Place, Reading};
use crate::{Check, Claim, Facts, Named, Over, Plan, PlanError, Row, Summary, Tally, Verdict, text};

/// A plan, ready to run.
pub struct Verification {
    plan: Plan,
    claims: Vec<&'static Claim>,
    groups: Vec<Group>,
    /// What the rows of a shard say of themselves.
    shard: Option<String>,
}

/// Graphs that all get the same checks: a family, one witness, or the user's input.
struct Group {
    name: &'static str,
    classes: Vec<Class>,
    witness: Option<&'static str>,
    items: Vec<Item>,
    /// Each game of the items once.
    games: Vec<Option<Named>>,
}

#[derive(Clone)]
struct Item {
    claim: &'static Claim,
    check: &'static Check,
    /// The planned families that the check is about.
    families: Vec<Family>,
    proof: Proof,
}

/// Where a chunk of graphs comes from.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    group: usize,
    size: Option<Size>,
}

impl Origin {
    /// The user's input, in a plan that has one.
    pub const INPUT: Self = Self { group: 0, size: None };
}

impl Verification {
    /// What stored sweeps call this kind of sweep.
    pub const COMMAND: &'static str = "verify";

    /// Looks up the plan's claims among `known`. If the plan asks for proofs and `budget` is given, builds and checks
    /// them, each within a fresh budget.
    pub fn new(
        plan: Plan,
        known: impl Iterator<Item = &'static Claim> + Clone,
        budget: Option<&dyn Fn() -> Budget>,
    ) -> Result<Self, PlanError> {
        let find =
            |id: &String| known.clone().find(|claim| claim.id == id).ok_or(PlanError::UnknownClaim(id.clone(), None));
        let claims: Vec<&Claim> = plan.claims.iter().map(find).try_collect()?;
        if let Some((claim, _)) = claims.iter().zip(&plan.games).find(|(claim, games)| claim.games() != **games) {
            return Err(PlanError::Changed(claim.id));
        }
        let is_planned = |name: &str| plan.families.iter().any(|family| family == name);
        let (mut groups, mut items) = (Vec::new(), Vec::new());
        for &claim in &claims {
            let mut proofs = budget.filter(|_| plan.prove).map(|budget| prove(claim, budget)).into_iter().flatten();
            for check in claim.checks {
                let mut item = Item { claim, check, families: Vec::new(), proof: proofs.next().unwrap_or_default() };
                match check.over.unwrap_or(claim.over) {
                    Over::Families(families) => {
                        item.families.extend(families.iter().filter(|family| is_planned(family.name())));
                        items.extend((!item.families.is_empty()).then_some(item));
                    }
                    Over::Witness(graph6) if is_planned(Over::WITNESS) => {
                        groups.push(Group { witness: Some(graph6), ..Group::new(Over::WITNESS, vec![item]) });
                    }
                    Over::Witness(_) => {}
                }
            }
        }
        let selections: Vec<Selection> = plan.sizes.iter().map(|size| size.parse()).try_collect()?;
        for selections in selections.chunk_by(|a, b| a.family() == b.family()) {
            let family = selections[0].family();
            let items = items.iter().filter(|item| item.families.contains(&family)).cloned().collect();
            let classes = selections.iter().flat_map(Selection::classes).map(|class| class.with_forests()).collect();
            groups.push(Group { classes, ..Group::new(family.name(), items) });
        }
        // Rows for single graphs are written as they come and rows for whole orders at the end, so those go last.
        groups.sort_by_key(|group| {
            group.classes.first().map_or(1, |class| if class.family().sizing() == Sizing::Order { 2 } else { 0 })
        });
        if plan.input {
            groups = vec![Group::new("input", items)];
        }
        Ok(Self { plan, claims, groups, shard: None })
    }

    /// Makes the rows for whole orders say that they count one shard only.
    #[must_use]
    pub fn for_shard(self, shard: Option<impl ToString>) -> Self {
        Self { shard: shard.map(|shard| shard.to_string()), ..self }
    }

    /// The members of the plan's families, and its witnesses.
    pub fn source(&self) -> Source<Origin> {
        let mut chunks: Vec<Box<dyn Iterator<Item = Chunk<Origin>> + Send>> = Vec::new();
        for (group, Group { classes, witness, .. }) in self.groups.iter().enumerate() {
            let witness = witness.map(|graph6| Graph::from_graph6(graph6).expect("a witness is written in graph6"));
            chunks.push(Box::new(
                witness.into_iter().map(move |graph| Chunk::members(Origin { group, size: None }, || [graph])),
            ));
            for class in classes {
                let origin = Origin { group, size: Some(class.size()) };
                chunks.push(Box::new(class.chunks().map(move |chunk| Chunk::members(origin, || chunk))));
            }
        }
        let counts = self
            .groups
            .iter()
            .flat_map(|group| group.classes.iter().map(|class| class.count()).chain(group.witness.map(|_| Some(1))));
        Source::new(chunks.into_iter().flatten().map(Ok)).with_total(counts.sum())
    }

    /// A summary for each claim that has a row.
    pub fn summaries(&self, tally: &Tally) -> Vec<Summary> {
        Summary::of(self.claims.iter().copied(), self.rows(tally, Ending::Complete))
    }

    /// Whether the run covers only a shard of the plan.
    pub fn is_shard(&self) -> bool {
        self.shard.is_some()
    }

    /// The summary for people.
    pub fn summary_text(&self, summaries: &[Summary]) -> String {
        let caveat =
            self.shard.iter().map(|shard| format!("This is shard {shard} only: it settles nothing until merged.\n"));
        caveat.fold(text::summary(summaries), |text, caveat| text + &caveat)
    }

    fn rows(&self, tally: &Tally, ending: Ending) -> Vec<Row> {
        let mut rows = Vec::new();
        for (place, entries) in &tally.places {
            let group = &self.groups[place.group];
            let total = group.classes.iter().find(|class| class.order() == place.order).and_then(|class| class.count());
            for (item, entry) in group.items.iter().zip(entries).filter(|(_, entry)| entry.seen > 0) {
                let mut row = self.row(*place, item, entry);
                let is_cut = ending == Ending::Cut && total != Some(entry.seen);
                if is_cut && !row.is_one_graph() && row.verdict < Verdict::Unfinished {
                    (row.verdict, row.note) = (Verdict::Unfinished, "the sweep was cut short".to_owned());
                } else if let Some(shard) = self.shard.as_ref().filter(|_| !row.is_one_graph()) {
                    row.note = format!("{} {shard} only. {}", Row::SHARD, row.note).trim_end().to_owned();
                }
                rows.push(row);
            }
        }
        rows
    }

    fn row(&self, Place { group, r, m, order }: Place, item: &Item, entry: &Entry) -> Row {
        let (claim, family) = (item.claim.id.to_owned(), self.groups[group].name.to_owned());
        let game = item.check.game().map(|game| (game.game().pattern.to_string(), game.game().initiator.to_string()));
        let (game, initiator) = game.unwrap_or_default();
        entry.fill(item.check, Row { claim, family, r, m, order, game, initiator, ..Row::default() })
    }
}

impl Group {
    fn new(name: &'static str, items: Vec<Item>) -> Self {
        let games = items.iter().map(|item| item.check.game()).unique().collect();
        Self { name, classes: Vec::new(), witness: None, items, games }
    }

    /// Reads each check on a user's graph, if the graph is of a family that the check is about.
    fn read_input(&self, graph: &Graph, budget: &Budget) -> Vec<Reading<'_>> {
        let mut facts = Facts::new(graph, 0, budget);
        let mut recognised = [None; Family::ALL.len()];
        self.items
            .iter()
            .map(|item| {
                // The paper states the claims that are swept over connected graphs for every graph.
                let mut size = |family: Family| {
                    *recognised[family as usize].get_or_insert_with(|| match family {
                        Family::Connected => Some(Size::Order(graph.order())),
                        _ => family.recognise(graph),
                    })
                };
                match item.families.iter().find_map(|&family| Some((family, size(family)?))) {
                    None => Reading::default(),
                    Some((_, Size::Order(_))) => Reading::take(item.check, &item.proof, &mut facts, false),
                    Some((family, size)) => {
                        // Checks on a family sized by m rely on its own numbering of the vertices.
                        let member = Class::new(family, size).ok().and_then(|class| class.members().next());
                        let member = member.expect("a recognised size has a member");
                        let mut facts = Facts::new(&member, sides(Some(size)).1.unwrap_or(0), budget);
                        Reading::take(item.check, &item.proof, &mut facts, false)
                    }
                }
            })
            .collect()
    }
}

/// r and m.
fn sides(size: Option<Size>) -> (Option<usize>, Option<usize>) {
    match size {
        Some(Size::Sides(r, m)) => (Some(r), Some(m)),
        Some(Size::M(m)) => (None, Some(m)),
        _ => (None, None),
    }
}

impl Sweep for Verification {
    type Tag = Origin;
    type Tally = Tally;

    fn question(&self) -> Question {
        Question::new(Self::COMMAND, &self.plan)
    }

    fn columns(&self) -> Vec<Column> {
        Row::columns().into_iter().map(Column::not_in_table).collect()
    }

    /// A graph with rows of its own may be hard, so its games run side by side.
    fn parts(&self, origin: &Origin) -> usize {
        if sides(origin.size).1.is_some() { self.groups[origin.group].games.len() } else { 1 }
    }

    fn work(&self, Task { tag, graph, part, budget, .. }: Task<'_, Origin>, slot: Slot<'_, Tally>) {
        let (group, (r, m)) = (&self.groups[tag.group], sides(tag.size));
        let has_own_rows = m.is_some() || group.witness.is_some();
        let items =
            group.items.iter().enumerate().filter(|(_, item)| m.is_none() || item.check.game() == group.games[part]);
        let readings = if self.plan.input {
            group.read_input(graph, budget)
        } else {
            let mut facts = Facts::new(graph, m.unwrap_or(0), budget);
            items.clone().map(|(_, item)| Reading::take(item.check, &item.proof, &mut facts, has_own_rows)).collect()
        };
        let page = slot.open(readings.iter().all(Reading::is_finished));
        let place = Place { group: tag.group, r, m, order: graph.order() };
        let entries = page.tally.at(place, group.items.len());
        for ((index, item), reading) in items.zip(&readings) {
            entries[index].add(reading, graph);
            if has_own_rows {
                self.row(place, item, &entries[index]).write(&mut page.rows);
            }
        }
    }

    fn close(&self, tally: &Tally, ending: Ending, printer: &mut Printer) -> io::Result<()> {
        let rows = self.rows(tally, ending);
        if printer.format() == Format::Table {
            let summaries = Summary::of(self.claims.iter().copied(), rows);
            let details = text::details(&summaries);
            let caveat =
                if ending == Ending::Cut { "The sweep was cut short, so these results are partial.\n" } else { "" };
            return printer.print_text(&(details + &self.summary_text(&summaries) + caveat));
        }
        let mut encoded = printer.rows();
        rows.iter().filter(|row| !row.is_one_graph()).for_each(|row| row.write(&mut encoded));
        printer.print(&encoded)
    }
}
