//! Every reason to reject a file.

use crate::{MAX_BYTES, Side};

/// Why a file proves nothing.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Rejection {
    #[error("the file is over the limit of {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("malformed: {0}")]
    Malformed(#[from] serde_json::Error),
    #[error("the format {0:?} is not one that this release knows")]
    UnknownFormat(String),
    #[error("graph6: {0}")]
    BadGraph(#[from] matcher_graph::Graph6Error),
    #[error("the game {0:?} is not one that this format allows")]
    BadGame(String),
    #[error("{0}")]
    OutOfRange(&'static str),
    #[error("step {index} of {side}: {fault}")]
    Step { side: Side, index: usize, fault: Fault },
    #[error("the steps of {side} prove the bound {proved}, which does not give the value")]
    ValueNotProved { side: Side, proved: i64 },
    #[error("claim {shape:?}: {fault}")]
    Claim { shape: String, fault: Fault },
    #[error("the proof does not give the statement for m = {0}")]
    LengthNotProved(usize),
    #[error("the repeated block is worth less than the statement's slope")]
    SlopeNotProved,
    #[error("the family {0:?} is not one that this format allows")]
    BadFamily(String),
    #[error("evidence {0}: {1}")]
    Evidence(usize, Box<Rejection>),
    #[error("one round does not keep the bound on the counts {0:?}")]
    CountsNotProved(Vec<usize>),
    #[error("claim {0:?}: it is not a piece, or some move on it has no answer that keeps a claim")]
    NotStranded(String),
    #[error(transparent)]
    Classes(#[from] crate::classes::Flaw),
}

/// What is wrong with one step of a certificate, or one claim of a strip proof.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Fault {
    #[error("the position is not a set of the graph's vertices, in hexadecimal")]
    BadPosition,
    #[error("{0} is not a vertex of the graph")]
    NoSuchVertex(usize),
    #[error("this rule cannot prove a bound on this side")]
    WrongSide,
    #[error("{0} is not a legal opening")]
    IllegalOpening(usize),
    #[error("{0:?} is not a copy of the pattern within the position")]
    IllegalReply(Vec<u16>),
    #[error("the opening {0} has no reply")]
    Unanswered(usize),
    #[error("after the reply {0:?}, the earlier steps do not give the bound")]
    ReplyBreaksBound(Vec<usize>),
    #[error("the cover misses a copy")]
    CoverMissesCopy,
    #[error("one round could touch both {0:?} and an earlier copy")]
    TooClose(Vec<u16>),
    #[error("the regions do not partition the position into sets of at most 24 vertices")]
    BadRegions,
    #[error("the regions so far have more connected parts than the checker will solve")]
    RegionsTooHard,
    #[error("the map is not an isomorphism")]
    NotIsomorphism,
    #[error("the rule and the earlier steps give only the bound {0}")]
    WeakerBound(i64),
    #[error("this is not a connected shape of 3 or more vertices, in normal form")]
    BadShape,
    #[error("the shape has more than 2 long runs, or an instance of more than 64 columns")]
    ShapeTooLong,
    #[error("no opening keeps the bound on the instance {0}")]
    NoGoodOpening(String),
    #[error("no reply keeps the bound on the instance {instance}, opened in row {row} of column {column}")]
    NoGoodReply { instance: String, row: usize, column: usize },
}
