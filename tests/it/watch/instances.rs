//! Retries, restarts, and several instances on one PostgreSQL.

use aif_agent::store::watches::{Ledger, Letter, PostgresLedger};
use jiff::{SignedDuration, Timestamp};

use super::{PAYMENTS, Stage};
use crate::{
    fake_sap::landscape::{LOCK, PERIOD},
    harness::TestDatabase,
};

#[tokio::test]
async fn failed_deliveries_are_tried_again_in_order_with_back_off() {
    let database = TestDatabase::create().await;
    for url in [""].into_iter().chain(database.as_ref().map(|database| database.url.as_str())) {
        let stage = Stage::new(PAYMENTS).await;
        let agent = stage.instance(&[("DATABASE_URL", url)]).await;
        stage.add(2, "PAYRUN", "E", -10, Some(PERIOD));
        stage.add(1, "PAYRUN", "E", -10, Some(LOCK));
        stage.inbox.lock().refusals = vec![503, 429, 500, 404];
        for _ in 0..20 {
            agent.watcher.tick().await;
            *stage.now.lock() += SignedDuration::from_secs(15);
        }
        let attempts = stage.inbox.lock().attempts.clone();
        let tried: Vec<_> = attempts.iter().map(|post| post.summary().replace(" started", "")).collect();
        // After 0, 15, 45, 105 and 225 seconds.
        assert_eq!(
            tried,
            ["00:00 F5/201", "00:00 F5/201", "00:00 F5/201", "00:01 F5/201", "00:03 F5/201", "00:03 MC/601"]
        );
        assert_eq!(attempts[0].body, attempts[4].body);
    }
}

#[tokio::test]
async fn a_notice_that_is_always_rejected_makes_way_for_the_next() {
    let stage = Stage::new(PAYMENTS).await;
    stage.add(1, "PAYRUN", "E", -10, Some(PERIOD));
    stage.inbox.lock().refusals = vec![400; 6];
    stage.play_until("02:00", &[&stage.instance(&[]).await]).await;
    assert_eq!(stage.told(), ["01:15 ended F5/201"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn instances_and_restarts_neither_repeat_nor_lose_a_notice() {
    let Some(database) = TestDatabase::create().await else { return };
    let stage = Stage::new(&format!("{PAYMENTS}[[briefing]]\nchannel = 'ops'\nat = '03:00'")).await;
    let start = async || stage.instance(&[("DATABASE_URL", &database.url)]).await;
    stage.add(1, "PAYRUN", "E", 5, Some(PERIOD));
    stage.add(20, "PAYRUN", "E", 35, Some(PERIOD));
    stage.add(1, "PAYRUN", "E", 140, Some(LOCK));

    stage.play_until("00:45", &[&start().await, &start().await]).await;
    // The instance that was refused never tries again, as it is replaced.
    stage.inbox.lock().refusals = vec![503];
    stage.play_until("01:00", &[&start().await]).await;
    stage.play_until("02:15", &[&start().await, &start().await]).await;
    stage.play_until("04:00", &[]).await;
    stage.play_until("06:00", &[&start().await, &start().await, &start().await]).await;
    let expected = [
        "00:15 started F5/201",
        "01:00 grew F5/201",
        "02:00 ended F5/201",
        "04:00 started MC/601",
        "04:00 briefing",
        "04:30 ended MC/601",
    ];
    assert_eq!(stage.told(), expected);
}

#[tokio::test]
async fn without_a_database_a_restart_tells_an_open_incident_again() {
    let stage = Stage::new(PAYMENTS).await;
    stage.add(1, "PAYRUN", "E", 5, Some(PERIOD));
    stage.play_until("00:45", &[&stage.instance(&[]).await]).await;
    stage.play_until("02:00", &[&stage.instance(&[]).await]).await;
    assert_eq!(stage.told(), ["00:15 started F5/201", "00:45 started F5/201", "01:30 ended F5/201"]);
}

#[tokio::test]
async fn a_database_that_fails_is_told_too() {
    let Some(database) = TestDatabase::create().await else { return };
    let stage = Stage::new(PAYMENTS).await;
    let instance = stage.instance(&[("DATABASE_URL", &database.url)]).await;
    let run =
        async |sql: &'static str| sqlx::query(sql).execute(instance.agent.store.database().unwrap()).await.unwrap();
    stage.add(1, "PAYRUN", "E", 20, Some(PERIOD));
    stage.play_until("00:15", &[&instance]).await;
    run("ALTER TABLE aif_watch_rounds RENAME TO away").await;
    stage.play_until("02:00", &[&instance]).await;
    run("ALTER TABLE away RENAME TO aif_watch_rounds").await;
    stage.play_until("02:15", &[&instance]).await;
    assert_eq!(stage.told(), ["00:30 blind", "02:00 seeing", "02:00 started F5/201"]);
    stage.taken()[0].says("database");
}

#[tokio::test]
async fn the_claims_of_an_instance_that_stalls_pass_to_another() {
    let Some(database) = TestDatabase::create().await else { return };
    let instance = Stage::new("").await.instance(&[("DATABASE_URL", &database.url)]).await;
    let ledger = PostgresLedger(instance.agent.store.database().unwrap().clone());
    let at = |minute| Timestamp::UNIX_EPOCH + SignedDuration::from_mins(minute);
    let letters = |body: &str| vec![Letter { channel: "ops".into(), body: body.into() }];

    let stalled = ledger.claim_round(at(0)).await.unwrap().unwrap();
    assert!(ledger.claim_round(at(4)).await.unwrap().is_none());
    let taken_over = ledger.claim_round(at(5)).await.unwrap().unwrap();
    ledger.finish_round(stalled, letters("stale"), at(7)).await.unwrap();
    ledger.finish_round(taken_over, letters("fresh"), at(7)).await.unwrap();

    let claim = async |minute| ledger.claim_parcel("ops", at(minute)).await.unwrap();
    assert_eq!(claim(5).await.unwrap().body, "fresh");
    assert!(claim(5).await.is_none());
    ledger.settle(&claim(6).await.unwrap(), None).await.unwrap();
    assert!(claim(9).await.is_none());
}
