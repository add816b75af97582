//! A tree of phrases, searched for the longest one that starts at a word.

use foldhash::HashMap;

use super::{Word, spelling::WordId};

pub struct Phrases<T> {
    /// From a node and the next word to a node. The root is 0.
    edges: HashMap<(u32, WordId), u32>,
    values: Vec<Option<T>>,
}

impl<T> Default for Phrases<T> {
    fn default() -> Self {
        Self { edges: HashMap::default(), values: vec![None] }
    }
}

impl<T: Default> Phrases<T> {
    pub fn entry(&mut self, phrase: &[WordId]) -> &mut T {
        let mut node = 0;
        for word in phrase {
            node = *self.edges.entry((node, *word)).or_insert_with(|| {
                self.values.push(None);
                self.values.len() as u32 - 1
            });
        }
        self.values[node as usize].get_or_insert_default()
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.values.iter_mut().flatten()
    }

    /// Its length in words, and its value. Of two that are as long, the one closer to what was typed.
    pub fn longest(&self, words: &[Word]) -> Option<(usize, &T)> {
        self.longest_below(0, words, 0)
    }

    fn longest_below(&self, node: u32, words: &[Word], depth: usize) -> Option<(usize, &T)> {
        let here = self.values[node as usize].as_ref().filter(|_| depth > 0).map(|value| (depth, value));
        let Some(word) = words.get(depth).filter(|word| word.clause == words[0].clause) else { return here };
        let children = word.forms.ids().iter().rev().filter_map(|id| self.edges.get(&(node, *id)));
        let below = children.filter_map(|child| self.longest_below(*child, words, depth + 1));
        below.max_by_key(|(length, _)| *length).or(here)
    }
}
