//! Four interfaces, and the night before the harness's `NOW`.

use jiff::{SignedDuration, Timestamp};

/// Name, area, description and key field. All are in one namespace and version.
pub const INTERFACES: [[&str; 4]; 4] = [
    ["INVOICES", "Finance", "Supplier invoices", "LIFNR"],
    ["PAYRUN", "Payments", "Payment files to the bank", "LIFNR"],
    ["ORDERS", "Sales", "Orders from the web shop", "KUNNR"],
    ["DELIVERY", "Logistics", "Deliveries to the carrier", "KUNNR"],
];
pub const NAMESPACE: &str = "/ZFI";
pub const VERSION: &str = "1";

#[derive(Clone)]
pub struct Entry {
    pub guid: String,
    pub interface: &'static str,
    pub status: &'static str,
    pub time: Timestamp,
    pub key: String,
    pub cause: Option<Line>,
}

/// Class, number, text and variables.
pub type Line = (&'static str, &'static str, &'static str, &'static [&'static str]);

pub const HEADER: Line = ("RW", "609", "Error in document: BKPFF $ S4", &["BKPFF", "$", "S4"]);
pub const PERIOD: Line = ("F5", "201", "Posting period 012 2026 is not open", &["012", "2026"]);
pub const LOCK: Line = ("MC", "601", "Object requested is currently locked by user BATCH", &["BATCH"]);
/// The one line with a long text.
pub const OWN: Line = ("ZSD", "042", "Route O'Hare/2 is unknown", &["O'Hare/2"]);

/// Midnight in Berlin.
pub fn midnight() -> Timestamp {
    "2027-01-13T23:00:00Z".parse().unwrap()
}

pub fn guid(number: usize) -> String {
    format!("00AB{number:028X}")
}

/// A message that many seconds after midnight, for one of three business partners.
pub fn entry(number: usize, interface: &'static str, status: &'static str, second: i64, cause: Option<Line>) -> Entry {
    let (time, key) = (midnight() + SignedDuration::from_secs(second), format!("{:010}", 4711 + number % 3));
    Entry { guid: guid(number), interface, status, time, key, cause }
}

/// Ten fail: six invoices (numbers 0 to 5), three orders (6 to 8) and a delivery (9). One payment is stuck (10).
pub fn messages() -> Vec<Entry> {
    let runs = [
        (6, "INVOICES", "E", Some(PERIOD)),
        (3, "ORDERS", "E", Some(LOCK)),
        (1, "DELIVERY", "A", Some(OWN)),
        (1, "PAYRUN", "I", None),
        (4, "INVOICES", "S", None),
        (5, "PAYRUN", "S", None),
        (2, "ORDERS", "W", None),
    ];
    let kinds = runs.into_iter().flat_map(|(count, name, status, cause)| vec![(name, status, cause); count]);
    kinds.enumerate().map(|(at, (name, status, cause))| entry(at, name, status, 600 * at as i64, cause)).collect()
}

pub fn table() -> String {
    let rows = INTERFACES.map(|[name, area, about, _]| format!("{NAMESPACE},{name},{VERSION},{about},{area}\n"));
    format!("namespace,name,version,description,area\n{}", rows.concat())
}
