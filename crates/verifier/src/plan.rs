//! Turns a user's choices into the claims and the graphs of one run.

use std::ops::RangeInclusive;

use itertools::Itertools;
use matcher_families::{Family, FamilyError, NUMBERING_VERSION, Selection, Sizing, nearest_name};
use matcher_graph::MAX_ORDER;
use serde::{Deserialize, Serialize};

use crate::{Claim, Over};

/// What the user asked for. Whatever is left out means everything, at sizes that take seconds.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// The ids of claims. A claim's id also chooses its strategies.
    pub claims: Vec<String>,
    /// The names of families, or `witness`.
    pub families: Vec<String>,
    /// For the families sized by m.
    pub m: Sizes,
    /// For the families sized by order, and for `grid`.
    pub n: Sizes,
    /// Check the user's graphs in place of the families' members.
    pub input: bool,
    /// Also build and check the proofs for every size.
    pub prove: bool,
}

/// A range of sizes, of which either end may be left to the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sizes {
    /// The least size.
    pub min: Option<usize>,
    /// The greatest size.
    pub max: Option<usize>,
}

/// All that decides a run's output, with no default left. Partial sweeps and shards store it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    /// The ids of the claims or strategies.
    pub claims: Vec<String>,
    /// The games of each claim's checks. Stored totals are in this order, so a claim that has changed is refused.
    pub games: Vec<String>,
    /// The names of the families that they are checked on.
    pub families: Vec<String>,
    /// The members to generate, as `NAME:SIZE`.
    pub sizes: Vec<String>,
    /// Whether the graphs are the user's.
    pub input: bool,
    /// Whether to prove what can be proved.
    pub prove: bool,
    /// The version of the order in which members are generated.
    pub numbering: u32,
}

