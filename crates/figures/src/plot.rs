//! Plots of a few series on two axes, in SVG.

use std::fmt::{self, Display, Formatter};
use std::iter;

use itertools::Itertools;

use crate::geometry::{Frame, Point, point};
use crate::markup::{Colour, PALETTE, Tenths, open_svg, text_width, write_text};

/// The part of the image that the data fill.
const AREA: Frame = Frame { low: point(58.0, 34.0), high: point(436.0, 260.0) };
const WIDTH: f64 = 450.0;
const KEY_LINE: f64 = 19.0;

/// The share of their full size that markers keep, however crowded they are.
const SMALLEST_MARKER: f64 = 0.3;
/// The room across that a marker of full size needs.
const MARKER_ROOM: f64 = 13.0;
const DASHES: [&str; 4] = ["none", "7 4", "2 3", "9 3 2 3"];

/// A plot. It prints as SVG.
///
/// ```
/// use matcher_figures::{Plot, Series};
///
/// let mut plot = Plot::new("Paths", "order", "value");
/// plot.series.push(Series::marks("star/max", [(3.0, 1.0), (6.0, 2.0)]));
/// plot.series.push(Series::line("n/3", [(0.0, 0.0), (6.0, 2.0)]));
/// assert!(plot.to_string().contains("star/max"));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Plot {
    /// The text over the plot.
    pub title: String,
    /// What the horizontal axis measures.
    pub x_label: String,
    /// What the vertical axis measures.
    pub y_label: String,
    /// Whether the vertical axis is logarithmic; points that are not above 0 are then left out.
    pub logarithmic: bool,
    /// The data, in the order of the key.
    pub series: Vec<Series>,
}

/// Points with a name in the key.
#[derive(Clone, Debug)]
pub struct Series {
    name: String,
    points: Vec<(f64, f64)>,
    is_line: bool,
    /// The index of the series whose colour this one shares.
    companion: Option<usize>,
}

impl Series {
    /// Computed values, each drawn as a marker.
    pub fn marks(name: impl Into<String>, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self { name: name.into(), points: points.into_iter().collect(), is_line: false, companion: None }
    }

    /// A formula or a bound, drawn as a grey line through the points.
    pub fn line(name: impl Into<String>, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self { is_line: true, ..Self::marks(name, points) }
    }

    /// Takes the colour of the plot's series of markers number `index`, from 0.
    #[must_use]
    pub fn coloured_as(self, index: usize) -> Self {
        Self { companion: Some(index), ..self }
    }
}

impl Plot {
    /// A plot with linear axes and no series yet.
    pub fn new(title: impl Into<String>, x_label: impl Into<String>, y_label: impl Into<String>) -> Self {
        Self { title: title.into(), x_label: x_label.into(), y_label: y_label.into(), ..Self::default() }
    }

    /// The points of a series that can be shown, with logarithms taken if the axis needs them.
    fn shown<'a>(&'a self, series: &'a Series) -> impl Iterator<Item = Point> + 'a {
        let points = series.points.iter().map(|&(x, y)| point(x, if self.logarithmic { libm::log10(y) } else { y }));
        points.filter(|at| at.x.is_finite() && at.y.is_finite())
    }

    /// Where each entry of the key starts, in as many columns as fit.
    fn key_places(&self) -> Vec<Point> {
        let width = self.series.iter().map(|series| 46.0 + text_width(&series.name, 12.0)).fold(0.0, f64::max);
        let columns = (((WIDTH - AREA.low.x) / width) as usize).max(1);
        let cell = |index: usize| point((index % columns) as f64 * width, (index / columns) as f64 * KEY_LINE);
        (0..self.series.len()).map(|index| point(AREA.low.x, AREA.high.y + 58.0) + cell(index)).collect()
    }

