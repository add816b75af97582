description: >-
  Answers questions about interfaces and messages in SAP Application Interface Framework (AIF), in English or
  German: which interfaces failed overnight or in any period, and why; failed and stuck messages; volumes, error
  rates and comparisons; the log or payload of a message; how to fix an error such as F5 201; the messages for a
  vendor, customer, order or document; restarting or cancelling messages; alerts on interfaces. Also takes every
  follow-up in such a conversation, such as "only the payment ones" or "show more", and replies to the agent's own
  questions, such as yes or no.

target:
  type: function
  name: ask_aif
  parameters:
    - name: aif_context_id
      value: $capability_context.aif_context_id

capability_context:
  - name: aif_context_id
    value: $target_result.aif_context_id
