//! Who gets in, for each kind of issuer.

use std::time::Duration;

use aif_agent::{
    app::Landscape,
    auth::{Denial, Settings, Verifier},
    btp::Bindings,
    server::Plan,
};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use jsonwebtoken::{EncodingKey, Header, get_current_timestamp as now};
use serde_json::{Value, json};

use crate::harness::{self, Issuer, TestAgent, issuer::sign};

fn verifier(settings: &[(&str, &str)]) -> Verifier {
    let mut env = harness::env(settings);
    let bindings = Bindings::read(&mut env);
    let settings = Settings::read(&mut env, &bindings);
    env.finish().unwrap();
    Verifier::new(settings.unwrap())
}

fn binding(label: &str, credentials: Value) -> String {
    json!({label: [{"credentials": credentials}]}).to_string()
}

/// Who the token's bearer is taken for, or why they are refused.
async fn verdict(verifier: &Verifier, token: &str) -> String {
    match verifier.caller(token).await {
        Ok(caller) => {
            let user = caller.user.as_ref().map(|user| format!(" for {} ({})", user.name, user.id));
            format!("{} {}{}", caller.client, if caller.may_act { "acts" } else { "asks" }, user.unwrap_or_default())
        }
        Err(Denial::BadToken(reason)) => reason.to_owned(),
        Err(other) => format!("{other:?}"),
    }
}

/// Each case changes the claims of a good token.
async fn check(verifier: &Verifier, issuer: &Issuer, good: Value, cases: &[(Value, &str)]) {
    for (changes, expected) in cases {
        let mut claims = good.clone();
        claims.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        let found = verdict(verifier, &issuer.token_with(claims)).await;
        assert!(found.ends_with(expected), "{changes}: {found}");
    }
}

#[tokio::test]
async fn open_id_tokens() {
    let issuer = Issuer::start().await;
    let cases = [
        (json!({}), "joule asks"),
        (json!({"scope": "openid Act"}), "joule acts"),
        (json!({"scope": null, "scp": ["Ask"], "aud": ["other", "aif-agent"]}), "joule asks"),
        (json!({"scope": null, "roles": ["Act"], "azp": "app", "sub": "1", "idtyp": "app"}), "app acts"),
        (json!({"sub": "joule@clients", "gty": "client-credentials"}), "joule asks"),
        (json!({"sub": "u-1", "email": "ada@example.com"}), "joule asks for ada@example.com (u-1)"),
        (json!({"sub": "u-1"}), "joule asks for u-1 (u-1)"),
        (json!({"scope": "Asks ask"}), "NoScope"),
        (json!({"exp": now() - 30, "nbf": now() + 30}), "joule asks"),
        (json!({"exp": now() - 90}), "has expired."),
        (json!({"exp": null}), "when it is valid."),
        (json!({"nbf": now() + 90}), "not valid yet."),
        (json!({"aud": "aif-agent-2"}), "another application."),
        (json!({"aud": null}), "another application."),
        (json!({"iss": format!("{}/other", issuer.url)}), "another issuer or tenant."),
        (json!({"iss": null}), "another issuer or tenant."),
        (json!({"client_id": null, "sub": null}), "whose it is."),
    ];
    check(&verifier(&issuer.settings()), &issuer, json!({}), &cases).await;
}

#[tokio::test]
async fn xsuaa_tokens() {
    let issuer = Issuer::start().await;
    let credentials = json!({"url": issuer.url, "uaadomain": issuer.url, "clientid": "sb-aif!t1",
        "xsappname": "aif!t1", "identityzoneid": "zone-1"});
    let good = json!({"iss": "unchecked", "zid": "zone-1", "azp": "sb-joule!t2", "aud": ["aif!t1"],
        "scope": ["aif!t1.Ask"], "grant_type": "client_credentials"});
    let user = json!({"grant_type": "authorization_code", "user_id": "u-1", "user_name": "ADA"});
    let cases = [
        (json!({}), "sb-joule!t2 asks"),
        (json!({"aud": [], "scope": ["aif!t1.Act"]}), "sb-joule!t2 acts"),
        (json!({"aud": ["uaa"], "cid": "sb-aif!t1"}), "sb-joule!t2 asks"),
        (user, "asks for ADA (u-1)"),
        (json!({"scope": ["Ask", "other!t1.Ask"]}), "NoScope"),
        (json!({"aud": ["aif!t12"]}), "another application."),
        (json!({"zid": "zone-2"}), "another issuer or tenant."),
        (json!({"zid": null}), "another issuer or tenant."),
    ];
    check(&verifier(&[("VCAP_SERVICES", &binding("xsuaa", credentials))]), &issuer, good, &cases).await;
    assert_eq!(issuer.state.lock().key_fetches[0].0, "/token_keys?zid=zone-1");
}

