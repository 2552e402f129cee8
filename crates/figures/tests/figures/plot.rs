use matcher_figures::{Plot, Series};
use roxmltree::Document;

use crate::{AWKWARD, elements, number, texts};

fn plot(points: &[(f64, f64)], logarithmic: bool) -> String {
    Plot { logarithmic, series: vec![Series::marks(AWKWARD[0], points.iter().copied())], ..Plot::default() }.to_string()
}

#[test]
fn a_marker_stands_at_its_ticks() {
    for (logarithmic, y, tick) in [(false, 600.0, "600"), (true, 100.0, "100"), (true, 1e5, "10⁵")] {
        let svg = plot(&[(7.0, y), (3.0, 10.0), (9.0, 1000.0)], logarithmic);
        let svg = Document::parse(&svg).unwrap();
        let label = |text| elements(&svg, "text").find(|node| node.text() == Some(text)).unwrap();
        let path = elements(&svg, "path").last().unwrap().attribute("d").unwrap();
        let (x, y) = path[1..path.find('m').unwrap()].split_once(',').unwrap();
        assert_eq!(x.parse(), Ok(number(label("7"), "x")));
        // A label's baseline is 0.35 em under its tick.
        assert!((y.parse::<f64>().unwrap() + 4.2 - number(label(tick), "y")).abs() < 0.11);
    }
}

#[test]
fn whole_numbers_get_whole_ticks_and_shares_get_decimals() {
    let svg = plot(&[(1.0, 0.5), (3.0, 1.0)], false);
    let svg = Document::parse(&svg).unwrap();
    assert!(texts(&svg).contains(&"0.7") && texts(&svg).ends_with(&["1", "2", "3", AWKWARD[0]]));
}

#[test]
fn degenerate_data_still_make_a_plot() {
    for points in [&[][..], &[(1.0, 0.0)], &[(2.0, 5.0), (f64::NAN, 1.0), (2.0, f64::INFINITY)]] {
        for svg in [plot(points, false), plot(points, true)] {
            assert!(Document::parse(&svg).is_ok() && !svg.contains("NaN") && !svg.contains("9223372"), "{svg}");
        }
    }
}
