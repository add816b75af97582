//! Telling a waiting caller how far the work is.

use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Update {
    /// Markdown on one line, in the question's language.
    pub text: String,
    /// How many of how many, where the work can be counted.
    pub position: Option<(usize, usize)>,
}

/// Where updates go. By default nowhere, and then they are not even worded.
#[derive(Clone, Default)]
pub struct Progress(Option<Arc<dyn Fn(Update) + Send + Sync>>);

impl Progress {
    pub fn to(listener: impl Fn(Update) + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(listener)))
    }

    pub fn report(&self, update: impl FnOnce() -> Update) {
        if let Some(listener) = &self.0 {
            listener(update());
        }
    }

    pub fn say(&self, text: impl FnOnce() -> String) {
        self.report(|| Update { text: text(), position: None });
    }
}
