title: Tidewheel (invented)
description: A sample site. Tidewheel, its job scheduler, its people and every change here are invented.
forge:
  type: github

sigs:
  api:
    name: API
    description: Resources, validation and the server that holds them.
  auth:
    description: Who may do what, and the record of it.
  cli:
    name: CLI
    description: The tidectl command and its plugins.
  network:
    description: Traffic between workers, and in from outside.
  observability:
    description: Metrics, traces and events.
  scheduling:
    description: Which job runs where, and when.
  storage:
    description: The journal, snapshots and artifacts.
  testing:
    description: Test tools and the health of the suite.
  worker:
    description: The agent that runs jobs on each machine.
