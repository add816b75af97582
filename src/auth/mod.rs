//! Checks bearer tokens.
