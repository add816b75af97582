### The answers that only read.

diagnosis-lead =
    { $messages } in { $interfaces ->
        [one] { $name }
       *[other] { $interfaces } interfaces
    }{ $causes ->
        [0] .
        [one] , with one cause.
       *[other] , with { $causes } causes.
    }
diagnosis-interfaces = Interfaces: { $names }.
diagnosis-without-cause =
    { $count ->
        [one] One log names
       *[other] { $count } logs name
    } no cause.
cause-extent = { $count } { message-noun } in { $names }, { $when }
cause-values = Values: { $values }
cause-fix = Fix: { $fix }

advice-unknown = Unknown, as nobody has documented this error. Ask the interface's owner, and see the log in /AIF/ERR.
advice-guess = A language model's guess, not verified: { $guess }
advice-more-steps =
    The source has { $count } more { $count ->
        [one] step
       *[other] steps
    }.
advice-transactions = Transactions: { $names }
advice-source = Source: { $source }
source-entry = built-in entry { $code } (model-written)
source-runbook = your runbook { $name }
source-document = your document { $name }, found by search
source-long-text = SAP's long text
resolution-lead = There are { $count } errors to fix.
resolution-no-cause = I found { $count } { message-noun }, but no cause that I could advise on.
resolution-lead-general = I found no message with such an error. Here is general advice on { $count } of that kind.
resolution-message = Message { $guid } in { $name }.
resolution-unread = I could not read this message's log.
resolution-not-needed = Nothing to fix: the status is "{ $status }".

worklist-lead =
    { $messages }{ $count ->
        [one] .
       *[other] , newest first.
    }
worklist-in-data = { $count } more are in the answer's data.

detail-lead = { $name }, { $status }.
detail-lead-with-cause = { $name }, { $status }: { $cause }
detail-message = Message { $guid }, { $time }
detail-empty-log =
    The log names no problem.{ $status ->
        [I] {" "}For a message in process, that often means a dump: see ST22.
       *[other] {""}
    }
payload-lead =
    Message { $guid } in { $name } carried { $count } { $count ->
        [one] field
       *[other] fields
    }.
payload-lead-keys = The key fields of message { $guid } in { $name }.
payload-not-shown = This source does not show payloads. /AIF/ERR has the whole content.

statistics-lead =
    { $total ->
        [0] No messages at all
       *[other] { $messages } out of { $total } ({ $rate })
    }{ $seen ->
        [all] .
       *[part] , in the part that I could read.
    }
statistics-by-status = By status: { $counts }
statistics-by-health = Interfaces: { $counts }
statistics-busiest = Busiest: { $name }, with { $count } { message-noun }
health-name =
    { $health ->
        [critical] critical
        [degraded] degraded
        [idle] idle
        [healthy] healthy
       *[unknown] unknown
    }
analysis-more-troubled =
    { $count } more { $count ->
        [one] interface has
       *[other] interfaces have
    } trouble.
comparison-lead =
    { $trend ->
        [better] Better than before:{" "}
        [worse] Worse than before:{" "}
        [same] No change:{" "}
       *[none] {""}
    }{ $messages } ({ $rate }), against { $before } ({ $rate_before }).

interfaces-lead =
    { $count ->
        [0] No interface matches.
       *[other] { $count } interfaces.
    }
interface-key = Namespace { $namespace }, version { $version }
interface-area = Area: { $names }
interface-search-by = Search by: { $names }

column-interface = Interface
column-total = Messages
column-failed = Failed
column-rate = Rate
column-health = Health
column-period = Period
column-per-hour = Per hour
column-now = Now
column-before = Before
column-type = Type
column-code = Code
column-text = Text
column-field = Field
column-value = Value
column-area = Area
column-about = About

help-lead = I watch your SAP AIF interfaces. Ask me in English or German, for example:
help-more = You can name a period, an interface, an area, an error code, a message GUID or a business key such as a vendor. I also explain AIF terms, export lists, tell you when something fails, and restart or cancel messages once you approve.
out-of-scope = That is outside my field. I answer questions about SAP AIF interfaces and their messages.
