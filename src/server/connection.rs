//! A connection that gives up on a caller who is slow to send a request's head, or to take a reply.

use std::{
    io::{self, IoSlice},
    pin::Pin,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    task::{Context, Poll, ready},
    time::Duration,
};

use tokio::{
    io::{AsyncRead, AsyncWrite, ReadBuf},
    time::{Instant, Sleep},
};

/// From a new connection, or from the first byte of a later request, to the end of the headers.
const HEAD_WAIT: Duration = Duration::from_secs(10);
/// For the caller to take any more of a reply.
const WRITE_WAIT: Duration = Duration::from_secs(30);

pub struct Impatient<S> {
    stream: S,
    turn: Turn,
    head: Deadline,
    write: Deadline,
}

/// Whether the server is working on a request, when the caller owes no head.
#[derive(Clone, Default)]
pub struct Turn(Arc<AtomicBool>);

impl Turn {
    /// It is the server's turn until the result is dropped.
    pub fn take(&self) -> Taken {
        self.0.store(true, Relaxed);
        Taken(self.clone())
    }
}

pub struct Taken(Turn);

impl Drop for Taken {
    fn drop(&mut self) {
        self.0.0.store(false, Relaxed);
    }
}

/// Sets a timer only when there is something to wait for, which most requests never have.
#[derive(Default)]
struct Deadline {
    at: Option<Instant>,
    timer: Option<Pin<Box<Sleep>>>,
}

impl Deadline {
    fn begin(&mut self, wait: Duration) {
        self.at.get_or_insert_with(|| Instant::now() + wait);
    }

    fn poll<T>(&mut self, context: &mut Context) -> Poll<io::Result<T>> {
        let Some(at) = self.at else { return Poll::Pending };
        ready!(self.timer.get_or_insert_with(|| Box::pin(tokio::time::sleep_until(at))).as_mut().poll(context));
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }
}

impl<S> Impatient<S> {
    pub fn new(stream: S) -> (Self, Turn) {
        let (turn, mut head) = (Turn::default(), Deadline::default());
        head.begin(HEAD_WAIT);
        (Self { stream, turn: turn.clone(), head, write: Deadline::default() }, turn)
    }
}

impl<S: AsyncRead + Unpin> AsyncRead for Impatient<S> {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        let read = Pin::new(&mut self.stream).poll_read(context, buffer);
        if self.turn.0.load(Relaxed) {
            self.head = Deadline::default();
        } else if read.is_pending() {
            return self.head.poll(context);
        } else {
            self.head.begin(HEAD_WAIT);
        }
        read
    }
}

impl<S: AsyncWrite + Unpin> AsyncWrite for Impatient<S> {
    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        slices: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        self.head = Deadline::default();
        let written = Pin::new(&mut self.stream).poll_write_vectored(context, slices);
        if written.is_pending() {
            self.write.begin(WRITE_WAIT);
            return self.write.poll(context);
        }
        self.write = Deadline::default();
        written
    }

    fn poll_write(self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn is_write_vectored(&self) -> bool {
        self.stream.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
