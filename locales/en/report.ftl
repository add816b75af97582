## Reports as XLSX, CSV and HTML. Everything here is plain text.

report-title = AIF report
report-as-of = As of { $time } ({ $zone })
report-sample = Sample data: no SAP system was read.
report-incomplete = This report is incomplete.
report-headline =
    { $failed ->
        [0] No message failed
        [one] 1 message failed
       *[other] { $failed } messages failed
    }
report-headline-incomplete =
    { $failed ->
        [0] No failure in the part that could be read
        [one] At least 1 message failed
       *[other] At least { $failed } messages failed
    }
report-more = and { $count } more
report-undiagnosed = Cause not known
report-percent = { $value }%

# strftime patterns, and Excel's pattern for a date cell.
report-pattern-time = %Y-%m-%d %H:%M
report-pattern-cell = %Y-%m-%d %H:%M:%S
report-pattern-day = %-d %b
report-pattern-excel = yyyy-mm-dd hh:mm:ss

report-summary = Summary
report-messages = Messages
report-causes = Causes
report-interfaces = Interfaces
report-findings = What to do first
report-by-hour = Failures by hour
report-by-hours = Failures per { $hours } hours
report-by-days =
    { $days ->
        [one] Failures by day
       *[other] Failures per { $days } days
    }
report-by-interface = Failures by interface
report-affected = Interfaces affected

report-time = Time
report-interface = Interface
report-namespace = Namespace
report-version = Version
report-status = Status
report-guid = Message GUID
report-code = Error code
report-text = Error text
report-cause = Cause
report-fix = Fix
report-transactions = Transactions
report-restart = Restart
report-owner = Owner
report-source = Source of the advice
report-values = Values
report-first = First seen
report-last = Last seen
report-failed = Failed
report-rate = Failure rate
report-health = Health

report-status-S = Success
report-status-W = Warning
report-status-E = Application error
report-status-A = Technical error
report-status-I = In process
report-status-C = Cancelled

report-restart-yes = Safe to restart
report-restart-after_fix = Restart after the fix
report-restart-check_first = Check first: could post twice
report-restart-no = Do not restart
report-restart-unknown = Not known if a restart is safe

report-health-critical = Critical
report-health-degraded = Degraded
report-health-unknown = Unknown
report-health-idle = Idle
report-health-healthy = Healthy

report-too-many-rows = An Excel sheet holds at most { $limit } rows, and this report has { $rows }. Ask for CSV or a shorter period.
