use axum::{body::Body, http::Request};
use tower::ServiceExt;

use super::*;

async fn fetch(router: Router, path: &str, known: &str) -> Response {
    let request = Request::get(path).header(header::IF_NONE_MATCH, known).body(Body::empty());
    router.oneshot(request.unwrap()).await.unwrap()
}

fn demo() -> Router {
    router(|| async { Ok(None) })
}

fn policy_of(page: &Response) -> &str {
    page.headers()[header::CONTENT_SECURITY_POLICY].to_str().unwrap()
}

#[tokio::test]
async fn the_page_may_call_only_the_agent_and_the_token_endpoint() {
    assert!(policy_of(&fetch(demo(), "/", "").await).ends_with("; connect-src 'self'"));
    let guarded = router(|| async {
        Ok(Some(SignIn {
            authorization_endpoint: "https://login.example.com/authorize".parse().unwrap(),
            token_endpoint: "https://id.example.com:8443/a;b,c/token?tenant=1".parse().unwrap(),
            client_id: "console".to_owned(),
            scopes: Vec::new(),
        }))
    });
    let page = fetch(guarded, "/", "").await;
    assert!(policy_of(&page).ends_with("; connect-src 'self' https://id.example.com:8443/a%3Bb%2Cc/token"));
    assert_eq!(page.headers()[header::X_CONTENT_TYPE_OPTIONS], "nosniff");
}

#[tokio::test]
async fn a_sign_in_that_is_not_set_up_is_not_taken_for_the_demo() {
    let broken = router(|| async { Err("No client.".to_owned()) });
    assert_eq!(fetch(broken.clone(), "/", "").await.status(), StatusCode::OK);
    assert_eq!(fetch(broken, "/console/sign-in.json", "").await.status(), StatusCode::SERVICE_UNAVAILABLE);
}

#[tokio::test]
async fn a_file_is_sent_only_if_the_browser_lacks_it() {
    let first = fetch(demo(), "/console/main.js", "").await;
    assert_eq!(first.headers()[header::CONTENT_TYPE], "text/javascript; charset=utf-8");
    let tag = first.headers()[header::ETAG].to_str().unwrap();
    assert_eq!(fetch(demo(), "/console/main.js", tag).await.status(), StatusCode::NOT_MODIFIED);
    assert_eq!(fetch(demo(), "/console/agent.js", tag).await.status(), StatusCode::OK);
}

#[tokio::test]
async fn nothing_else_is_served() {
    for path in ["/console/index.html", "/console/answer.d.ts", "/console/views", "/console/nothing.js"] {
        assert_eq!(fetch(demo(), path, "").await.status(), StatusCode::NOT_FOUND, "{path}");
    }
}
