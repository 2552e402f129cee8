//! Keeps cutting only where it has paid. Any choice is sound.
//!
//! Whether a cut pays varies a hundredfold between graphs that look alike. So each kind of cut has an account, which is
//! charged the steps that its cuts take, and credited with those that the searches which they spare would have taken.

/// Cuts with more edges share an account.
const MOST_EDGES: usize = 15;
const LEAST_LOAN: usize = 50;

/// What one thread has seen of the pieces of one length, either plain or not.
#[derive(Clone, Copy, Default)]
struct Page {
    /// The searches that the responder has won, and their steps.
    searches: u64,
    steps: u64,
    /// By the edges of the cut.
    balances: [i64; MOST_EDGES + 1],
}

/// The length of a piece, and whether it is plain.
#[derive(Clone, Copy)]
pub(in crate::search) struct Kind(pub usize, pub bool);

#[derive(Default)]
pub(in crate::search) struct Ledger {
    pages: Vec<[Page; 2]>,
}

impl Ledger {
    #[inline(always)]
    fn page(&mut self, Kind(len, is_plain): Kind) -> &mut Page {
        if len >= self.pages.len() {
            self.pages.resize(len + 1, Default::default());
        }
        &mut self.pages[len][usize::from(is_plain)]
    }

    #[inline(always)]
    pub(in crate::search) fn note_search(&mut self, kind: Kind, steps: usize) {
        let page = self.page(kind);
        page.searches += 1;
        page.steps += steps as u64;
    }

    /// The first cuts are the dearest, so an account may borrow a little of all the `steps` so far, and about one search more.
    #[inline(always)]
    pub(super) fn allows(&mut self, kind: Kind, edges: usize, steps: usize) -> bool {
        let debt = -self.page(kind).balances[edges.min(MOST_EDGES)] - (LEAST_LOAN + steps / 1024) as i64;
        debt < 0 || debt < self.cost_of_search(kind).min(steps as i64 / 4 * 3)
    }

    #[inline(always)]
    pub(super) fn note_cut(&mut self, kind: Kind, edges: usize, steps: usize, held: bool) {
        let spared = if held { self.cost_of_search(kind) } else { 0 };
        self.page(kind).balances[edges.min(MOST_EDGES)] += spared - steps as i64;
    }

    /// Where there has been none, a search costs double for each two vertices more than in the longest there has been.
    #[inline(always)]
    fn cost_of_search(&self, Kind(len, is_plain): Kind) -> i64 {
        let pages = self.pages[..=len].iter().map(|pages| &pages[usize::from(is_plain)]).rev().zip(0..);
        let mut costs = pages.filter_map(|(page, more)| Some((page.steps.checked_div(page.searches)?, more)));
        let (steps, more) = costs.next().unwrap_or((1, len));
        (steps.min(1 << 24) << (more / 2).min(12)) as i64
    }
}
