variables:
  # The agent's conversation, which makes follow-ups and approvals work.
  - name: aif_context_id
