### An investigation's steps and findings.

investigation-lead =
    { $count ->
        [0] Nothing unusual
        [one] One thing needs attention
       *[other] { $count } things need attention, in this order
    }{ $seen ->
        [all] .
       *[part] , in the part that I could check.
    }
investigation-usual =
    { $count } other failed { $count ->
        [one] message does
       *[other] messages do
    } not stand out.
investigation-checked = Checked: { $names }.
analyser-name =
    { $analyser ->
        [failures] failures
        [waiting] messages in process
        [silent] missing traffic
        [blocker] blocked queues
        [upstream] causes in other interfaces
        [surge] usual levels
       *[consult] a specialist's view
    }
finding-affected = Affected: { $affected }
finding-opinion = { $name } says: "{ $text }"

why-failures = Reading the failures, to know their causes
why-waiting = Looking for messages in process too long, which no error list shows
why-silent = Looking for traffic that did not come, which no error list shows
why-blocker = Tracing { $count } waiting { message-noun } to the head of the queue
why-upstream =
    Looking in other interfaces, as { $count } { $count ->
        [one] failure points
       *[other] failures point
    } to missing data
why-surge =
    Comparing { $count } unexplained { $count ->
        [one] failure
       *[other] failures
    } with the same hours of earlier days
why-consult = Asking { $name }, who knows causes like { $code }
outcome-messages = { $count } { message-noun }
outcome-findings =
    { $count ->
        [0] no finding
        [one] one finding
       *[other] { $count } findings
    }
outcome-opinion = answered
outcome-no-opinion = No answer. { $detail }

surge-summary =
    { $count } failures in { $names }, { $history ->
        [new] not seen in these hours before
        [seen] where { $usual } is usual
       *[none] with no history to compare
    }: { $cause }
surge-no-cause = no cause was read
surge-no-cause-step = Look at the logs in /AIF/ERR. An empty one often means a dump: see ST22 before any restart.
upstream-summary =
    { $count } { $count ->
        [one] failure
       *[other] failures
    } in { $target } { $count ->
        [one] follows
       *[other] follow
    } from { $source }, where { $objects } failed
upstream-step =
    First fix and restart the { $roots ->
        [one] message
       *[other] { $roots } messages
    } in { $source }: { $fix } Then the { $count ->
        [one] message
       *[other] { $count } messages
    } in { $target } can be restarted.
stuck-summary =
    { $count } { $count ->
        [one] message is
       *[other] messages are
    } stuck in { $name }, since { $since }
stuck-step =
    Clear the blocker, message { $guid } in { $name }{ $blockers ->
        [one] {""}
       *[other] {" "}(the first of { $blockers })
    }: { $fix }
stuck-step-released = The message that they waited for is done. Restart the oldest one.
stuck-dump = The log names no reason, which often means a dump. Look in ST22 before any restart.
silent-summary =
    { $name } has been silent since { $since }. In { $hours } such hours, about { $missing } { $missing ->
        [one] message usually comes
       *[other] messages usually come
    }
silent-step = Check the sending system, its job and the middleware: nothing reached AIF, so there is no error to see.
