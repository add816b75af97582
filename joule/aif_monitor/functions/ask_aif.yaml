# Waits for the answer. The agent finds a pending question by its context, so no task id is kept.
parameters:
  - name: aif_context_id
    optional: true

action_groups:
  - actions:
      - type: agent-request
        agent_type: remote
        system_alias: AIF_AGENT
        body:
          contextId: "<? aif_context_id ?>"
        result_variable: reply

  - condition: reply.body != null && reply.body.artifacts != null
    actions:
      - type: message
        message:
          type: text
          markdown: true
          content: "<? reply.body.artifacts[0].parts[0].text ?>"

  - condition: reply.body == null || reply.body.artifacts == null
    actions:
      - type: message
        message:
          type: text
          content: The AIF agent did not answer, so nothing is known about your interfaces. Please ask again.

result:
  aif_context_id: "<? reply.body != null && reply.body.contextId != null ? reply.body.contextId : aif_context_id ?>"
