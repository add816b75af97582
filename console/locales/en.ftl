## The frame

number = { $count }
span = { $from } to { $to } ({ $offset })
span-until = Until { $to } ({ $offset })
as-of = As of { $time }
skip = Skip to the content
breadcrumbs = You are here
overview = Overview
other-language = DE: auf Deutsch
other-language-short = DE
theme = Light or dark
refresh = Refresh
copy-link = Copy link
link-copied = Link copied
link-in-address-bar = The link is in the address bar
download = Download
download-xlsx = Excel
download-csv = CSV
download-html = Morning report

## Periods

period = Period
period-night = Last night
period-today = Today
period-yesterday = Yesterday
period-hour = Last hour
period-day = Last 24 hours
period-week = Last 7 days
period-month = Last 30 days
period-days = Choose days…
period-fixed = Fixed period
period-unknown = The link names no period that the console knows. Please pick one.
# Never shown: the agent is asked this, and answers with the period's ends.
period-question =
    List the failed messages { $period ->
       *[night] last night
        [today] today
        [yesterday] yesterday
        [hour] in the last hour
        [day] in the last 24 hours
        [week] in the last 7 days
        [month] in the last 30 days
        [days] from { $first } to { $last }
    }
first-day = First day
last-day = Last day
show = Show

## What was not read

reading = Reading…
sample = This is sample data. No SAP system was read.
partial = Not everything could be read, so there may be more than is shown.
none-in-part = None in the part that could be read.
unread = This could not be read.
retry = Try again
agent-unreachable = The agent cannot be reached.
agent-broke-off = The connection broke before the answer came.
agent-refused = The agent refused the request: { $reason }
agent-forbidden = You may not use the agent. Ask your administrator for its viewer role. ({ $reason })

## Signing in

sign-in = Sign in again
sign-in-failed = The sign-in did not work
sign-in-insecure = Signing in needs HTTPS.
sign-in-foreign = This sign-in was not started in this tab.
sign-in-unreachable = The issuer's token endpoint cannot be reached, or does not allow calls from { $origin }.
signed-out = Your sign-in is no longer accepted. ({ $reason })

## Findings

findings = Needs attention
no-findings = Nothing stands out.
more-findings = { $count } more, less urgent
checked = What was checked
finding-surge = Surge
finding-upstream = Knock-on
finding-stuck = Stuck
finding-silent = Silent
finding-unit =
    { $kind ->
        [silent] missing
        [stuck] waiting
       *[other] failed
    }
open-blocker = Open the blocking message
opinion = { $specialist } says: “{ $text }”

## Interfaces

interface = Interface
interfaces = Interfaces
interfaces-affected = Interfaces with failures
failed = Failed messages
about = Purpose
owner = Owner
by-hour = Failures by hour
by-day = Failures by day
by-month = Failures by month
total = Total
cell = { $name }, { $time }: { $count } failed
more-interfaces =
    { $count ->
        [one] One more interface is in the downloads.
       *[other] { $count } more interfaces are in the downloads.
    }

## Causes

cause = Cause
cause-count = Causes
causes = Causes and fixes
no-failures = No message failed in this period.
more-causes =
    { $count ->
        [one] One more cause is in the downloads.
       *[other] { $count } more causes are in the downloads.
    }
undiagnosed =
    { $count ->
        [one] The cause of one message is not known.
       *[other] The causes of { $count } messages are not known.
    }
last = last { $time }
fix = How to fix it
no-fix = No fix is documented. Ask the interface's owner.
source = Source: { $text }
model-suggestion = A language model's unchecked guess: { $text }
code = Code
transactions = Transactions
first-seen = First seen
last-seen = Last seen
values = Values
restart = Restart
restart-yes = Safe to restart
restart-after_fix = Restart after the fix
restart-check_first = Check first: may post twice
restart-no = A restart will not help
restart-unknown = Restart risk unknown

## Messages

message = Message
messages = Messages
no-messages = There is no such message.
shown = { $shown } of { $count }, newest first
more = Show more
status = Status
status-S = Successful
status-W = Warning
status-E = Application error
status-A = Technical error
status-I = In process
status-C = Cancelled
time = Time
guid = GUID
log = Log
no-log = The log is empty.
line-type = Type
line-E = Error
line-A = Abort
line-X = Dump
line-W = Warning
line-I = Information
line-S = Success
text = Text
payload = Payload
field = Field
value = Value
no-fields = There are no fields to show.
keys-only = This source shows only the key fields. /AIF/ERR has the whole content.

## The chat

chat = Chat
chat-title = Ask the agent
chat-new = New chat
chat-close = Close the chat
chat-question = Your question
chat-placeholder = Ask about your interfaces
chat-send = Send
chat-welcome = Ask in English or German. Nothing is changed in SAP until you approve it.
starter-failed = Which interfaces failed overnight and why?
starter-unusual = Is anything unusual?
starter-stuck = Show the stuck messages
starter-restart = Restart the failed messages
open-message = Open this message
propose-restart = Restart
propose-restart-fixed = It is fixed, restart
propose-cancel = Cancel the message
approval-restart =
    { $count ->
        [one] Restart one message in SAP?
       *[other] Restart { $count } messages in SAP?
    }
approval-cancel =
    { $count ->
        [one] Cancel one message in SAP?
       *[other] Cancel { $count } messages in SAP?
    }
approval-list = Show which
approve = Approve
decline = Decline
decision-in-doubt = Your decision may have arrived all the same: refresh, and look at the messages before you ask again.
