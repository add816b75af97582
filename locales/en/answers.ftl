### Times, counts, scope, gaps and suggestions: what every answer is made of.

sample-notice = This is sample data. No SAP system was read.
time-format = %-d %b %H:%M
time-format-with-year = %-d %b %Y %H:%M
period-between = { $from } to { $to }
period-until = any time up to { $to }
percent-tiny = under 0.1%
and-more = { $names } and { $more } more
owners = Owner: { $names }.
status-name =
    { $status ->
        [S] success
        [W] warning
        [E] application error
        [A] technical error
        [I] in process
       *[C] cancelled
    }
messages-with-status =
    { $count ->
        [0] No
       *[other] { $count }
    } { $statuses ->
        [EA] failed { message-noun }
        [E] { message-noun } with an application error
        [A] { message-noun } with a technical error
        [I] { message-noun } in process
        [S] successful { message-noun }
        [W] { message-noun } with a warning
        [C] cancelled { message-noun }
       *[other] { message-noun }
    }
message-noun =
    { $count ->
        [one] message
       *[other] messages
    }
failed-noun = failed
restart-verdict =
    { $verdict ->
        [yes] Restart: safe.
        [after_fix] Restart: after the fix.
        [check_first] Restart: check first, as it could post or pay twice.
        [no] Restart: no, it will not help.
       *[unknown] Restart: risk unknown.
    }
lead-none =
    { $none }{ $seen ->
        [all] .
       *[part] {" "}in the part that I could read.
    }
page-more = These are { $first } to { $last } of { $all }.
page-end = There are no more.
suggestions = Next: { $questions }
choices = You can say: { $questions }
read-by-model = A language model interpreted your question. Check that the scope is what you meant.
attachment-note =
    The attached file has { $count ->
        [one] the one message
       *[other] all { $count } messages
    }.
attachment-impossible = There is no file: only a list or an analysis of messages can be exported.

scope = Scope: { $parts }.
scope-all = all interfaces
scope-except = without { $names }
scope-statuses = status: { $names }
scope-causes = cause { $names }
scope-text = cause with "{ $text }"
scope-any-key = any key

gaps-title = This answer is incomplete.
gap-interfaces = Not read: { $names }. { $why }
gap-hidden =
    { $names } { $count ->
        [one] has
       *[other] have
    } never shown a message, so I cannot call { $count ->
        [one] it
       *[other] them
    } healthy. SAP hides interfaces that are not assigned to the user.
gap-logs =
    { $count ->
        [one] One log was
       *[other] { $count } logs were
    } not read, so those causes are unknown. { $why }
gap-history = Some history was not read, so something unusual may be missing. { $why }
gap-no-history = There is too little history for this period, so I cannot tell whether the other failures are usual.
gap-long-texts = SAP's long texts were not read. { $why }
gap-step = I could not check { $step }.
gap-export-period = The export covers only { $period }. I know nothing of any other time.
gap-export-statuses = The export holds only these statuses: { $names }.
gap-export-rows = Missing from the files: { $rows }

error-lead =
    { $kind ->
        [question] I cannot take this question.
        [unfinished] The action is still running.
        [store] I cannot answer now.
       *[other] I could not look, so I cannot say that all is well.
    }
fault =
    { $kind ->
        [unavailable] The system is not available.
        [logon] The logon to SAP failed.
        [forbidden] Access was refused.
        [bad-reply] The reply could not be used.
        [setup] The set-up needs a change.
        [unsupported] This source cannot do that.
        [not-exported] The export does not hold this.
        [too-many] There are too many messages, so choose a shorter period.
        [deadline] The time ran out. Ask again for the rest.
        [store] The agent's database is not available.
        [unfinished] Do not approve it again. Check the messages' statuses in a minute.
       *[question] It is past a limit.
    }

invalid-size = A query may have at most { $conditions } interfaces or causes, { $keys } keys and { $rows } messages or rows a page, and each value 1 to { $length } characters. Can you narrow it?
invalid-interface = I know no interface or area "{ $name }". Which one do you mean?
invalid-period = That period is empty or lies in the future. Which period do you mean?
invalid-condition = I cannot apply the condition "{ $name }" to this kind of question. Should I leave it out?
invalid-intent = What would you like to know?
invalid-no-message = Which message do you mean? Give me its GUID.
invalid-several-messages = I can show one message at a time. Which one first?
invalid-no-key = Which business key do you mean, such as a vendor or an order?
invalid-no-action = Should I restart or cancel?
invalid-key = No interface in scope can be searched by { $name } with these conditions. Should I look elsewhere?
invalid-no-interface = These conditions leave no interface. Which ones do you mean?
invalid-comparison = Which two periods should I compare?
message-not-found =
    I found no message { $guid } in { $count ->
        [one] that interface
       *[other] the { $count } interfaces
    }. Is the id complete?

progress-reading =
    Reading { $count ->
        [one] one interface
       *[other] { $count } interfaces
    }
progress-logs = Read { $read } of { $all } logs
progress-acting = Checking and sending { $count } { message-noun }

next-more = more
next-yes = yes
next-no = no
next-help = What can you do?
next-overnight = Which interfaces failed overnight and why?
next-unusual = Is anything unusual?
next-health = Health check
next-health-week = Health check for the last 7 days
next-list = List these messages
next-list-failed = List the failed messages
next-list-cause = List the messages with { $code }
next-stuck = Show the stuck messages
next-stuck-interface = Show the stuck messages of { $name }
next-interfaces = Which interfaces are there?
next-why = Why did they fail?
next-why-interface = Why did { $name } fail?
next-what-failed = What failed, and why?
next-compare = Compare with the period before
next-export = Export this as Excel
next-show-first = Show the first one
next-log = Show its log
next-payload = Show its payload
next-fix-it = How do I fix it?
next-fix-first = How do I fix the first one?
next-fix-cause = How do I fix { $code }?
next-restart-this = Restart this message
next-restart-cause = Restart the messages with { $code }
