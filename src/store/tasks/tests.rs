//! One suite over both stores.

use jiff::SignedDuration;

use super::{memory::Memory, postgres::Postgres, *};
use crate::{
    btp::Bindings,
    settings::Env,
    store::{Settings, open, test_database::TestDatabase},
};

const MOST_BYTES: usize = 100_000;

async fn on_both(check: impl AsyncFn(&dyn TaskStore)) {
    check(&Memory::new(MOST_BYTES)).await;
    if let Some(database) = TestDatabase::create().await {
        check(&postgres(&database, MOST_BYTES).await).await;
    }
}

async fn postgres(database: &TestDatabase, most_bytes: usize) -> Postgres {
    let mut env = Env::from_iter([("DATABASE_URL", &database.url)]);
    let store = open(Settings::read(&mut env, &Bindings::default())).await.unwrap();
    Postgres::new(store.database().unwrap().clone(), most_bytes as i64)
}

fn task(id: &str, minutes_old: i64) -> Task {
    let minute = Timestamp::from_second(Timestamp::now().as_second() / 60 * 60).unwrap();
    Task {
        id: id.to_owned(),
        owner: "ann".to_owned(),
        context_id: "talk".to_owned(),
        revision: 0,
        turn: 1,
        state: State::Completed,
        updated: minute - SignedDuration::from_mins(minutes_old),
        progress: None,
        reply: None,
        history: Vec::new(),
        webhooks: Vec::new(),
    }
}

fn heavy(task: Task, bytes: usize) -> Task {
    let reply = Reply { json: "x".repeat(bytes).into(), markdown: 0..0, proposal_id: None, file: None };
    Task { reply: Some(Arc::new(reply)), ..task }
}

async fn save(store: &dyn TaskStore, task: Task) -> bool {
    store.save(&Arc::new(task)).await.unwrap()
}

async fn has(store: &dyn TaskStore, owner: &str, id: &str) -> bool {
    store.get(owner, id).await.unwrap().is_some()
}

/// The ids of a page, whether more follow, and the total.
async fn page(store: &dyn TaskStore, filter: Filter) -> (String, bool, usize) {
    let page = store.list("ann", &filter).await.unwrap();
    (page.tasks.iter().map(|task| &*task.id).collect(), page.has_more, page.total)
}

#[tokio::test]
async fn a_task_comes_back_whole_and_only_to_its_owner() {
    on_both(async |store| {
        let said = Said { message_id: "m".into(), by_agent: false, parts: vec![Part::Text("nul \0 and ü".into())] };
        let saved = Task { history: vec![Arc::new(said)], ..heavy(task("a", 0), 10) };
        assert!(save(store, saved.clone()).await);
        assert!(*store.get("ann", "a").await.unwrap().unwrap() == saved);
        assert!(!has(store, "bob", "a").await);
        assert!(!save(store, Task { owner: "bob".into(), revision: 1, ..saved }).await);
    })
    .await;
}

#[tokio::test]
async fn of_many_who_change_one_revision_one_wins() {
    on_both(async |store| {
        assert!(save(store, task("a", 1)).await);
        assert!(!save(store, task("a", 1)).await);
        assert!(!save(store, Task { revision: 2, ..task("a", 0) }).await);
        let rivals = (0..8).map(|turn| save(store, Task { revision: 1, turn, ..task("a", 0) }));
        let won = futures::future::join_all(rivals).await;
        let turn = store.get("ann", "a").await.unwrap().unwrap().turn;
        assert_eq!(won, (0..8).map(|rival| rival == turn).collect::<Vec<_>>());
        assert_eq!(page(store, Filter { size: 9, ..Filter::default() }).await, ("a".into(), false, 1));
    })
    .await;
}

#[tokio::test]
async fn lists_are_filtered_and_paged_newest_first() {
    on_both(async |store| {
        let (a, b) = (task("a", 9), task("b", 5));
        let c = Task { id: "c".into(), state: State::Working, ..b.clone() };
        let d = Task { context_id: "other".into(), ..task("d", 1) };
        for task in [&b, &d, &a, &c, &Task { owner: "bob".into(), ..task("e", 0) }] {
            save(store, task.clone()).await;
        }
        let two = || Filter { size: 2, ..Filter::default() };
        assert_eq!(page(store, two()).await, ("dc".into(), true, 4));
        assert_eq!(page(store, Filter { after: Some(c.place()), ..two() }).await, ("ba".into(), false, 4));
        assert_eq!(page(store, Filter { after: Some(a.place()), ..two() }).await, (String::new(), false, 4));
        assert_eq!(page(store, Filter { state: Some("working"), ..two() }).await, ("c".into(), false, 1));
        assert_eq!(page(store, Filter { context_id: Some("other".into()), ..two() }).await, ("d".into(), false, 1));
        assert_eq!(page(store, Filter { since: Some(b.updated), ..two() }).await, ("dc".into(), true, 3));
    })
    .await;
}

#[tokio::test]
async fn old_tasks_expire() {
    on_both(async |store| {
        save(store, task("old", 25 * 60)).await;
        save(store, task("young", 23 * 60)).await;
        store.sweep().await.unwrap();
        assert_eq!((has(store, "ann", "old").await, has(store, "ann", "young").await), (false, true));
    })
    .await;
}

#[tokio::test]
async fn past_the_limit_in_bytes_the_oldest_go_unless_they_are_working() {
    on_both(async |store| {
        save(store, Task { state: State::Working, ..task("w", 99) }).await;
        for (id, minutes_old) in [("a", 40), ("b", 30), ("c", 20), ("d", 10), ("e", 0)] {
            save(store, heavy(task(id, minutes_old), MOST_BYTES * 3 / 10)).await;
        }
        store.sweep().await.unwrap();
        assert_eq!(page(store, Filter { size: 9, ..Filter::default() }).await.0, "edcw");
    })
    .await;
}

#[tokio::test]
async fn in_memory_a_busy_caller_pushes_out_only_its_own_tasks() {
    let store = Memory::new(MOST_BYTES);
    save(&store, Task { owner: "bob".into(), ..task("quiet", 99) }).await;
    for number in 0..100 {
        save(&store, heavy(task(&format!("{number:02}"), 0), 10_000)).await;
    }
    assert!(has(&store, "bob", "quiet").await && has(&store, "ann", "99").await && !has(&store, "ann", "00").await);
}

#[tokio::test]
async fn in_postgres_a_page_of_large_tasks_ends_early() {
    let Some(database) = TestDatabase::create().await else { return };
    let store = postgres(&database, usize::MAX / 2).await;
    for (id, minutes_old) in [("a", 20), ("b", 10), ("c", 0)] {
        save(&store, heavy(task(id, minutes_old), 4 << 20)).await;
    }
    assert_eq!(page(&store, Filter { size: 9, ..Filter::default() }).await, ("cb".into(), true, 3));
}

#[tokio::test]
async fn in_postgres_only_a_silent_working_task_is_abandoned() {
    let Some(database) = TestDatabase::create().await else { return };
    let store = postgres(&database, MOST_BYTES).await;
    save(&store, Task { state: State::Working, ..task("working", 0) }).await;
    save(&store, task("done", 0)).await;
    assert!(store.abandoned(Duration::from_secs(60)).await.unwrap().is_empty());
    let abandoned = store.abandoned(Duration::ZERO).await.unwrap();
    assert_eq!(abandoned.iter().map(|task| &*task.id).collect::<Vec<_>>(), ["working"]);
}
