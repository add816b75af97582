description: >-
  Runs a longer investigation of SAP AIF interfaces, in English or German: what is unusual, what to do first, the
  root cause behind many failed messages, or an analysis report over a week or a month.

target:
  type: function
  name: investigate_aif
  parameters:
    - name: aif_context_id
      value: $capability_context.aif_context_id

capability_context:
  - name: aif_context_id
    value: $target_result.aif_context_id
