//! Families of graphs that are built from parts.

use std::sync::Arc;

use matcher_graph::{Graph, MAX_ORDER};

use super::Flaw;

/// One way to build a part from up to two smaller ones.
///
/// Its vertices are `0..order`. The first few are the new part's *terminals*, and the others are *inner*.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    /// The sort of part that it builds.
    pub sort: usize,
    /// The number of its vertices.
    pub order: usize,
    /// The edges that it adds. Each has an inner end.
    pub edges: Vec<(usize, usize)>,
    /// The smaller parts.
    pub parts: Vec<Part>,
}

/// A smaller part within a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// Its sort.
    pub sort: usize,
    /// The rule's vertices that are its terminals.
    pub at: Vec<usize>,
}

impl Rule {
    /// The most vertices that a rule may have.
    pub const MAX_ORDER: usize = 12;

    /// All its vertices, as a bit mask.
    pub fn all(&self) -> usize {
        (1 << self.order) - 1
    }
}

impl Part {
    /// Those of its terminals that are among the rule's `vertices`. Both are bit masks.
    pub fn among(&self, vertices: usize) -> usize {
        self.at.iter().enumerate().map(|(terminal, vertex)| (vertices >> vertex & 1) << terminal).sum()
    }
}

/// A rule, with the vertices that play has left. A *kind* is a sort with the terminals that play has left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// Its place in [`Grammar::cases`].
    pub index: usize,
    /// The rule.
    pub rule: usize,
    /// The rule's vertices that are left, as a bit mask.
    pub present: usize,
    /// The kind that it builds. Whole graphs are kind 0.
    pub kind: usize,
    /// The kinds of its parts.
    pub parts: Vec<usize>,
}

/// Rules that build a family of graphs, which are the parts of sort 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grammar {
    terminals: Vec<usize>,
    rules: Vec<Rule>,
    cases: Vec<Case>,
    first_cases: Vec<usize>,
}

impl Grammar {
    /// The grammar whose sorts have these numbers of terminals. Sort 0 has none, and is part of nothing.
    pub fn new(terminals: Vec<usize>, rules: Vec<Rule>) -> Result<Self, Flaw> {
        let fits = |part: &Part, rule: &Rule| {
            let is_new = |(index, vertex): (usize, &usize)| *vertex < rule.order && !part.at[..index].contains(vertex);
            part.sort > 0 && terminals.get(part.sort) == Some(&part.at.len()) && part.at.iter().enumerate().all(is_new)
        };
        let is_rule = |rule: &Rule| {
            terminals.get(rule.sort).is_some_and(|&outer| {
                (outer..=Rule::MAX_ORDER).contains(&rule.order)
                    && rule.edges.iter().all(|&(u, v)| u != v && (outer..rule.order).contains(&u.max(v)))
                    && rule.parts.len() <= 2
                    && rule.parts.iter().all(|part| fits(part, rule))
            })
        };
        let are_sorts = terminals.first() == Some(&0) && terminals.iter().all(|&count| count <= Rule::MAX_ORDER);
        if !are_sorts || terminals.len() > 16 || rules.len() > 16 || !rules.iter().all(is_rule) {
            return Err(Flaw::Malformed("the grammar is outside the limits of a class proof"));
        }
        let kind = |sort: usize, left: usize| terminals[..sort].iter().map(|count| 1 << count).sum::<usize>() + left;
        let (mut cases, mut first_cases) = (Vec::new(), Vec::new());
        for (number, rule) in rules.iter().enumerate() {
            first_cases.push(cases.len());
            for present in 0..=rule.all() {
                let parts = rule.parts.iter().map(|part| kind(part.sort, part.among(present))).collect();
                let kind = kind(rule.sort, present % (1 << terminals[rule.sort]));
                cases.push(Case { index: cases.len(), rule: number, present, kind, parts });
            }
        }
        Ok(Self { terminals, rules, cases, first_cases })
    }

    /// The rules.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// How many of a rule's vertices are terminals.
    pub fn terminals(&self, rule: usize) -> usize {
        self.terminals[self.rules[rule].sort]
    }

    /// The number of kinds.
    pub fn kinds(&self) -> usize {
        self.terminals.iter().map(|count| 1 << count).sum()
    }

    /// Every case, by rule and then by mask.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// The case of `rule` in which the vertices `present` are left.
    pub fn case(&self, rule: usize, present: usize) -> &Case {
        &self.cases[self.first_cases[rule] + present]
    }

    /// The cases in which no vertex is missing.
    pub fn whole_cases(&self) -> impl Iterator<Item = &Case> {
        self.rules.iter().enumerate().map(|(number, rule)| self.case(number, rule.all()))
    }

    /// The inner vertices that are left in a case.
    pub fn inner(&self, case: &Case) -> impl Iterator<Item = usize> + use<> {
        let present = case.present;
        (self.terminals(case.rule)..self.rules[case.rule].order).filter(move |vertex| present >> vertex & 1 == 1)
    }
}

/// How one part is built.
#[derive(Debug, PartialEq, Eq)]
pub struct Term {
    /// The index of the last case applied.
    pub case: usize,
    /// What it was applied to.
    pub parts: Vec<Arc<Term>>,
    /// The number of vertices that are left, terminals aside.
    pub order: usize,
    /// The number of cases applied.
    pub length: usize,
}

impl Term {
    /// Applies `case` to parts of the kinds that it takes.
    pub fn new(grammar: &Grammar, case: &Case, parts: Vec<Arc<Self>>) -> Arc<Self> {
        let order = parts.iter().fold(grammar.inner(case).count(), |sum, part| sum.saturating_add(part.order));
        let length = parts.iter().fold(1, |sum: usize, part| sum.saturating_add(part.length));
        Arc::new(Self { case: case.index, parts, order, length })
    }

    /// Whether it is small enough to write out.
    pub fn is_small(&self) -> bool {
        self.order + Rule::MAX_ORDER <= MAX_ORDER && self.length <= 4 * MAX_ORDER
    }

    /// The graph, if the term is small. The terminals come first, even those that are missing. Then each case's
    /// inner vertices come before those of its parts.
    pub fn graph(&self, grammar: &Grammar) -> Option<Graph> {
        let terminals = grammar.terminals(grammar.cases[self.case].rule);
        let mut graph = self.is_small().then(|| Graph::edgeless(terminals + self.order))?;
        self.add_edges(grammar, std::array::from_fn(|terminal| terminal), terminals, &mut graph);
        Some(graph)
    }

    fn add_edges(&self, grammar: &Grammar, mut labels: [usize; Rule::MAX_ORDER], mut next: usize, graph: &mut Graph) {
        let case = &grammar.cases[self.case];
        let rule = &grammar.rules[case.rule];
        for vertex in grammar.inner(case) {
            (labels[vertex], next) = (next, next + 1);
        }
        for &(u, v) in rule.edges.iter().filter(|&&(u, v)| case.present >> u & case.present >> v & 1 == 1) {
            graph.add_edge(labels[u], labels[v]);
        }
        for (part, term) in rule.parts.iter().zip(&self.parts) {
            let terminals = std::array::from_fn(|terminal| part.at.get(terminal).map_or(0, |&vertex| labels[vertex]));
            term.add_edges(grammar, terminals, next, graph);
            next += term.order;
        }
    }
}