    fn write_axes(&self, f: &mut Formatter, across: &Axis, up: &Axis) -> fmt::Result {
        let (Frame { low, high }, middle) = (AREA, AREA.low.midpoint(AREA.high));
        for tick in up.ticks() {
            let at = point(low.x, high.y - up.share(tick) * AREA.size().y);
            writeln!(f, r##"<path d="M{at}H{}" stroke="#E4E4E4"/><path d="M{at}h-4" stroke="#222"/>"##, high.x)?;
            let label = if self.logarithmic { power_of_ten(tick as i32) } else { number(tick) };
            write_text(f, at - point(8.0, 0.0), 12.0, r#" text-anchor="end""#, &label)?;
        }
        for tick in across.ticks() {
            let at = point(low.x + across.share(tick) * AREA.size().x, high.y);
            writeln!(f, r##"<path d="M{at}v4" stroke="#222"/>"##)?;
            write_text(f, at + point(0.0, 14.0), 12.0, "", &number(tick))?;
        }
        writeln!(f, r##"<path d="M{low}V{}H{}" fill="none" stroke="#222"/>"##, high.y, high.x)?;
        write_text(f, point(middle.x, 15.0), 14.0, r#" font-weight="bold""#, &self.title)?;
        write_text(f, point(middle.x, high.y + 33.0), 13.0, "", &self.x_label)?;
        write_text(f, point(-middle.y, 14.0), 13.0, r#" transform="rotate(-90)""#, &self.y_label)
    }
}

impl Display for Plot {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let points = self.series.iter().flat_map(|series| self.shown(series)).collect_vec();
        let Frame { low, high } = Frame::around(points.iter().copied());
        let across = Axis::new(low.x, high.x, points.iter().all(|at| at.x.fract() == 0.0));
        // The vertical axis starts at 0 unless that would waste more than half of it.
        let floor = if low.y <= high.y / 2.0 { low.y.min(0.0) } else { low.y };
        let up =
            Axis::new(floor, high.y, self.logarithmic || high.y > 2.0 || points.iter().all(|at| at.y.fract() == 0.0));
        let place = |at: Point| {
            point(AREA.low.x + across.share(at.x) * AREA.size().x, AREA.high.y - up.share(at.y) * AREA.size().y)
        };

        let key = self.key_places();
        let height = key.last().map_or(AREA.high.y + 48.0, |last| last.y + 14.0);
        open_svg(f, Frame { low: Point::default(), high: point(WIDTH, height) }, &self.title)?;
        self.write_axes(f, &across, &up)?;
        // Crowded markers shrink, and lines then go over them, in black, so that neither hides the other.
        let sizes = self.series.iter().filter(|series| !series.is_line).flat_map(|series| self.shown(series));
        let room = AREA.size().x / sizes.map(|at| at.x.to_bits()).unique().count() as f64;
        let scale = (room / MARKER_ROOM).clamp(SMALLEST_MARKER, 1.0);
        let is_crowded = scale < 0.6;
        for is_line in [!is_crowded, is_crowded] {
            let entries = self.series.iter().zip(&key).filter(|(series, _)| series.is_line == is_line);
            for (index, (series, &entry)) in entries.enumerate() {
                let places = self.shown(series).map(place);
                let (path, dashes, colour) = if is_line {
                    let course =
                        places.zip(iter::once('M').chain(iter::repeat('L'))).map(|(at, pen)| format!("{pen}{at}"));
                    (format!("M{entry}h26{}", course.format("")), DASHES[index % DASHES.len()], series.companion)
                } else {
                    let places = places.map(|at| (at, scale)).chain([(entry + point(18.0, 0.0), 1.0)]);
                    let path = places.map(|(at, scale)| format!("M{at}{}", marker(index, scale))).collect();
                    (path, "none", series.companion.or(Some(index)))
                };
                let colour = colour.map_or(if is_crowded { BLACK } else { GREY }, |index| {
                    SERIES_COLOURS[index % SERIES_COLOURS.len()]
                });
                let width = if is_crowded { 0.9 } else { 1.5 };
                writeln!(
                    f,
                    r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}"/>"#
                )?;
                write_text(f, entry + point(32.0, 0.0), 12.0, r#" text-anchor="start""#, &series.name)?;
            }
        }
        writeln!(f, "</svg>")
    }
}

/// Hollow shapes that stay distinct in black and white, and when drawn on top of one another.
fn marker(index: usize, scale: f64) -> String {
    let radius = [5.5, 3.2, 4.5, 4.5, 6.0, 5.0][index % 6] * scale;
    let [r, d] = [radius, 2.0 * radius].map(Tenths);
    match index % 6 {
        0 => format!("m-{r},0a{r},{r} 0 1 0 {d},0a{r},{r} 0 1 0-{d},0z"),
        1 => format!("m-{r}-{r}l{d},{d}m0-{d}l-{d},{d}"),
        2 => format!("m-{r}-{r}h{d}v{d}h-{d}z"),
        3 => format!("m-{r},0h{d}m-{r}-{r}v{d}"),
        4 => format!("m0-{r}l{r},{r}l-{r},{r}l-{r}-{r}z"),
        _ => format!("m0-{r}l{r},{d}h-{d}z"),
    }
}

const BLACK: Colour = Colour { name: "black", rgb: [0; 3] };
const GREY: Colour = Colour { name: "grey", rgb: [0x66; 3] };
/// The darkest colours first, as thin strokes need them.
const SERIES_COLOURS: [Colour; 6] = [PALETTE[0], PALETTE[5], PALETTE[2], PALETTE[3], PALETTE[1], PALETTE[4]];

/// A range with a little room at each end, and the step between its ticks.
struct Axis {
    low: f64,
    high: f64,
    step: f64,
}

impl Axis {
    fn new(low: f64, high: f64, whole: bool) -> Self {
        let (low, high) = if low < high { (low, high) } else { (low - 1.0, high + 1.0) };
        let room = (high - low) * 0.04;
        let mut steps =
            (if whole { 0 } else { -6 }..).flat_map(|power| [1.0, 2.0, 5.0].map(|n| n * libm::exp10(f64::from(power))));
        let step = steps.find(|step| high - low <= 11.0 * step).expect("the steps grow without end");
        Self { low: low - room, high: high + room, step }
    }

    /// How far along the axis `value` lies, from 0 to 1.
    fn share(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        ((self.low / self.step).ceil() as i64..=(self.high / self.step).floor() as i64).map(|n| n as f64 * self.step)
    }
}

/// A tick's value without the dust of binary fractions.
fn number(value: f64) -> String {
    ((value * 1e6).round() / 1e6).to_string()
}

fn power_of_ten(exponent: i32) -> String {
    let raised =
        |sign: char| sign.to_digit(10).and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize)).unwrap_or('⁻');
    match exponent {
        -2..=3 => number(libm::exp10(f64::from(exponent))),
        _ => format!("10{}", exponent.to_string().chars().map(raised).collect::<String>()),
    }
}
