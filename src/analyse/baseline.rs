//! Holds a count against an interface's own history. `docs/investigation.md` explains the tests.

use itertools::Itertools;
use statrs::distribution::{DiscreteCDF, NegativeBinomial, Poisson};

/// The chance of a false finding that each kind of test may have in one investigation.
const FALSE_ALARM: f64 = 0.01;
/// Fewer failures than this are an error, but no surge.
pub const SMALLEST_SURGE: u64 = 3;
/// Fewer windows than this say nothing about what is usual.
pub const FEWEST_WINDOWS: usize = 3;

/// A count in each comparable window, and whether that window is on the same weekday.
#[derive(Clone, Debug, Default)]
pub struct History(pub Vec<(f64, bool)>);

/// What a history lets one expect.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Level {
    pub mean: f64,
    variance: f64,
}

impl History {
    fn counts(&self, same_weekday_only: bool) -> Vec<f64> {
        let wanted = self.0.iter().filter(|(_, same_weekday)| *same_weekday || !same_weekday_only);
        wanted.map(|(count, _)| *count).sorted_by(f64::total_cmp).collect()
    }

    /// The worst window is left out, so that last week's outage does not make this one usual.
    /// What comes every week on this day is usual, though.
    pub fn level(&self) -> Option<Level> {
        let mut counts = self.counts(false);
        if counts.len() < FEWEST_WINDOWS {
            return None;
        }
        counts.pop();
        let Level { mean, variance } = Level::of(&counts);
        let mean = mean.max(lower_median(&self.counts(true)));
        // Counts vary at least as a Poisson process does, and the mean itself is only an estimate.
        Some(Level { mean, variance: variance.max(mean) + mean / counts.len() as f64 })
    }

    /// How many messages are missing, where none at all is too few to be chance among `tested` interfaces.
    pub fn missing(&self, tested: usize) -> Option<f64> {
        let enough = (tested as f64 / FALSE_ALARM).ln();
        let is_reliable = |counts: &[f64]| {
            let empty = counts.iter().filter(|count| **count == 0.0).count();
            let Level { mean, variance } = Level::of(counts);
            // One file a night is few messages, but far too regular for chance.
            let is_regular =
                empty == 0 && if counts.len() >= 8 { mean * mean >= 9.0 * variance } else { variance == 0.0 };
            // One window in four may have been a holiday.
            counts.len() >= FEWEST_WINDOWS
                && (is_regular || empty * 4 <= counts.len() && lower_median(counts) >= enough)
        };
        let (all, same_weekday) = (self.counts(false), self.counts(true));
        let is_day_off = same_weekday.len() >= 2 && same_weekday.iter().all(|count| *count == 0.0);
        [all, same_weekday]
            .into_iter()
            .find(|counts| !is_day_off && is_reliable(counts))
            .map(|counts| lower_median(&counts))
    }
}

impl Level {
    fn of(counts: &[f64]) -> Self {
        let mean = counts.iter().sum::<f64>() / counts.len().max(1) as f64;
        let squares: f64 = counts.iter().map(|count| (count - mean).powi(2)).sum();
        Self { mean, variance: squares / (counts.len().max(2) - 1) as f64 }
    }

    /// The level of the part that has one cause.
    pub fn share(self, share: f64) -> Self {
        Self { mean: self.mean * share, variance: self.variance * share * share + self.mean * share * (1.0 - share) }
    }

    pub fn plus(self, other: Self) -> Self {
        Self { mean: self.mean + other.mean, variance: self.variance + other.variance }
    }

    /// Whether `count` is at least twice the level, and too many to be chance among `tested` causes.
    pub fn is_surge(self, count: u64, tested: usize) -> bool {
        // What never came in ten windows may still come now and then.
        let (mean, variance) = (self.mean + 0.05, self.variance + 0.05);
        if count < SMALLEST_SURGE || (count as f64) < 2.0 * mean {
            return false;
        }
        let tail = if variance > mean * 1.001 {
            NegativeBinomial::new(mean * mean / (variance - mean), mean / variance).ok().map(|law| law.sf(count - 1))
        } else {
            Poisson::new(mean).ok().map(|law| law.sf(count - 1))
        };
        tail.is_some_and(|tail| tail < FALSE_ALARM / tested as f64)
    }
}

/// With no history: whether `count` failures within this share of the period are too close together to be routine.
pub fn is_burst(count: u64, share_of_period: f64, tested: usize) -> bool {
    let (n, share) = (count as f64, share_of_period.min(1.0));
    count >= SMALLEST_SURGE && n * share.powf(n - 1.0) - (n - 1.0) * share.powf(n) < FALSE_ALARM / tested as f64
}

fn lower_median(sorted: &[f64]) -> f64 {
    sorted.get(sorted.len().saturating_sub(1) / 2).copied().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Counts, with a star on the same weekday.
    fn history(counts: &str) -> History {
        History(
            counts
                .split(' ')
                .map(|count| (count.trim_end_matches('*').parse().unwrap(), count.ends_with('*')))
                .collect(),
        )
    }

    #[test]
    fn a_surge_is_far_above_the_usual_level() {
        let is_surge = |counts, now| history(counts).level().unwrap().is_surge(now, 10);
        assert!(is_surge("0 0 0 0* 0 0 0 0* 0* 0*", 3));
        assert!(!is_surge("0 0 0 0* 0 0 0 0* 0* 0*", 2));
        assert!(!is_surge("6 9 4 7* 5 8 6 3* 9* 7*", 14), "chronic, on a bad night");
        assert!(is_surge("6 9 4 7* 5 8 6 3* 9* 7*", 25));
        assert!(!is_surge("0 40 2 30* 0 55 1 0* 35* 3*", 50), "comes in bursts");
        assert!(!is_surge("0 0 0 50* 0 0 0 48* 52* 47*", 55), "comes every week");
        assert!(is_surge("0 0 0 300* 0 0 0 0* 0* 0*", 20), "last week's outage is no baseline");
    }

    #[test]
    fn with_no_history_only_a_burst_stands_out() {
        assert!(is_burst(12, 0.1, 10) && !is_burst(300, 0.99, 10) && !is_burst(3, 0.3, 10));
    }

    #[test]
    fn silence_is_news_only_where_traffic_is_sure() {
        let missing = |counts| history(counts).missing(25);
        assert_eq!(missing("28 30 0 26* 31 25 29 27* 33* 24*"), Some(27.0), "one holiday");
        assert_eq!(missing("1 1 1 1* 1 1 1 1* 1* 1*"), Some(1.0), "one file a night");
        assert_eq!(missing("0 0 0 40* 0 0 0 38* 42* 41*"), Some(40.0), "a weekly job");
        assert_eq!(missing("2 1 4 3* 0 2 5 1* 2* 3*"), None, "thin traffic");
        assert_eq!(missing("30 30 30 0* 30 30 30 0* 0* 0*"), None, "never on this weekday");
        assert_eq!(missing("30 30"), None, "too little history");
    }
}
