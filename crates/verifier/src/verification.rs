//! Runs a plan on the sweep engine.

use itertools::Itertools;
use matcher_core::{Budget, Named};
use matcher_families::{Class, Family, Selection, Size, Sizing};
use matcher_graph::Graph;
use matcher_output::{Column, Rows};
use matcher_sweep::{Chunk, Ending, Options, Question, Shard, Slot, Source, Sweep, Task};

use crate::proofs::{Proof, prove};
use crate::results::totals::{CUT_SHORT, Entry, Place, Reading};
use crate::{Case, Check, Claim, Over, Plan, PlanError, Row, Summary, Totals, Verdict, text};

/// A plan, ready to run.
pub struct Verification {
    plan: Plan,
    claims: Vec<&'static Claim>,
    groups: Vec<Group>,
    shard: Option<Shard>,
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

    /// Looks up the plan's claims among `known`, and builds and checks the proofs if it asks for them.
    pub fn new(
        plan: Plan,
        known: impl Iterator<Item = &'static Claim> + Clone,
        options: &Options,
    ) -> Result<Self, PlanError> {
        let find =
            |id: &String| known.clone().find(|claim| claim.id == id).ok_or(PlanError::UnknownClaim(id.clone(), None));
        let claims: Vec<&Claim> = plan.claims.iter().map(find).try_collect()?;
        if let Some((claim, _)) = claims.iter().zip(&plan.games).find(|(claim, games)| claim.games() != **games) {
            return Err(PlanError::Changed(claim.id));
        }
        let is_planned = |name: &str| plan.families.iter().any(|family| family == name);
        let (mut groups, mut items) = (Vec::new(), Vec::new());
        let proofs = if plan.prove { prove(&claims, &|| budget_for(options)) } else { Vec::new() };
        let mut proofs = proofs.into_iter().flatten();
        for &claim in &claims {
            for check in claim.checks {
                let mut item = Item { claim, check, families: Vec::new(), proof: proofs.next().unwrap_or_default() };
                match claim.graphs_of(check) {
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
            groups = vec![Group::new(Over::INPUT, items)];
        }
        Ok(Self { plan, claims, groups, shard: options.shard })
    }

    /// The members of the plan's families, and its witnesses.
    pub fn source(&self) -> Source<Origin> {
        let mut chunks: Vec<Box<dyn Iterator<Item = Chunk<Origin>> + Send>> = Vec::new();
        for (group, Group { classes, witness, .. }) in self.groups.iter().enumerate() {
            let witness = witness.map(Over::graph);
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

    /// A summary for each claim that has a row, once the sweep has tried all its graphs.
    pub fn summaries(&self, totals: &Totals) -> Vec<Summary> {
        self.summarise(self.rows(totals, Ending::Complete))
    }

    /// Whether the run covers only a shard of the plan.
    pub fn is_shard(&self) -> bool {
        self.shard.is_some()
    }

    /// The summary for people.
    pub fn summary_text(&self, summaries: &[Summary]) -> String {
        let caveat = self.shard.map(|shard| format!("This is shard {shard} only: it settles nothing until merged.\n"));
        text::summary(summaries) + &caveat.unwrap_or_default()
    }

    fn summarise(&self, rows: Vec<Row>) -> Vec<Summary> {
        Summary::of(self.claims.iter().copied(), rows)
    }

    /// The rows on the graphs that the sweep reached.
    fn rows(&self, totals: &Totals, ending: Ending) -> Vec<Row> {
        let mut rows = Vec::new();
        for (place, entries) in &totals.places {
            let group = &self.groups[place.group];
            let class = group.classes.iter().find(|class| class.order() == place.order);
            let total = if group.has_own_rows() { Some(1) } else { class.and_then(|class| class.count()) };
            for (item, entry) in group.items.iter().zip(entries).filter(|(_, entry)| entry.seen > 0) {
                let is_cut = ending == Ending::Cut && total != Some(entry.seen);
                let mut row =
                    self.row(*place, item, entry, is_cut.then(|| total.unwrap_or(0).saturating_sub(entry.seen)));
                if let Some(shard) = self.shard.filter(|_| !is_cut && !row.is_one_graph()) {
                    row.note = format!("shard {shard} only. {}", row.note).trim_end().to_owned();
                }
                rows.push(row);
            }
        }
        rows
    }

    fn row(&self, place: Place, item: &Item, entry: &Entry, unseen: Option<u64>) -> Row {
        let mut row = entry.fill(item.check, self.blank_row(place, item), unseen);
        item.proof.apply(&mut row);
        row
    }

    fn blank_row(&self, Place { group, r, m, order }: Place, item: &Item) -> Row {
        Row::about(item.claim, item.check, self.groups[group].name, (r, m, order))
    }

    /// An unfinished row for all that was planned and never reached, so that a file cut short says so itself.
    fn unreached(&self, totals: &Totals, ending: Ending) -> Vec<Row> {
        let mut rows = Vec::new();
        for (index, group) in self.groups.iter().enumerate().filter(|_| ending == Ending::Cut && !self.is_shard()) {
            let members = group.classes.iter().map(|class| (Some(class.size()), class.order()));
            for (size, order) in members.chain(group.witness.map(|graph6| (None, Over::graph(graph6).order()))) {
                let (r, m) = sides(size);
                let place = Place { group: index, r, m, order };
                let unseen = group.items.iter().enumerate().filter(|&(check, _)| !totals.has_seen(place, check));
                rows.extend(unseen.map(|(_, item)| self.blank_row(place, item).left_undone(CUT_SHORT)));
            }
        }
        rows
    }
}

/// A budget like that of one graph of a sweep, whose time starts now.
pub fn budget_for(options: &Options) -> Budget {
    let budget = Budget::new(options.threads, options.memory).with_stop_flag(options.stop.clone());
    options.timeout.into_iter().fold(budget, Budget::with_timeout)
}

impl Group {
    fn new(name: &'static str, items: Vec<Item>) -> Self {
        let games = items.iter().map(|item| item.check.game()).unique().collect();
        Self { name, classes: Vec::new(), witness: None, items, games }
    }

    /// Whether each graph has rows to itself, or shares those of its order.
    fn has_own_rows(&self) -> bool {
        self.witness.is_some() || self.classes.first().is_some_and(|class| !matches!(class.size(), Size::Order(_)))
    }

    /// Reads each check on a user's graph, if the graph is of a family that the check is about.
    fn read_input(&self, graph: &Graph, budget: &Budget) -> Vec<Reading> {
        let mut case = Case::new(graph, 0, budget);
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
                    Some((_, Size::Order(_))) => Reading::take(item.check, &mut case, false),
                    Some((family, size)) => {
                        // Checks on a family sized by m rely on its own numbering of the vertices.
                        let member = Class::new(family, size).ok().and_then(|class| class.members().next());
                        let member = member.expect("a recognised size has a member");
                        let mut case = Case::new(&member, sides(Some(size)).1.unwrap_or(0), budget);
                        Reading::take(item.check, &mut case, false)
                    }
                }
            })
            .collect()
    }
}

/// r and m.
pub(crate) fn sides(size: Option<Size>) -> (Option<usize>, Option<usize>) {
    match size {
        Some(Size::Sides(r, m)) => (Some(r), Some(m)),
        Some(Size::M(m)) => (None, Some(m)),
        _ => (None, None),
    }
}

impl Sweep for Verification {
    type Tag = Origin;
    type Tally = Totals;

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

