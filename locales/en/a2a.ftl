# How a task ends, or waits, without an answer.

a2a-canceled = This task was cancelled, so it has no answer. A restart or cancellation in SAP that was already approved is still carried out and recorded.
a2a-stopped = The agent's instance stopped before this task was finished. Please ask again. If you had approved a restart or cancellation, look at those messages first.
a2a-crashed = An internal error ended this task, so it has no answer. The agent's log has the details.
a2a-unavailable = I cannot answer right now. { $reason }
a2a-working = Still reading in SAP.
