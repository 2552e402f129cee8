//! Points and boxes in the plane, with y downwards.
//!
//! Figures are the same bytes on every machine. So they use only arithmetic that IEEE 754 specifies exactly, and take
//! trigonometry from the `libm` crate, not from the system's library.

use std::f64::consts::TAU;
use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    /// The unit vector that is `turns` of a full turn clockwise from straight up.
    pub fn heading(turns: f64) -> Self {
        point(libm::sin(TAU * turns), -libm::cos(TAU * turns))
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// This vector after a quarter turn clockwise.
    pub fn normal(self) -> Self {
        point(-self.y, self.x)
    }

    pub fn midpoint(self, other: Self) -> Self {
        (self + other) * 0.5
    }

    /// The shortest vector from the segment `from`–`to` to this point.
    pub fn offset_from_segment(self, from: Self, to: Self) -> Self {
        let along = to - from;
        let share = (self - from).dot(along) / along.dot(along).max(1e-12);
        self - (from + along * share.clamp(0.0, 1.0))
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

impl AddAssign for Point {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Point {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// A segment, or with a control point a quadratic Bézier curve.
#[derive(Clone, Copy, Debug)]
pub struct Curve {
    pub from: Point,
    pub control: Option<Point>,
    pub to: Point,
}

impl Curve {
    pub fn at(&self, t: f64) -> Point {
        let control = self.control.unwrap_or(self.from.midpoint(self.to));
        self.from * ((1.0 - t) * (1.0 - t)) + control * (2.0 * t * (1.0 - t)) + self.to * (t * t)
    }

    /// The distance to `target`, taking a bent curve as six segments.
    pub fn distance(&self, target: Point) -> f64 {
        if self.control.is_none() {
            return target.offset_from_segment(self.from, self.to).length();
        }
        let corner = |index: u8| self.at(f64::from(index) / 6.0);
        least((0..6).map(|index| target.offset_from_segment(corner(index), corner(index + 1)).length()))
    }

    pub fn map(self, change: impl Fn(Point) -> Point) -> Self {
        Self { from: change(self.from), control: self.control.map(&change), to: change(self.to) }
    }
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Frame {
    pub low: Point,
    pub high: Point,
}

impl Frame {
    /// The smallest frame that holds `points`.
    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let frames = points.into_iter().map(|at| Self { low: at, high: at });
        let union = |a: Self, b: Self| Self {
            low: point(a.low.x.min(b.low.x), a.low.y.min(b.low.y)),
            high: point(a.high.x.max(b.high.x), a.high.y.max(b.high.y)),
        };
        frames.reduce(union).unwrap_or_default()
    }

    pub fn size(self) -> Point {
        self.high - self.low
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { low: self.low - point(margin, margin), high: self.high + point(margin, margin) }
    }
}

/// The least of `values`; infinity if there is none.
pub fn least(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(f64::INFINITY, f64::min)
}

/// The first of the `options` that cost least.
pub fn cheapest<T>(options: impl IntoIterator<Item = T>, cost: impl Fn(&T) -> f64) -> Option<T> {
    let priced = options.into_iter().map(|option| (cost(&option), option));
    priced.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, option)| option)
}

/// The shift for each frame that sets them out like centred lines of text, `gap` apart and standing on a common
/// baseline. Lines are at least `width` long, and longer when that keeps the whole from being taller than wide.
pub fn shelve(frames: &[Frame], gap: f64, width: f64) -> Vec<Point> {
    let padded = |frame: &Frame| frame.size() + point(gap, gap);
    let area: f64 = frames.iter().map(padded).map(|size| size.x * size.y).sum();
    let width = frames.iter().map(|frame| padded(frame).x).fold(width.max(1.3 * area.sqrt()), f64::max);
    let (mut shifts, mut floor) = (Vec::new(), 0.0);
    while shifts.len() < frames.len() {
        let (mut shelf, mut used) = (Vec::new(), Point::default());
        for frame in &frames[shifts.len()..] {
            if used.x + padded(frame).x > width {
                break;
            }
            shelf.push(point(used.x - frame.low.x, -frame.high.y));
            used = point(used.x + padded(frame).x, used.y.max(padded(frame).y));
        }
        floor += used.y;
        shifts.extend(shelf.into_iter().map(|shift| shift + point((gap - used.x) / 2.0, floor)));
    }
    shifts
}