    fn work(&self, Task { tag, graph, part, budget, .. }: Task<'_, Origin>, slot: Slot<'_, Totals>) {
        let (group, (r, m)) = (&self.groups[tag.group], sides(tag.size));
        let has_own_rows = group.has_own_rows();
        let items =
            group.items.iter().enumerate().filter(|(_, item)| m.is_none() || item.check.game() == group.games[part]);
        let readings = if self.plan.input {
            group.read_input(graph, budget)
        } else {
            let mut case = Case::new(graph, m.unwrap_or(0), budget);
            let read = |(_, item): (usize, &Item)| {
                let mut reading = Reading::take(item.check, &mut case, has_own_rows);
                if let (Some((Verdict::Unfinished, why)), true) = (&item.proof.failure, has_own_rows) {
                    reading.lack_proof(why);
                }
                reading
            };
            items.clone().map(read).collect()
        };
        let page = slot.open(readings.iter().all(Reading::is_finished));
        let place = Place { group: tag.group, r, m, order: graph.order() };
        if self.plan.input {
            page.tally.note_input(graph);
        }
        let entries = page.tally.at(place, group.items.len());
        for ((index, item), reading) in items.zip(&readings) {
            entries[index].add(reading, graph);
            if has_own_rows {
                self.row(place, item, &entries[index], None).write(&mut page.rows);
            }
        }
    }

    fn closing_rows(&self, totals: &Totals, ending: Ending, rows: &mut Rows) {
        let whole_orders = self.rows(totals, ending).into_iter().filter(|row| !row.is_one_graph());
        whole_orders.chain(self.unreached(totals, ending)).for_each(|row| row.write(rows));
    }

    fn closing_text(&self, totals: &Totals, ending: Ending) -> String {
        let reached = self.rows(totals, ending);
        let summaries = self.summarise([reached.clone(), self.unreached(totals, ending)].concat());
        let caveat =
            if ending == Ending::Cut { "The sweep was cut short, so these results are partial.\n" } else { "" };
        text::details(&self.summarise(reached)) + &self.summary_text(&summaries) + caveat
    }
}
