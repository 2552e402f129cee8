//! Checks one player's steps.

use foldhash::HashMap;
use matcher_graph::{Bits, Graph};

use super::{Certificate, Rule, Step};
use crate::classes::Table;
use crate::rules::{Pattern, distinct_members};
use crate::{Fault, MAX_REGION, Regions, Rejection, Side};

/// The most parts of regions that one certificate may ask the checker to solve.
const MAX_PARTS: usize = 1 << 24;

/// One player's steps, as far as they have been checked.
pub(super) struct Strategy<'a, const W: usize> {
    graph: &'a Graph,
    pattern: &'a Pattern,
    side: Side,
    initiates: bool,
    /// `None` where the rule is not allowed.
    regions: Option<Regions<W>>,
    trees: Option<&'a Table>,
    /// A bound enters only once its step is checked, so no argument can be circular.
    proved: HashMap<Bits<W>, i64>,
}

impl<'a, const W: usize> Strategy<'a, W> {
    /// The `file`'s table of trees, if it has one, must have passed its check.
    pub fn new(file: &'a Certificate, graph: &'a Graph, pattern: &'a Pattern, side: Side) -> Self {
        let initiates = side.initiates(file.initiator);
        let regions =
            Regions::new(graph, &file.game).filter(|_| !file.is_first_version() && side == Side::AtLeast && !initiates);
        Self { graph, pattern, side, initiates, regions, trees: file.trees.as_ref(), proved: HashMap::default() }
    }

    /// The bound that `steps` prove on the whole graph.
    pub fn check(mut self, steps: &[Step]) -> Result<i64, Rejection> {
        let side = self.side;
        for (index, step) in steps.iter().enumerate() {
            self.check_step(step).map_err(|fault| Rejection::Step { side, index, fault })?;
        }
        Ok(self.bound_on(self.vertices()))
    }

    fn check_step(&mut self, Step(position, bound, rule): &Step) -> Result<(), Fault> {
        let (position, bound) = (self.parse(position).ok_or(Fault::BadPosition)?, i64::from(*bound));
        match rule {
            Rule::Open(opening) if self.initiates => self.check_opening(position, bound, usize::from(*opening)),
            Rule::Reply(copies) if !self.initiates => self.check_replies(position, bound, copies),
            Rule::Cover(cover) if self.side == Side::AtMost => self.check_cover(position, bound, cover),
            Rule::Apart(copies) if self.side == Side::AtLeast => self.check_apart(position, bound, copies),
            Rule::Map(images) => self.check_map(position, bound, images),
            Rule::Regions(regions) => self.check_regions(position, bound, regions),
            _ => Err(Fault::WrongSide),
        }?;
        self.proved.insert(position, bound);
        Ok(())
    }

    fn check_opening(&self, position: Bits<W>, bound: i64, opening: usize) -> Result<(), Fault> {
        if !self.pattern.is_opening(self.graph, position, opening) {
            return Err(Fault::IllegalOpening(opening));
        }
        let bad = self.pattern.find_reply(self.graph, position, opening, |copy| !self.keeps(position, bound, copy));
        bad.map_or(Ok(()), |copy| Err(Fault::ReplyBreaksBound(copy.iter().collect())))
    }

    fn check_replies(&self, position: Bits<W>, bound: i64, copies: &[u16]) -> Result<(), Fault> {
        let mut unanswered = position;
        for images in copies.chunks(self.pattern.order()) {
            let copy = self.copy_at(position, images)?;
            if !self.keeps(position, bound, copy) {
                return Err(Fault::ReplyBreaksBound(copy.iter().collect()));
            }
            self.pattern.roots.iter().for_each(|&root| unanswered.remove(images[root].into()));
        }
        match unanswered.iter().find(|&vertex| self.pattern.is_opening(self.graph, position, vertex)) {
            Some(opening) => Err(Fault::Unanswered(opening)),
            None if copies.is_empty() => self.require(0, bound),
            None => Ok(()),
        }
    }

    fn check_cover(&self, position: Bits<W>, bound: i64, cover: &[u16]) -> Result<(), Fault> {
        let mut rest = position;
        for vertex in cover.iter().map(|&vertex| usize::from(vertex)) {
            if vertex >= self.graph.order() {
                return Err(Fault::NoSuchVertex(vertex));
            }
            rest.remove(vertex);
        }
        if self.pattern.has_copy(self.graph, rest) {
            return Err(Fault::CoverMissesCopy);
        }
        self.require(cover.len() as i64, bound)
    }

