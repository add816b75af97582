//! Turns evidence into figures and findings. Does no I/O, and time is a parameter.

pub mod baseline;
pub mod causes;
pub mod chain;
pub mod eligibility;
pub mod links;
pub mod volumes;
pub mod windows;
