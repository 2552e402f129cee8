//! What the replies to an opening can do to a part.

use std::rc::Rc;

use foldhash::HashMap;

use super::copies::{APART, Layouts, Place, Shape, WHOLE, layouts};
use super::leads::Leads;
use super::{Case, Effort, Flaw, Grammar, Measure, Table};
use crate::Initiator;
use crate::rules::Pattern;

/// The share of one reply in a part: its shape, the kind and class that it leaves, and how it changes the part's points.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Effect {
    shape: Shape,
    points: i8,
    kind: u16,
    class: u16,
}

/// A part's class, and the effects of the replies to one opening within it, or to any opening that is not.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Profile {
    pub kind: u16,
    pub class: u16,
    /// Whether the opening is within the part.
    pub is_opened: bool,
    /// In increasing order, less those that some other of the same shape beats for the responder.
    effects: Vec<Effect>,
    /// A bit for each of their shapes, modulo 128, which rules most shapes out at a glance.
    hints: u128,
}

impl Profile {
    fn new(kind: usize, class: u16, is_opened: bool, mut effects: Vec<Effect>) -> Self {
        effects.sort_unstable();
        let hints = effects.iter().fold(0, |hints, effect| hints | 1 << (effect.shape % 128));
        Self { kind: kind as u16, class, is_opened, effects, hints }
    }

    fn may_have(&self, shape: Shape) -> bool {
        self.hints >> (shape % 128) & 1 == 1
    }

    fn shaped(&self, shape: Shape) -> impl Iterator<Item = &Effect> {
        let start = self.effects.partition_point(|effect| effect.shape < shape);
        self.effects[start..].iter().take_while(move |effect| effect.shape == shape)
    }

    /// A number that two profiles of one kind must share to be compared.
    pub fn group(&self) -> usize {
        2 * usize::from(self.class) + usize::from(self.is_opened)
    }

    /// Whether the opening is legal in every surrounding.
    pub fn is_legal(&self) -> bool {
        self.shaped(WHOLE).next().is_some()
    }

    /// Whether the opening is legal in none.
    pub fn is_illegal(&self) -> bool {
        self.effects.is_empty()
    }
}

/// The number of a profile.
pub(super) type Id = u32;

/// The profile that stands in for a part that a rule lacks.
pub(super) const NO_PART: Id = 0;

/// The profiles of one table's parts, which are numbered as they turn up.
pub(super) struct Replies<'a> {
    pub table: &'a Table,
    pub effort: &'a Effort<'a>,
    pub grammar: &'a Grammar,
    /// The points for a score of 1. The initiator wants many points, and the responder few.
    sign: i32,
    leads: Leads,
    layouts: Layouts,
    profiles: Vec<Rc<Profile>>,
    ids: HashMap<Rc<Profile>, Id>,
}

impl<'a> Replies<'a> {
    pub fn new(table: &'a Table, grammar: &'a Grammar, effort: &'a Effort) -> Result<Self, Flaw> {
        let pattern = Pattern::parse(&table.game).ok_or_else(|| Flaw::BadGame(table.game.clone()))?;
        let sign = if table.initiator == Initiator::Max { 1 } else { -1 };
        let (leads, layouts) =
            (Leads::new(table, grammar, sign, effort)?, layouts(&pattern.from_roots, grammar, effort)?);
        let effects = vec![Effect { shape: APART, points: 0, kind: 0, class: 0 }];
        let profiles = vec![Rc::new(Profile::new(0, 0, false, effects))];
        Ok(Self { table, effort, grammar, sign, leads, layouts, profiles, ids: HashMap::default() })
    }

    pub fn get(&self, id: Id) -> &Profile {
        &self.profiles[id as usize]
    }

    /// The places that the opening can have in a case, given its parts' profiles.
    pub fn openings(&self, case: &Case, parts: [Id; 2]) -> Vec<Place> {
        match parts.map(|part| self.get(part).is_opened) {
            [false, false] => self.grammar.inner(case).map(Place::At).chain([Place::Outside]).collect(),
            [true, true] => Vec::new(),
            [is_first, _] => vec![Place::Within(usize::from(!is_first))],
        }
    }

    /// The gain of a case.
    pub fn gain(&self, case: &Case, parts: [Id; 2]) -> i32 {
        self.table.after(case, parts.map(|part| self.get(part).class)).1
    }

