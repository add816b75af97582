### Watches in a chat.

watch-kind =
    { $notify ->
        [any] Any failure.
       *[unusual] Failures that are new or far above their usual level.
    }
watch-kind-threshold =
    At least { $count } { $notify ->
        [any] affected
       *[unusual] unusual
    } { message-noun } within an hour.
watch-kind-status = Any message with this status.
watch-kind-briefing = A briefing every day at { $at }.
watch-row = { $description } Channel: { $channel }.
watch-row-standing = From the operator's file: { $row }
watch-rows-left-out = { $count } more do not fit here.
watch-unreadable = Not running here: a newer version of the agent saved it.
watch-channel-gone = Not running, as its channel is no longer set up: { $description }
watch-list =
    { $count ->
        [0] You have no watch of your own.
        [one] You have one watch.
       *[other] You have { $count } watches.
    }
watch-started =
    { $kind ->
        [briefing] I will brief you in the channel { $channel }.
       *[other] I am watching, and will tell you in the channel { $channel }.
    }
watch-promise =
    { $kind ->
        [briefing] It covers the 24 hours before, and its time is in { $zone }.
        [unusual] { watch-notices } To hear of every failure, name an interface, an area or an error.
       *[any] { watch-notices }
    }
watch-notices = You get one notice when an incident starts, one if it grows markedly, one when it ends, and one if I cannot see SAP.
watch-already = I am already watching that.
watch-not-started = Nothing is watched yet for this request.
watch-no-channel = No channel is set up for notices. The operator must add one (Teams, Slack, a webhook or SAP Alert Notification) to the file that AIF_WATCHES names, and restart "aif-agent serve".
watch-no-database = I have no database, so a restart would end this watch unnoticed. Ask the operator to add these lines to the file that AIF_WATCHES names, and to restart me:
watch-needs-user = SAP sees each user's own logon here (principal propagation), and a watch runs when nobody is logged on. It needs an agent whose destination has a technical user.
watch-export = I am reading an export, which never changes. A watch needs a connection to SAP.
watch-too-many = A caller may have { $own } watches, and all callers together { $all }. End one first.
watch-too-long = A watch may take { $limit } characters to write down. Can you name an area or a namespace instead of each interface?
watch-which-channel =
    { $asked ->
        [unknown] I send notices only to the channels that the operator has set up: { $names }.
       *[none] There are several channels: { $names }.
    } Which one do you mean? Ask again with its name, such as "in channel { $first }".
watch-condition =
    { $condition ->
        [period] A watch has no period: it runs until you end it.
        [action] A watch never restarts or cancels anything.
        [file] A watch sends notices, not files.
        [message] A watch cannot follow a single message.
        [statuses] A watch takes errors and warnings, or stuck messages alone.
       *[other] A watch takes only interfaces, statuses, causes, a text and business keys.
    } I changed nothing. What should I watch instead?
watch-ended =
    { $count ->
        [0] I ended nothing, as no watch of yours is just that.
        [one] I ended one watch.
       *[other] I ended { $count } watches.
    }
watch-go-on = These go on. End one of your own by its number:

### Notices.

watch-notice-started = AIF incident: { $cause }
watch-notice-grew = AIF incident is growing: { $cause }
watch-notice-ended = AIF incident ended: { $cause }
watch-no-code = messages without an error code
watch-no-code-extent = { $count } { message-noun } among those of { $names }, within { $when }
watch-grew-from = The first notice counted { $count }.
watch-quiet =
    { $notify ->
        [any] It began on { $since }. No further message has been affected since { $last }.
       *[unusual] It began on { $since }, and has not stood out since { $last }.
    }
watch-remaining =
    { $count ->
        [0] None of its messages is left to handle.
        [one] One message is still to be handled.
       *[other] { $count } messages are still to be handled.
    }
watch-origin = Watch: { $description }
watch-notice-blind =
    { $part ->
        [all] AIF watch: I cannot see SAP
       *[part] AIF watch: I cannot see part of SAP
    }
watch-blind = Since { $since }. Until I can, no notice does not mean that all is well.
watch-notice-seeing =
    { $part ->
        [all] AIF watch: I can see SAP again
       *[part] AIF watch: I can see more of SAP again
    }
watch-seeing = What failed meanwhile gets its own notice, up to 24 hours back.
watch-notice-paused = AIF watch: paused, as I cannot use my database
watch-notice-resumed = AIF watch: running again
watch-notice-briefing = AIF briefing, { $time }
watch-shortened = The rest does not fit here. Ask the agent for it.
