//! Suggestions for a name that is not known.

/// The name that `typed` is most likely a slip for: one with at most one letter in three wrong, or else the shortest
/// that it starts or is a word of. Letter case does not count.
///
/// ```
/// use matcher_families::nearest_name;
/// assert_eq!(nearest_name("catapillar", ["tree", "caterpillar"]), Some("caterpillar"));
/// assert_eq!(nearest_name("petersen", ["tree", "caterpillar"]), None);
/// ```
pub fn nearest_name<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.trim().to_lowercase();
    let slips = typed.chars().count() / 3;
    let is_part = |name: &str| slips > 0 && (name.starts_with(&typed) || name.split(['-', '_']).any(|w| w == typed));
    let distance = |name: &'a str| {
        let lower = name.to_lowercase();
        let distance = strsim::damerau_levenshtein(&typed, &lower);
        (distance <= slips || is_part(&lower)).then_some((distance, name))
    };
    names.into_iter().filter_map(distance).min_by_key(|&(distance, _)| distance).map(|(_, name)| name)
}
