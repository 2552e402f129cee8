//! A formula's values, and the words that it prints as.

use matcher_checker::Formula;

fn of(period: usize, at: impl Fn(i64) -> i64) -> Formula {
    Formula::from_fn(1, 9, period, |m| at(m as i64)).unwrap()
}

#[test]
fn a_formula_prints_in_its_simplest_form() {
    for (formula, text) in [
        (of(4, |_| 0), "0"),
        (of(1, |m| m), "m"),
        (of(3, |m| 2 * m - 1), "2m − 1"),
        (of(6, |m| (m + 1) / 2), "⌈m/2⌉"),
        (of(2, |m| (m - 1) / 2), "⌈m/2⌉ − 1"),
        (of(3, |m| 2 * m / 3 + 1), "⌊2m/3⌋ + 1"),
        (of(7, |m| (5 * m + 4) / 7), "⌊(5m + 4)/7⌋"),
        (of(6, |m| m / 3 + i64::from(m % 6 == 4)), "⌊m/3⌋ (plus 1 if m ≡ 4 mod 6)"),
        (of(5, |m| m + [0, -1, 2, -1, 0][m as usize % 5]), "m (less 1 if m ≡ 1 or 3 mod 5; plus 2 if m ≡ 2 mod 5)"),
    ] {
        assert_eq!(formula.to_string(), format!("{text} for every m ≥ 1"));
    }
}

#[test]
fn exceptions_follow_the_rule() {
    let except = |late| of(1, |m| m - i64::from(m != late && m != 1)).to_string();
    assert_eq!(except(3), "m − 1 for every m ≥ 4, and 1, 1, 3 for m = 1, 2, 3");
    assert_eq!(except(5), "m − 1 for every m ≥ 6, and 1, 1, 2, 3, 5 for m = 1 to 5");
}

/// Reads an expression as a person would, with no help from the printer.
fn evaluate(text: &str, m: i64) -> i64 {
    let number = |text: &str| text.parse::<i64>().unwrap();
    if let Some((base, corrections)) = text.split_once(" (") {
        let correction = |text: &str| {
            let words: Vec<_> = text.split(' ').collect();
            let residue = (m % number(words[words.len() - 1])).to_string();
            let applies = words[5..words.len() - 2].contains(&residue.as_str());
            i64::from(applies) * number(words[1]) * if words[0] == "less" { -1 } else { 1 }
        };
        return evaluate(base, m) + corrections.trim_end_matches(')').split("; ").map(correction).sum::<i64>();
    }
    if let Some((fraction, rest)) = text.split_once(['⌋', '⌉']) {
        let (above, below) = fraction.trim_start_matches(['⌊', '⌈']).split_once('/').unwrap();
        let exact = evaluate(above.trim_matches(['(', ')']), m) as f64 / number(below) as f64;
        return (if text.starts_with('⌊') { exact.floor() } else { exact.ceil() }) as i64 + evaluate(rest, m);
    }
    let term = |term: &str| match term.strip_suffix('m') {
        Some("") => m,
        Some(slope) => number(slope) * m,
        None => number(term),
    };
    text.replace('−', "+-").replace(' ', "").split('+').filter(|term| !term.is_empty()).map(term).sum()
}

#[test]
fn what_is_printed_is_the_function_that_was_given() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..3000 {
        let (from, period, gain) = (random.usize(..4), random.usize(1..9), random.i64(-2..9));
        let line = |i: usize| gain * i as i64 / period as i64;
        let noise = random.i64(0..3);
        let mut values: Vec<_> = (0..period + random.usize(..3)).map(|i| line(i) + random.i64(-noise..=1)).collect();
        let formula = Formula::new(from, values.clone(), period, gain).unwrap();
        (0..40).for_each(|_| values.push(values[values.len() - period] + gain));
        for (m, &value) in (from..).zip(&values) {
            assert_eq!(formula.at(m as u64), Some(value.into()));
            assert!(m < formula.regular_from() || evaluate(&formula.expression(), m as i64) == value, "{formula}");
        }
        assert_eq!(Formula::new(from, values, 2 * period, 2 * gain), Some(formula), "one function, one formula");
    }
}

#[test]
fn no_size_overflows() {
    let steep = Formula::new(0, vec![1 << 32], 1, 1 << 32).unwrap();
    assert_eq!(steep.at(u64::MAX), Some(1 << 96));
    assert_eq!(Formula::new(0, vec![i64::MIN], 1, 0), None);
    assert_eq!(Formula::new(usize::MAX, vec![0], 1, 0), None);
    assert_eq!(Formula::new(1, vec![0], 0, 0), None);
    assert_eq!(Formula::from_fn(1, usize::MAX, 2, |_| 0), None);
}
