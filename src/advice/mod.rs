//! Finds a message's cause, and what is known about fixing it.

mod knowledge;

pub use knowledge::{Entry, EntryText, Knowledge, Term, TermText};
