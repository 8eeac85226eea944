//! Collects each round's figures, and prints their medians as Markdown.

use std::fmt;

use indexmap::IndexMap;

use crate::load::Measured;

#[derive(Default)]
pub struct Table {
    loads: IndexMap<String, Vec<Measured>>,
    figures: IndexMap<String, Vec<f64>>,
    targets: Vec<(String, f64, Bound)>,
}

#[derive(Clone, Copy)]
pub enum Bound {
    AtLeast(f64),
    AtMost(f64),
}

pub fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}

impl Table {
    pub fn load(&mut self, name: &str, measured: Measured) {
        eprintln!(
            "{name}: {:.0} a second, p50 {:.3} ms, p99 {:.3} ms",
            measured.rate, measured.p50, measured.p99
        );
        self.loads.entry(name.to_owned()).or_default().push(measured);
    }

    /// A single number, whose name says its unit.
    pub fn figure(&mut self, name: &str, value: f64) {
        eprintln!("{name}: {value:.2}");
        self.figures.entry(name.to_owned()).or_default().push(value);
    }

    /// One part of a load's measurement, round by round.
    pub fn of(&self, name: &str, part: fn(&Measured) -> f64) -> Vec<f64> {
        self.loads.get(name).map(|rounds| rounds.iter().map(part).collect()).unwrap_or_default()
    }

    pub fn rates(&self, name: &str) -> Vec<f64> {
        self.of(name, |measured| measured.rate)
    }

    pub fn p50s(&self, name: &str) -> Vec<f64> {
        self.of(name, |measured| measured.p50)
    }

    pub fn figures(&self, name: &str) -> Vec<f64> {
        self.figures.get(name).cloned().unwrap_or_default()
    }

    /// Holds the median of `values` against `bound`. What was not measured is left out.
    pub fn target(&mut self, name: &str, values: Vec<f64>, bound: Bound) {
        self.targets.extend(median(values).map(|value| (name.to_owned(), value, bound)));
    }

    /// As [`Table::target`], for a ratio taken within each round.
    pub fn ratio(&mut self, name: &str, (ours, theirs): (Vec<f64>, Vec<f64>), bound: Bound) {
        self.target(
            name,
            ours.iter().zip(theirs).map(|(ours, theirs)| ours / theirs).collect(),
            bound,
        );
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let middle = |values| median(values).unwrap_or_default();
        writeln!(f, "\n| work | a second | p50, ms | p99, ms |\n|---|--:|--:|--:|")?;
        for name in self.loads.keys() {
            let (rate, p50, p99) = (
                middle(self.rates(name)),
                middle(self.p50s(name)),
                middle(self.of(name, |measured| measured.p99)),
            );
            writeln!(f, "| {name} | {rate:.0} | {p50:.2} | {p99:.2} |")?;
        }
        writeln!(f, "\n| figure | value |\n|---|--:|")?;
        for name in self.figures.keys() {
            writeln!(f, "| {name} | {:.1} |", middle(self.figures(name)))?;
        }
        writeln!(f, "\n| target | measured | wanted | holds |\n|---|--:|--:|---|")?;
        for (name, value, bound) in &self.targets {
            let (sign, limit, holds) = match *bound {
                Bound::AtLeast(limit) => ('≥', limit, *value >= limit),
                Bound::AtMost(limit) => ('≤', limit, *value <= limit),
            };
            writeln!(
                f,
                "| {name} | {value:.2} | {sign} {limit} | {} |",
                if holds { "yes" } else { "no" }
            )?;
        }
        Ok(())
    }
}
