//! The simplest formula that fits a column.

use matcher_checker::Formula;

/// A formula must foretell at least this many of the values, and a whole period of them.
const FEWEST_FORETOLD: usize = 3;

/// The formula of floors and residues, with exceptions at its start, that fits the `values` at m = `from`, `from` + 1, …
/// and has the fewest numbers in it. Unknown values are skipped, but only those before the first can suggest a formula.
///
/// ```
/// let values = [0, 1, 2, 2, 3, 3, 4, 4, 5].map(Some);
/// assert_eq!(matcher_workbench::table::guess(1, &values).unwrap().expression(), "⌈m/2⌉");
/// assert!(matcher_workbench::table::guess(1, &[1, 4, 9, 16, 25, 36, 49, 64].map(Some)).is_none());
/// ```
pub fn guess(from: usize, values: &[Option<i64>]) -> Option<Formula> {
    let known: Vec<i64> = values.iter().map_while(|&value| value).collect();
    let fit = |period: usize| {
        let gains: Vec<_> = known.iter().zip(&known[period..]).map(|(earlier, later)| later - earlier).collect();
        let gain = *gains.last()?;
        let exceptions = gains.iter().rposition(|&other| other != gain).map_or(0, |last| last + 1);
        // One of the equal gains only sets the slope.
        let foretold = gains.len() - exceptions - 1;
        if foretold < period.max(FEWEST_FORETOLD) || 2 * exceptions > known.len() {
            return None;
        }
        let formula = Formula::new(from as _, known[..exceptions + period].to_vec(), period as _, gain as _)?;
        let agrees = |(m, value): (u64, &Option<i64>)| value.is_none_or(|value| formula.at(m) == Some(value.into()));
        (from as u64..).zip(values).all(agrees).then_some((exceptions + period, formula))
    };
    (1..=known.len() / 2).filter_map(fit).min_by_key(|&(numbers, _)| numbers).map(|(_, formula)| formula)
}
