# For `cf push`, after `deploy/build`. docs/going-live.md has the steps.
applications:
  - name: aif-agent
    path: dist
    buildpacks: [binary_buildpack]
    command: ./aif-agent serve
    random-route: true
    # BTP grants CPU in proportion to memory.
    memory: 256M
    disk_quota: 256M
    # More than one needs a postgresql-db service.
    instances: 1
    health-check-type: http
    health-check-http-endpoint: /healthz
    readiness-health-check-type: http
    readiness-health-check-http-endpoint: /readyz
    env:
      AIF_DESTINATION: S4_AIF
      # Leave this out to watch all interfaces, where the service can list them.
      AIF_INTERFACES: interfaces.csv
      AIF_TIMEZONE: Europe/Berlin
    services:
      - aif-agent-xsuaa
      - aif-agent-destination
      # Only for a system on premise.
      - aif-agent-connectivity
