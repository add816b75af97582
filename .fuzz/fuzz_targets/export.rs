//! Export files, and runbooks.
#![no_main]

use aif_agent::{advice::Runbook, source::export};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let zone = jiff::tz::TimeZone::get("Europe/Berlin").unwrap();
    let _ = export::parse(&[("export", bytes)], &export::Settings::default(), &zone);
    let _ = Runbook::parse("F5-201.md".as_ref(), &String::from_utf8_lossy(bytes));
});
