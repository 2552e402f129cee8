//! Compares the classes of a table, over all surroundings at once.

use super::{Effort, Flaw, Grammar, Table};

/// A lead under minus this is rounded up to it, and one over it counts as unbounded.
const RANGE: i32 = 8;
const UNBOUNDED: i8 = i8::MAX;

/// Bounds that hold in every surrounding. They are in *points*: the score, negated when Minimizer initiates.
pub(super) struct Leads {
    /// For each kind, its number of classes and a square matrix.
    leads: Vec<(usize, Vec<i8>)>,
    /// For each kind and class, whether some surrounding adds a gain other than 0.
    alive: Vec<Vec<bool>>,
}

impl Leads {
    /// Raises the bounds until those of every part follow from those of the parts that are built from it.
    pub fn new(table: &Table, grammar: &Grammar, sign: i32, effort: &Effort) -> Result<Self, Flaw> {
        let counts = || (0..grammar.kinds()).map(|kind| table.count(kind));
        effort.store(counts().map(|count| count * count).sum())?;
        let mut leads: Vec<_> = counts().map(|count| (count, vec![-RANGE as i8; count * count])).collect();
        let mut alive: Vec<_> = counts().map(|count| vec![false; count]).collect();
        leads[0].1[0] = 0;
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for case in grammar.cases().iter().rev() {
                for (place, &kind) in case.parts.iter().enumerate() {
                    let count = table.count(kind);
                    for other in 0..case.parts.get(1 - place).map_or(1, |&kind| table.classes[kind]) {
                        effort.spend(1 + count * count / 4)?;
                        let parts = |class| if place == 0 { [class, other] } else { [other, class] };
                        let steps: Vec<_> = (0..count as u16).map(|class| table.after(case, parts(class))).collect();
                        for (a, &(above_a, gain_a)) in steps.iter().enumerate() {
                            if !alive[kind][a] && (gain_a != 0 || alive[case.kind][usize::from(above_a)]) {
                                (alive[kind][a], has_changed) = (true, true);
                            }
                            let row = usize::from(above_a) * table.count(case.kind);
                            for (b, &(above_b, gain_b)) in steps.iter().enumerate() {
                                let lead =
                                    add(leads[case.kind].1[row + usize::from(above_b)], sign * (gain_a - gain_b));
                                if lead > leads[kind].1[a * count + b] {
                                    (leads[kind].1[a * count + b], has_changed) = (lead, true);
                                }
                            }
                        }
                    }
                }
            }
        }
        Ok(Self { leads, alive })
    }

    /// A bound on how many more points a surrounding adds to class `a` than to class `b`.
    #[inline]
    pub fn of(&self, kind: u16, a: u16, b: u16) -> Option<i32> {
        let (count, leads) = &self.leads[usize::from(kind)];
        let lead = leads[usize::from(a) * count + usize::from(b)];
        (lead != UNBOUNDED).then_some(lead.into())
    }

    #[inline]
    pub fn is_at_most(&self, kind: u16, a: u16, b: u16, most: i32) -> bool {
        self.of(kind, a, b).is_some_and(|lead| lead <= most)
    }

    /// Whether every surrounding adds only gains of 0.
    pub fn is_dead(&self, kind: u16, class: u16) -> bool {
        !self.alive[usize::from(kind)][usize::from(class)]
    }
}

fn add(lead: i8, points: i32) -> i8 {
    let sum = i32::from(lead) + points;
    if lead == UNBOUNDED || sum > RANGE { UNBOUNDED } else { sum.max(-RANGE) as i8 }
}