#[tokio::test]
async fn ias_tokens() {
    let issuer = Issuer::start().await;
    let bound = binding("identity", json!({"url": issuer.url, "clientid": "agent-1", "app_tid": "tenant-1"}));
    let good = json!({"aud": "agent-1", "app_tid": "tenant-1", "sap_id_type": "app", "ias_apis": ["aif_ask"]});
    let cases = [
        (json!({}), "joule asks"),
        (json!({"iss": "https://login.example.com", "ias_iss": issuer.url, "ias_apis": ["Act"]}), "joule acts"),
        (
            json!({"sap_id_type": "user", "sub": "P1", "user_uuid": "u-1", "mail": "a@example.com"}),
            "a@example.com (u-1)",
        ),
        (json!({"ias_apis": null, "scope": "aif_ask"}), "NoScope"),
        (json!({"aud": "agent-2"}), "another application."),
        (json!({"app_tid": "tenant-2"}), "another issuer or tenant."),
        (json!({"iss": "https://login.example.com"}), "another issuer or tenant."),
    ];
    check(&verifier(&[("VCAP_SERVICES", &bound), ("AIF_SCOPE_ASK", "aif_ask")]), &issuer, good, &cases).await;
    let headers = &issuer.state.lock().key_fetches[0].1;
    assert_eq!([&headers["x-client_id"], &headers["x-app_tid"]], ["agent-1", "tenant-1"]);
}

#[tokio::test]
async fn only_the_issuers_signature_counts() {
    let issuer = Issuer::start().await;
    let (verifier, claims) = (verifier(&issuer.settings()), issuer.claims(json!({})));
    let [header, body] = [json!({"alg": "none", "kid": "key-0"}), claims.clone()]
        .map(|part| BASE64_URL_SAFE_NO_PAD.encode(part.to_string()));
    let shared = jsonwebtoken::encode(&Header::default(), &claims, &EncodingKey::from_secret(&[1; 32]).unwrap());
    for (token, expected) in [
        (sign(&claims, 9, 0), "not the issuer's."),
        (format!("{header}.{body}."), "not a signed JWT."),
        (shared.unwrap(), "a shared secret."),
        (String::new(), "not a signed JWT."),
    ] {
        assert!(verdict(&verifier, &token).await.ends_with(expected), "{expected}");
    }
}

#[tokio::test]
async fn a_new_key_is_fetched_but_made_up_ones_do_not_flood_the_issuer() {
    let issuer = Issuer::start().await;
    let verifier = verifier(&issuer.settings());
    for key in [0, 1] {
        issuer.state.lock().key = key;
        assert_eq!(verdict(&verifier, &issuer.token("joule", "Ask")).await, "joule asks");
    }
    for key in 2..30 {
        assert!(verdict(&verifier, &sign(&issuer.claims(json!({})), key, key)).await.ends_with("does not list."));
    }
    assert_eq!(issuer.state.lock().key_fetches.len(), 2);
}

#[tokio::test]
async fn a_remembered_token_still_expires() {
    let issuer = Issuer::start().await;
    let verifier = verifier(&issuer.settings());
    let last_second = now() + 2;
    let token = issuer.token_with(json!({"exp": last_second - 60}));
    assert_eq!(verdict(&verifier, &token).await, "joule asks");
    while now() <= last_second {
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    assert_eq!(verdict(&verifier, &token).await, "The token has expired.");
}

#[tokio::test]
async fn every_door_is_behind_the_token() {
    let agent = TestAgent::sample().await;
    let scopeless = agent.issuer.token("joule", "");
    let requests = || {
        [agent.post("/"), agent.post("/mcp"), agent.post("/message:send"), agent.get("/tasks"), agent.get("/metrics")]
    };
    for (token, status, challenge) in [
        (None, 401, "Bearer"),
        (Some("abc"), 401, r#"Bearer error="invalid_token""#),
        (Some(&*scopeless), 403, r#"Bearer error="insufficient_scope""#),
    ] {
        for request in requests() {
            let response =
                token.iter().fold(request, |request, token| request.bearer_auth(token)).send().await.unwrap();
            assert_eq!(response.status(), status, "{}", response.url());
            assert_eq!(response.headers()["www-authenticate"], challenge);
        }
    }
}

#[tokio::test]
async fn without_keys_the_agent_is_alive_but_not_ready() {
    let issuer = Issuer::start().await;
    issuer.state.lock().down = true;
    let agent = TestAgent::trusting(issuer.into(), Landscape::Sample, &[]).await;
    assert_eq!(agent.post("/").bearer_auth(&agent.token).send().await.unwrap().status(), 503);
    assert_eq!(agent.get("/readyz").send().await.unwrap().status(), 503);
    assert_eq!(agent.get("/healthz").send().await.unwrap().status(), 200);
}

#[test]
fn serve_does_not_start_without_an_issuer_that_it_can_trust() {
    let mistakes =
        |settings: &[_]| Plan::behind_tokens(harness::env(settings), Landscape::Sample).err().unwrap().to_string();
    assert!(mistakes(&[]).contains("set AIF_OIDC_ISSUER"));
    assert!(mistakes(&[("AIF_OIDC_ISSUER", "https://login.example.com")]).contains("also set AIF_OIDC_AUDIENCE"));
    let plain = [("AIF_OIDC_ISSUER", "http://login.example.com"), ("AIF_OIDC_AUDIENCE", "aif")];
    assert!(mistakes(&plain).contains("loopback only"));
}
