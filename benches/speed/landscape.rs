//! A made-up export of any size: 30 days up to now.

use std::io::{BufWriter, Write};

use jiff::{SignedDuration, Timestamp};
use tempfile::NamedTempFile;

const SECONDS: i64 = 30 * 86_400;
const CAUSES: [&str; 4] = [
    "F5,201,Posting period 012 2026 is not open",
    "F5,104,Vendor {} is not defined in company code 1010",
    "MC,601,Object requested is currently locked by user BATCH",
    "ZX,007,Order of vendor {} was refused",
];

pub fn name(interface: usize) -> String {
    if interface == 0 { "ORDERS".to_owned() } else { format!("FEED_{interface:03}") }
}

pub fn export(interfaces: usize, rows: usize, failures_in_100: u8) -> NamedTempFile {
    let file = tempfile::Builder::new().suffix(".csv").tempfile().unwrap();
    let (mut out, mut dice) = (BufWriter::new(file.as_file()), fastrand::Rng::with_seed(1));
    // It reaches past now, so that it covers each question for as long as the benchmark runs.
    let end = Timestamp::now() + SignedDuration::from_hours(1);
    writeln!(out, "MSGGUID,NS,IFNAME,IFVER,STATUS,CREATE_DATE,CREATE_TIME,MSGID,MSGNO,TEXT,LIFNR").unwrap();
    for _ in 0..rows {
        let (time, vendor) =
            (end - SignedDuration::from_secs(dice.i64(0..SECONDS)), dice.u32(300_000..305_000).to_string());
        let (status, cause) = if dice.u8(..100) < failures_in_100 {
            ('E', CAUSES[dice.usize(..4)].replace("{}", &vendor))
        } else {
            ('S', ",,".to_owned())
        };
        let (guid, interface, time) = (dice.u128(..), name(dice.usize(..interfaces)), time.strftime("%Y%m%d,%H%M%S"));
        writeln!(out, "{guid:032X},Z,{interface},1,{status},{time},{cause},{vendor}").unwrap();
    }
    drop(out);
    file
}
