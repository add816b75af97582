//! What each kind of channel receives, and that the real server sends it.

use std::time::Duration;

use aif_agent::app::Landscape;
use serde_json::{Value, json};

use super::{PAYMENTS, Stage};
use crate::{fake_sap::landscape::Line, harness::TestAgent};

const MARKUP: Line = ("ZSD", "007", "<!channel> R&D [pay](https://x.test)", &[]);
const TITLE: &str = "AIF incident: ‹!channel› R&D [pay] (https: //x.test) (ZSD/007)";

#[tokio::test]
async fn each_channel_gets_its_own_format() {
    let channels =
        [("teams", "url_variable = 'HOOK'"), ("slack", "url = 'RECEIVER/slack'"), ("alert-notification", "")];
    let entries = channels.map(|(kind, address)| {
        format!("[[channel]]\nname = '{kind}'\nkind = '{kind}'\n{address}\n{}", PAYMENTS.replace("ops", kind))
    });
    let stage = Stage::new(&entries.concat()).await;
    let mut services: Value = serde_json::from_str(stage.sap.settings()[0].1).unwrap();
    let oauth_url = format!("{}/oauth/token?grant_type=client_credentials", stage.url);
    let credentials = json!({"url": stage.url, "client_id": "a", "client_secret": "b", "oauth_url": oauth_url});
    services["alert-notification"] = json!([{"credentials": credentials}]);
    let (services, hook) = (services.to_string(), format!("{}/teams?sig=1", stage.url));
    stage.add(1, "PAYRUN", "E", -10, Some(MARKUP));
    stage.play_until("00:15", &[&stage.instance(&[("VCAP_SERVICES", &services), ("HOOK", &hook)]).await]).await;

    let posts = stage.taken();
    let to = |path: &str| posts.iter().find(|post| post.path == path).unwrap();
    let (teams, slack, alert) = (to("/teams"), to("/slack"), to("/cf/producer/v1/resource-events"));
    assert_eq!(posts.len(), 3);
    assert_eq!([&teams.authorization, &slack.authorization], [&None, &None]);

    let attachment = &teams.body["attachments"][0];
    assert_eq!(
        [&teams.body["type"], &attachment["contentType"]],
        ["message", "application/vnd.microsoft.card.adaptive"]
    );
    let blocks = attachment["content"]["body"].as_array().unwrap();
    assert!(blocks.iter().all(|block| block["type"] == "RichTextBlock" && block["inlines"][0]["type"] == "TextRun"));
    assert_eq!(blocks[0]["inlines"][0]["text"], TITLE);

    let title = TITLE.replace('&', "&amp;");
    let header = json!({"type": "header", "text": {"type": "plain_text", "text": title, "emoji": false}});
    assert_eq!((&slack.body["blocks"][0], &slack.body["text"]), (&header, &json!(title)));
    assert!(slack.body["blocks"].as_array().unwrap().iter().all(|block| block["text"]["type"] == "plain_text"));

    assert_eq!(alert.authorization.as_deref(), Some("Bearer for-alerts"));
    let fields = ["eventType", "severity", "category", "subject"].map(|field| &alert.body[field]);
    assert_eq!(fields, ["AifWatchStarted", "ERROR", "ALERT", TITLE]);
    assert_eq!(alert.body["resource"], json!({"resourceName": "aif-agent", "resourceType": "sap-aif"}));
    assert!(alert.body["body"].as_str().unwrap().starts_with("1 message in PAYRUN"));
}

#[tokio::test]
async fn the_server_runs_the_watches_until_it_stops() {
    let stage = Stage::new("[[briefing]]\nchannel = 'ops'\nat = '08:30'").await;
    let agent = TestAgent::start(Landscape::Sample, &[stage.setting()]).await;
    let briefed = async {
        while stage.taken().is_empty() {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        agent.server.stop().await;
    };
    tokio::time::timeout(Duration::from_secs(30), briefed).await.unwrap();
    println!("{}", stage.taken()[0].text());
    stage.taken()[0].says("AIF briefing, 14 Jan 08:30\nThis is sample data.");
}
