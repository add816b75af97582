//! The weights of one logistic regression for each output, from `language/weights.txt`.

use foldhash::HashMap;

use crate::understand::lexicon::file;

pub const OUTPUTS: usize = super::INTENTS.len() + 1;
/// The file holds weights as whole numbers, multiplied by this.
pub const SCALE: f32 = 20.0;

#[derive(Default)]
pub struct Weights(HashMap<u32, [i8; OUTPUTS]>);

impl Weights {
    pub fn built_in() -> Self {
        Self::parse(file("weights.txt")).expect("language/weights.txt is as examples/train.rs wrote it")
    }

    /// Each line is a feature's hash, then `output=weight` for each weight that is not zero.
    pub fn parse(source: &str) -> Option<Self> {
        let row = |line: &str| {
            let (mut parts, mut weights) = (line.split(' '), [0; OUTPUTS]);
            let feature = u32::from_str_radix(parts.next()?, 16).ok()?;
            for (output, weight) in parts.filter_map(|part| part.split_once('=')) {
                *weights.get_mut(output.parse::<usize>().ok()?)? = weight.parse().ok()?;
            }
            Some((feature, weights))
        };
        source.lines().filter(|line| !line.starts_with('#')).map(row).collect::<Option<_>>().map(Self)
    }

    pub fn sum(&self, features: &[u32]) -> Option<[f32; OUTPUTS]> {
        let mut sums = [0; OUTPUTS];
        for weights in features.iter().filter_map(|feature| self.0.get(feature)) {
            sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += i32::from(*weight));
        }
        (!self.0.is_empty()).then(|| sums.map(|sum| sum as f32 / SCALE))
    }
}