/// Why a [`Request`] asks for nothing that can be checked.
#[derive(Debug, thiserror::Error)]
pub enum PlanError {
    /// No claim has this id.
    #[error("unknown claim `{0}`; {hint}--list shows them all", hint = .1.map_or_else(String::new, |id| format!("did you mean `{id}`? ")))]
    UnknownClaim(String, Option<&'static str>),
    /// A stored plan was made when this claim had other checks.
    #[error("the claim {0} has changed since this sweep was stored; run it again")]
    Changed(&'static str),
    /// A family or a size is not known.
    #[error(transparent)]
    Family(#[from] FamilyError),
    /// None of the claims is about this family.
    #[error("nothing applies: no claim chosen is about {0}; --list shows the families of each")]
    NoClaimAbout(String),
    /// None of the families is about this claim.
    #[error("nothing applies: {0} is about {1}")]
    NoFamilyFor(&'static str, String),
    /// The flags for one kind of size were given, and every family has the other.
    #[error("--min-{0} and --max-{0} do not apply: no family here is sized by {0}{1}")]
    WrongSize(char, &'static str),
    /// No family has a member in the range.
    #[error("the range is empty: {0}")]
    EmptyRange(String),
}

impl Request {
    /// The claims of `table` that it chooses.
    pub fn claims_in(&self, table: &'static [Claim]) -> Result<Vec<&'static Claim>, PlanError> {
        let names = |claim: &Claim, typed: &String| claim.ids().any(|id| id.eq_ignore_ascii_case(typed.trim()));
        if let Some(typed) = self.claims.iter().find(|typed| !table.iter().any(|claim| names(claim, typed))) {
            let nearest = nearest_name(&typed.to_lowercase(), table.iter().flat_map(Claim::ids));
            return Err(PlanError::UnknownClaim(typed.clone(), nearest));
        }
        let families = self.family_names()?;
        let is_about = |claim: &Claim, family| claim.families().contains(family);
        let is_wanted = |claim: &Claim| families.is_empty() || families.iter().any(|family| is_about(claim, family));
        let named =
            table.iter().filter(|claim| self.claims.is_empty() || self.claims.iter().any(|typed| names(claim, typed)));
        let (chosen, dropped): (Vec<_>, Vec<_>) = named.partition(|claim| is_wanted(claim));
        if let Some(claim) = dropped.first().filter(|_| !self.claims.is_empty()) {
            return Err(PlanError::NoFamilyFor(claim.id, claim.families().join(" and ")));
        }
        match families.iter().find(|family| !chosen.iter().any(|claim| is_about(claim, family))) {
            Some(&family) => Err(PlanError::NoClaimAbout(family.to_owned())),
            None => Ok(chosen),
        }
    }

    /// Settles which claims of `table` are checked, and on which graphs.
    pub fn plan(&self, table: &'static [Claim]) -> Result<Plan, PlanError> {
        let (claims, mut names) = (self.claims_in(table)?, self.family_names()?);
        if names.is_empty() {
            names = claims.iter().flat_map(|claim| claim.families()).collect();
        }
        let families = Family::ALL.into_iter().filter(|family| names.contains(&family.name())).collect_vec();
        let for_strategies = claims.iter().all(|claim| claim.is_strategy());
        Ok(Plan {
            claims: claims.iter().map(|claim| claim.id.to_owned()).collect(),
            games: claims.iter().map(|claim| claim.games()).collect(),
            families: names.into_iter().sorted().dedup().map(String::from).collect(),
            sizes: if self.input { Vec::new() } else { self.sizes(&families, for_strategies)? },
            input: self.input,
            prove: self.prove,
            numbering: NUMBERING_VERSION,
        })
    }

    fn family_names(&self) -> Result<Vec<&'static str>, FamilyError> {
        let name = |typed: &String| match typed.eq_ignore_ascii_case(Over::WITNESS) {
            true => Ok(Over::WITNESS),
            false => typed.parse().map(Family::name),
        };
        self.families.iter().map(name).collect()
    }

    fn sizes(&self, families: &[Family], for_strategies: bool) -> Result<Vec<String>, PlanError> {
        let all_sized_by = |sizing| families.iter().all(|family| family.sizing() == sizing);
        let hint = |hint| if families.is_empty() { "" } else { hint };
        if self.m != Sizes::default() && all_sized_by(Sizing::Order) {
            return Err(PlanError::WrongSize('m', hint("; use --min-n and --max-n")));
        } else if self.n != Sizes::default() && all_sized_by(Sizing::M) {
            return Err(PlanError::WrongSize('n', hint("; use --min-m and --max-m")));
        }
        let (mut sizes, mut empty) = (Vec::new(), Vec::new());
        for &family in families {
            let quick = quick_size(family, for_strategies);
            let (letter, asked) = if family.sizing() == Sizing::M { ('m', self.m) } else { ('n', self.n) };
            let range = asked.or(*family.size_range().start(), quick);
            if family.sizing() == Sizing::Sides {
                // An m that suits 2×m grids would never finish as m×m, so only `grid` alone is free of its usual cap.
                let is_free = families.len() == 1 && self.m.max.is_some();
                sizes.extend(grids(self.m.or(2, MAX_ORDER), self.n.or(4, if is_free { usize::MAX } else { quick })));
                empty.push("no grid with 2 ≤ r ≤ m has these sizes".to_owned());
            } else if range.is_empty() {
                empty.push(format!(
                    "{family} would run from {letter} = {} to {}; raise --max-{letter}",
                    range.start(),
                    range.end()
                ));
            } else {
                sizes.push(format!("{family}:{}..{}", range.start(), range.end()));
            }
        }
        let mut selections: Vec<Result<Selection, _>> = sizes.iter().map(|size| size.parse()).collect();
        if selections.iter().any(Result::is_ok) {
            selections.retain(|selection| !matches!(selection, Err(FamilyError::NoMembers(_))));
        }
        match empty.into_iter().next().filter(|_| selections.is_empty()) {
            Some(reason) => Err(PlanError::EmptyRange(reason)),
            None => selections.into_iter().map(|selection| Ok(selection?.to_string())).collect(),
        }
    }
}

impl Sizes {
    fn or(self, least: usize, most: usize) -> RangeInclusive<usize> {
        self.min.unwrap_or(0).max(least)..=self.max.unwrap_or(most)
    }
}

/// The grids with 2 ≤ r ≤ m, as one selection for each r.
fn grids(columns: RangeInclusive<usize>, orders: RangeInclusive<usize>) -> Vec<String> {
    let selection = |r: usize| {
        let (first, last) =
            (r.max(*columns.start()).max(orders.start().div_ceil(r)), (orders.end() / r).min(*columns.end()));
        (first <= last).then(|| format!("grid:{r}x{first}..{last}"))
    };
    (2..=MAX_ORDER).filter_map(selection).collect()
}

/// The default largest m or order. For `grid` it is the order.
fn quick_size(family: Family, for_strategies: bool) -> usize {
    match (family, for_strategies) {
        (Family::Connected, false) => 8,
        (Family::Connected, true) => 7,
        (Family::Grid, false) => 24,
        (Family::Grid, true) => 64,
        (Family::Grid3, false) => 10,
        (Family::Tree | Family::ForestD | Family::ForestE | Family::ForestF, false) => 15,
        _ => 12,
    }
}
