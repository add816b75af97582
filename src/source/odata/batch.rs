//! OData's multipart `$batch`, for reads.

use bytes::Bytes;
use memchr::memmem;
use reqwest::StatusCode;

pub use super::reply::Reply;
use super::reply::bad;
use crate::domain::Fault;

/// Targets are percent-encoded, so none holds a line that could pass for the boundary.
pub(super) const CONTENT_TYPE: &str = "multipart/mixed; boundary=batch";
const MOST_HEADERS: usize = 32;

pub(super) fn encode(targets: &[String]) -> Bytes {
    let mut body = String::new();
    for target in targets {
        body += "--batch\r\nContent-Type: application/http\r\nContent-Transfer-Encoding: binary\r\n\r\nGET ";
        body += target;
        body += " HTTP/1.1\r\nAccept: application/json\r\n\r\n\r\n";
    }
    (body + "--batch--\r\n").into()
}

/// The replies within a batch's reply, in order. One that is cut short anywhere is a fault.
pub fn parse(content_type: &str, body: &Bytes) -> Result<Vec<Reply>, Fault> {
    let parts = boundary(content_type).and_then(|boundary| split(boundary, body));
    let replies = parts.and_then(|parts| parts.into_iter().map(|part| reply(body.slice_ref(part))).collect());
    replies.ok_or_else(|| bad("half a batch reply, or one that cannot be read"))
}

fn boundary(content_type: &str) -> Option<&str> {
    let mut parameters = content_type.split(';').filter_map(|parameter| parameter.split_once('='));
    let (_, value) = parameters.find(|(name, _)| name.trim().eq_ignore_ascii_case("boundary"))?;
    Some(value.trim().trim_matches('"')).filter(|boundary| !boundary.is_empty())
}

fn split<'a>(boundary: &str, body: &'a [u8]) -> Option<Vec<&'a [u8]>> {
    let delimiter = format!("--{boundary}");
    let (mut parts, mut start) = (Vec::new(), None);
    for at in memmem::find_iter(body, &delimiter).filter(|at| *at == 0 || body[at - 1] == b'\n') {
        let after = at + delimiter.len();
        let line = &body[after..memchr::memchr(b'\n', &body[after..]).map_or(body.len(), |end| after + end + 1)];
        if !matches!(line.trim_ascii(), b"" | b"--") {
            continue;
        }
        parts.extend(start.and_then(|start| body.get(start..at)));
        if line.trim_ascii() == b"--" {
            return Some(parts);
        }
        start = Some(after + line.len());
    }
    None
}

/// A part is MIME headers, then an HTTP response.
fn reply(part: Bytes) -> Option<Reply> {
    let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
    let httparse::Status::Complete((start, _)) = httparse::parse_headers(&part, &mut headers).ok()? else {
        return None;
    };
    let mut response = httparse::Response::new(&mut headers);
    let httparse::Status::Complete(length) = response.parse(&part[start..]).ok()? else { return None };
    let status = StatusCode::from_u16(response.code?).ok()?;
    Some(Reply { status, body: part.slice_ref(part[start + length..].trim_ascii_end()), ..Reply::default() })
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;

    const TYPE: &str = r#"multipart/mixed;charset=utf-8; Boundary="b1""#;

    fn written(parts: &[(u16, String)], newline: &str) -> Bytes {
        let part = |(status, body): &(u16, String)| {
            format!("--b1 \nContent-Type: application/http\n\nHTTP/1.1 {status} Some words\nA: b\n\n{body}\n")
        };
        format!("preamble\n{}--b1--", parts.iter().map(part).collect::<String>()).replace('\n', newline).into()
    }

    fn parts() -> impl Strategy<Value = Vec<(u16, String)>> {
        vec((200..600u16, r#"(\{"(--b1|--b1--|HTTP/1.1 200|\PC){0,8}"\})?"#), 0..6)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn reads_what_was_written(parts in parts(), newline in "\r?\n") {
            let replies = parse(TYPE, &written(&parts, &newline)).unwrap();
            let read = replies.iter().map(|reply| (reply.status.as_u16(), String::from_utf8_lossy(&reply.body).into_owned()));
            prop_assert_eq!(read.collect::<Vec<_>>(), parts);
        }

        #[test]
        fn any_cut_is_a_fault(parts in parts(), cut in any::<prop::sample::Index>()) {
            let body = written(&parts, "\r\n");
            prop_assert!(parse(TYPE, &body.slice(..cut.index(body.len()))).is_err());
        }

        #[test]
        fn noise_never_yields_more_replies_than_status_lines(body in "(--b1|--|\r\n|\n|HTTP/1.1 200 OK|A: b|.){0,40}") {
            let replies = parse(TYPE, &body.clone().into()).unwrap_or_default();
            prop_assert!(replies.len() <= body.matches("HTTP/1.").count());
        }
    }
}