    fn check_apart(&self, position: Bits<W>, bound: i64, copies: &[u16]) -> Result<(), Fault> {
        let mut near_earlier = Bits::EMPTY;
        for images in copies.chunks(self.pattern.order()) {
            let mut near = self.copy_at(position, images)?;
            if near.intersects(near_earlier) {
                return Err(Fault::TooClose(images.to_vec()));
            }
            // The vertices of one copy are joined by paths of fewer edges than the pattern has vertices.
            for _ in 1..self.pattern.order() {
                near = near.iter().fold(near, |set, vertex| set | self.graph.neighbourhood(vertex)) & position;
            }
            near_earlier |= near;
        }
        self.require((copies.len() / self.pattern.order()) as i64, bound)
    }

    fn check_map(&self, position: Bits<W>, bound: i64, images: &[u16]) -> Result<(), Fault> {
        let target = distinct_members(self.vertices(), images).filter(|target| target.len() == position.len());
        let target = target.ok_or(Fault::NotIsomorphism)?;
        let mut image = vec![0; self.graph.order()];
        position.iter().zip(images).for_each(|(vertex, &to)| image[vertex] = usize::from(to));
        for vertex in position {
            let mapped: Bits<W> = (self.graph.neighbourhood(vertex) & position).iter().map(|u| image[u]).collect();
            if mapped != self.graph.neighbourhood(image[vertex]) & target {
                return Err(Fault::NotIsomorphism);
            }
        }
        self.require(self.bound_on(target), bound)
    }

    fn check_regions(&self, position: Bits<W>, bound: i64, regions: &[String]) -> Result<(), Fault> {
        let (game, mut left, mut points) = (self.regions.as_ref().ok_or(Fault::WrongSide)?, position, 0);
        for region in regions {
            let region = self.parse(region).filter(|region| region.is_subset(left) && region.len() <= MAX_REGION);
            let region = region.ok_or(Fault::BadRegions)?;
            points += game.worth(region, position);
            if game.parts_known() > MAX_PARTS {
                return Err(Fault::RegionsTooHard);
            }
            left -= region;
        }
        if left.is_empty() { self.require(game.rounds(points), bound) } else { Err(Fault::BadRegions) }
    }

    /// Whether the round that takes `copy`, and the rounds after it, meet `bound`.
    fn keeps(&self, position: Bits<W>, bound: i64, copy: Bits<W>) -> bool {
        self.side.implies(1 + self.bound_on(position - copy), bound)
    }

    /// The sum over the components of a position of their proved bounds, values as trees, or plain bounds.
    fn bound_on(&self, position: Bits<W>) -> i64 {
        let plain = |piece: Bits<W>| match self.side {
            Side::AtLeast => i64::from(self.pattern.has_copy(self.graph, piece)),
            Side::AtMost => (piece.len() / self.pattern.order()) as i64,
        };
        let known = |piece| self.proved.get(&piece).copied().or_else(|| self.trees?.tree_value(self.graph, piece));
        self.graph.components(position).map(|piece| known(piece).unwrap_or_else(|| plain(piece))).sum()
    }

    fn copy_at(&self, position: Bits<W>, images: &[u16]) -> Result<Bits<W>, Fault> {
        self.pattern.copy_at(self.graph, position, images).ok_or_else(|| Fault::IllegalReply(images.to_vec()))
    }

    fn require(&self, proved: i64, bound: i64) -> Result<(), Fault> {
        if self.side.implies(proved, bound) { Ok(()) } else { Err(Fault::WeakerBound(proved)) }
    }

    fn vertices(&self) -> Bits<W> {
        Bits::below(self.graph.order())
    }

    fn parse(&self, hexadecimal: &str) -> Option<Bits<W>> {
        let mut position = Bits([0; W]);
        for (place, digit) in hexadecimal.trim_start_matches('0').chars().rev().enumerate() {
            *position.0.get_mut(place / 16)? |= u64::from(digit.to_digit(16)?) << (place % 16 * 4);
        }
        (!hexadecimal.is_empty() && position.is_subset(self.vertices())).then_some(position)
    }
}
