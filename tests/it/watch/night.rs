//! Which notices a night brings.

use super::{PAYMENTS, Stage};
use crate::fake_sap::{
    Trouble,
    landscape::{LOCK, OWN, PERIOD},
};

const DAY: i64 = 24 * 60;

#[tokio::test]
async fn a_night_with_an_outage() {
    let stage = Stage::new(&format!("{PAYMENTS}[[briefing]]\nchannel = 'ops'\nat = '7:30'")).await;
    let agent = stage.instance(&[]).await;
    stage.add(5, "ORDERS", "E", 40, Some(LOCK));
    for (count, minute) in [(2, 65), (3, 80), (30, 95), (200, 110)] {
        stage.add(count, "PAYRUN", "E", minute, Some(PERIOD));
    }
    // It comes while SAP cannot be seen, and is over an hour old when SAP is back.
    stage.add(1, "PAYRUN", "A", 160, Some(OWN));
    let (down, up) = (Some(Trouble::Status(503)), None);
    for (until, trouble) in [("00:30", up), ("00:45", down), ("02:15", up), ("05:00", down), ("09:00", up)] {
        stage.sap.state().trouble = trouble;
        stage.play_until(until, &[&agent]).await;
    }

    let expected = [
        "01:15 started F5/201",
        "01:45 grew F5/201",
        "02:45 blind",
        "05:00 started ZSD/042",
        "05:15 seeing",
        "05:30 ended F5/201",
        "05:30 ended ZSD/042",
        "07:30 briefing",
    ];
    assert_eq!(stage.told(), expected);
    let posts = stage.taken();
    posts.iter().for_each(|post| println!("{}\n", post.text()));
    posts[0].says("Posting period 012 2026 is not open (F5/201)\n2 messages in PAYRUN, 14 Jan 01:05\nFix: ");
    posts[1].says("35 messages in PAYRUN");
    posts[2].says("I cannot see SAP\nSince 14 Jan 02:15.");
    posts[2].says("The system is not available.");
    posts[5].says("since 14 Jan 01:50.\n235 messages are still to be handled.");
    posts[7].says("241 failed messages");
    assert!(!posts[7].text().contains("Next:"));
    assert_eq!(posts[0].body["incident"]["id"], posts[5].body["incident"]["id"]);
}

#[tokio::test]
async fn a_watch_over_everything_leaves_chronic_errors_alone() {
    let stage = Stage::new("[[watch]]\nchannel = 'ops'").await;
    for (day, hour) in itertools::iproduct!(-28..=0, 0..6) {
        stage.add(4, "ORDERS", "E", day * DAY + 60 * hour + 20, Some(LOCK));
    }
    stage.add(2, "DELIVERY", "A", 50, Some(OWN));
    stage.add(6, "INVOICES", "E", 70, Some(PERIOD));
    stage.add(60, "ORDERS", "E", 190, Some(LOCK));
    stage.play_until("06:00", &[&stage.instance(&[]).await]).await;
    let expected = ["01:15 started F5/201", "02:30 ended F5/201", "03:15 started MC/601", "04:30 ended MC/601"];
    assert_eq!(stage.told(), expected);
}

#[tokio::test]
async fn a_forbidden_interface_is_told_once_and_holds_only_its_own_incidents() {
    let stage = Stage::new("[[watch]]\nchannel = 'ops'\nnotify = 'any'").await;
    let agent = stage.instance(&[]).await;
    stage.add(1, "PAYRUN", "E", 5, Some(PERIOD));
    stage.add(1, "ORDERS", "E", 5, Some(LOCK));
    stage.add(1, "PAYRUN", "A", 50, Some(OWN));
    stage.play_until("00:30", &[&agent]).await;
    stage.sap.state().forbidden.insert("PAYRUN".into());
    stage.play_until("04:00", &[&agent]).await;
    let early = ["00:15 started F5/201", "00:15 started MC/601", "01:00 blind", "01:30 ended MC/601"];
    assert_eq!(stage.told(), early);
    stage.taken()[2].says("Not read: PAYRUN.");

    stage.sap.state().forbidden.clear();
    stage.play_until("05:00", &[&agent]).await;
    let late = ["04:00 started ZSD/042", "04:15 seeing", "04:30 ended F5/201", "04:30 ended ZSD/042"];
    assert_eq!(stage.told()[4..], late);
}

#[tokio::test]
async fn an_outage_is_one_notice_for_all_watches_and_the_briefing_admits_it() {
    let entries = format!("{PAYMENTS}[[watch]]\nchannel = 'ops'\n[[briefing]]\nchannel = 'ops'\nat = 01:00:00");
    let stage = Stage::new(&entries).await;
    stage.sap.state().trouble = Some(Trouble::Status(503));
    stage.play_until("02:00", &[&stage.instance(&[]).await]).await;
    assert_eq!(stage.told(), ["00:30 blind", "01:15 briefing"]);
    stage.taken()[1].says("I could not look, so I cannot say that all is well.");
}

#[tokio::test]
async fn a_misspelt_or_hidden_interface_is_not_watched_in_silence() {
    for (name, reason) in [("PAYRUNN", "I know no interface or area \"PAYRUNN\""), ("PAYRUN", "never shown a message")]
    {
        let stage = Stage::new(&format!("[[watch]]\nchannel = 'ops'\ninterfaces = ['{name}']")).await;
        stage.sap.state().messages.clear();
        stage.play_until("02:00", &[&stage.instance(&[]).await]).await;
        assert_eq!(stage.told(), ["00:30 blind"]);
        stage.taken()[0].says(reason);
    }
}

#[tokio::test]
async fn a_message_in_process_is_stuck_only_after_an_hour() {
    let stage = Stage::new(&format!("{PAYMENTS}statuses = 'I'\nlanguage = 'de'")).await;
    stage.add(1, "PAYRUN", "I", 5, None);
    stage.play_until("04:00", &[&stage.instance(&[]).await]).await;
    assert_eq!(stage.told(), ["01:15 started", "03:00 ended"]);
    stage.taken()[1].says("Eine Nachricht ist noch zu bearbeiten.");
}

#[tokio::test]
async fn a_threshold_counts_all_causes_within_an_hour() {
    let stage = Stage::new(&format!("{PAYMENTS}at_least = 5")).await;
    for (count, minute, cause) in [(4, 5, PERIOD), (4, 95, PERIOD), (1, 110, LOCK)] {
        stage.add(count, "PAYRUN", "E", minute, Some(cause));
    }
    stage.play_until("04:00", &[&stage.instance(&[]).await]).await;
    let expected = ["02:00 started F5/201", "02:00 started MC/601", "03:00 ended F5/201", "03:15 ended MC/601"];
    assert_eq!(stage.told(), expected);
}

#[tokio::test]
async fn watches_share_their_reads() {
    let stage = Stage::new(&format!("{PAYMENTS}[[watch]]\nchannel = 'ops'\n{PAYMENTS}causes = ['F5/201']")).await;
    let agent = stage.instance(&[]).await;
    stage.play_until("00:15", &[&agent]).await;
    stage.sap.state().reads.clear();
    stage.play_until("00:30", &[&agent]).await;
    let reads = stage.sap.state().reads.clone();
    assert_eq!(reads.len(), 4, "one for each interface: {reads:#?}");
}
