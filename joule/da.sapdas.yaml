schema_version: 1.4.0
name: aif_assistant
capabilities:
  - type: local
    folder: ./aif_monitor
