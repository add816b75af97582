//! Watches and briefings.
