### Restarting and cancelling.

action-proposed =
    I propose to { $action ->
        [restart] restart
       *[cancel] cancel
    } { $count } { message-noun }. Nothing has been sent yet.
action-done =
    SAP accepted the { $action ->
        [restart] restart
       *[cancel] cancellation
    } of { $accepted } of { $count } { message-noun }.
action-declined = All right, nothing was sent to SAP.
action-refused =
    Nothing was { $action ->
        [restart] restarted
       *[cancel] cancelled
    }.
action-ask = Go ahead? Answer yes or no within { $minutes } minutes.
action-risk = Take care: for { $count } of them the cause does not pass by itself. If a document was already posted or paid, a restart can do that twice.
action-final = A cancellation is final: AIF will never process these messages.
action-scheduled = A restart is only scheduled, so a status can still change.
action-left-out = Left out: { $count } { message-noun }.
action-causes = Causes: { $names }.
action-messages = The messages:
action-outcome =
    { $outcome ->
        [accepted] accepted
        [rejected] rejected
        [unknown] sent with no reply, so check it in SAP
       *[other] not sent
    } ({ $detail }).
action-status-now = Now: { $status }.
action-needs-scope = Restarting and cancelling need the scope Act, or --allow-actions in the terminal.
action-expired = The proposal has expired. Ask again for a new one.
action-nothing-pending = No proposal is waiting for an answer, so I did nothing. What would you like to do?
action-no-match = No message matches.
action-none-eligible = None of the messages qualifies. Once a cause is fixed, say so, or name a message.
action-not-sent = Nothing was sent to SAP. { $detail }
action-unrecorded = The approval is in the audit records, but the outcome is only in the log: the database is not available.
excluded-not-open = the status is "{ $status }"
excluded-unsafe =
    { $verdict ->
        [after_fix] the cause must be fixed first
        [check_first] a restart could post or pay twice
        [no] a restart will not help
       *[other] a restart is not known to be safe
    }
excluded-too-many = one approval covers at most { $limit } messages
excluded-log-unread = its log could not be read, so its cause is not known
excluded-changed = it has changed, or was acted on, since the proposal
excluded-unread = its status could not be read again
