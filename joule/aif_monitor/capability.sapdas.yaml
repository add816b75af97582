schema_version: 3.28.0

metadata:
  # Joule accepts a customer's capability in this namespace only.
  namespace: joule.ext
  name: aif_monitor
  version: 1.0.0
  display_name: AIF Monitor
  description: Tells which SAP AIF interfaces and messages failed, why, and how to fix them.

system_aliases:
  AIF_AGENT:
    destination: AIF_ANALYSIS_AGENT