    /// The profile of the part that `case` builds, for an opening at this place.
    pub fn join(&mut self, case: &Case, opening: Place, parts: [Id; 2]) -> Result<Id, Flaw> {
        let profile = self.build(case, opening, parts.map(|part| self.get(part)))?;
        let id = self.ids.get(&profile).copied().unwrap_or(self.profiles.len() as Id);
        if id as usize == self.profiles.len() {
            self.effort.store(96 + size_of::<Effect>() * profile.effects.capacity())?;
            self.profiles.push(Rc::new(profile));
            self.ids.insert(self.profiles[id as usize].clone(), id);
        }
        Ok(id)
    }

    fn build(&self, case: &Case, opening: Place, [first, second]: [&Profile; 2]) -> Result<Profile, Flaw> {
        let (class, gain) = self.table.after(case, [first.class, second.class]);
        let layouts = self.layouts.get(&(case.rule, opening)).map_or(&[][..], Vec::as_slice);
        let mut effects: Vec<Effect> = Vec::new();
        for layout in layouts {
            if layout.taken & !case.present != 0
                || !first.may_have(layout.parts[0])
                || !second.may_have(layout.parts[1])
            {
                continue;
            }
            let left = self.grammar.case(case.rule, case.present - layout.taken);
            let start = effects.partition_point(|effect| effect.shape < layout.shape);
            for a in first.shaped(layout.parts[0]) {
                for b in second.shaped(layout.parts[1]) {
                    self.effort.spend(1 + effects.len() - start)?;
                    let (class, gain_left) = self.table.after(left, [a.class, b.class]);
                    let points = i32::from(a.points) + i32::from(b.points) + self.sign * (gain_left - gain);
                    let points = points.try_into().map_err(|_| Flaw::TooHard)?;
                    let new = Effect { shape: layout.shape, points, kind: left.kind as u16, class };
                    if !effects[start..].iter().any(|old| self.serves(old, &new)) {
                        effects.extract_if(start.., |old| self.serves(&new, old)).for_each(drop);
                        effects.push(new);
                    }
                }
            }
        }
        self.effort.spend(layouts.len())?;
        Ok(Profile::new(case.kind, class, opening != Place::Outside, effects))
    }

    /// Whether `a` is as good for the responder as `b`, which has the same shape, in every surrounding.
    fn serves(&self, a: &Effect, b: &Effect) -> bool {
        self.leads.is_at_most(a.kind, a.class, b.class, i32::from(b.points) - i32::from(a.points))
    }

    /// For two profiles of one class, both opened or both not: whether, in every surrounding, an opening that is legal
    /// with `b` is legal with `a`, and is then worth as much to the initiator.
    pub fn favours(&self, a: Id, b: Id) -> bool {
        let (a, b) = (self.get(a), self.get(b));
        a.hints & !b.hints == 0
            && a.effects.iter().all(|effect| b.shaped(effect.shape).any(|answer| self.serves(answer, effect)))
            && (a.is_legal() || b.effects.iter().all(|effect| a.shaped(effect.shape).next().is_some()))
    }

    /// The points for the round itself.
    fn round(&self) -> i32 {
        if self.table.measure == Measure::Value { self.sign } else { 0 }
    }

    /// Whether, in every surrounding, the opening is legal and worth at most `margin` points more than the position.
    pub fn is_at_most(&self, id: Id, margin: i32) -> bool {
        let Profile { kind, class, .. } = *self.get(id);
        self.get(id).shaped(WHOLE).any(|effect| {
            self.leads.is_at_most(kind, effect.class, class, margin - self.round() - i32::from(effect.points))
        })
    }

    /// Whether, in every surrounding, the opening is legal and worth at least the position's points.
    pub fn reaches(&self, id: Id) -> bool {
        let profile @ &Profile { kind, class, .. } = self.get(id);
        let keeps = |effect: &Effect| match (effect.shape, self.table.measure, self.table.initiator) {
            (WHOLE, ..) => self.leads.is_at_most(kind, class, effect.class, self.round() + i32::from(effect.points)),
            (_, Measure::Value, _) => false,
            (_, Measure::Perfect, Initiator::Max) => self.leads.is_dead(kind, class),
            (_, Measure::Perfect, Initiator::Min) => self.leads.is_dead(effect.kind, effect.class),
        };
        profile.is_legal() && profile.effects.iter().all(keeps)
    }

    /// Whether no graph that holds the part is perfect, by a table of perfection.
    pub fn is_dead(&self, id: Id) -> bool {
        let Profile { kind, class, .. } = *self.get(id);
        self.table.measure == Measure::Perfect && kind != 0 && self.leads.is_dead(kind, class)
    }
}
