//! Why something could not be read.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum FaultKind {
    /// SAP is down, drops connections or answers with a server error.
    Unavailable,
    /// The logon was refused, or a logon page came instead of data.
    Logon,
    Forbidden,
    /// Half a reply, or one that is not what was asked for.
    BadReply,
    /// A setting, the destination or the proxy must change.
    Setup,
    /// The source cannot do this at all.
    Unsupported,
    /// An export does not hold what was asked for.
    NotExported,
    /// More rows than the agent reads for one question.
    TooMany,
    Deadline,
    /// The database of conversations and audit records is unreachable.
    Store,
    /// The question is past a limit.
    Question,
    /// An approved action outlasted the deadline, and goes on.
    Unfinished,
}

/// Callers and the log see `detail`, so it holds no secret and no payload.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("{detail}")]
pub struct Fault {
    pub kind: FaultKind,
    /// One plain English sentence: what happened and, where known, what to change.
    pub detail: String,
}

impl Fault {
    pub fn new(kind: FaultKind, detail: impl Into<String>) -> Self {
        Self { kind, detail: detail.into() }
    }

    pub fn deadline() -> Self {
        Self::new(FaultKind::Deadline, "")
    }
}
