# Written by `rulesmith init --github`. Keeps one open issue for each prompt in the inbox.
name: Notify about prompts

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  issues: write

# Two runs at once could both open the same issue.
concurrency:
  group: ops-prompt-notify
  cancel-in-progress: false

jobs:
  notify:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          # The branch as it is now, so that a re-run of an old push undoes nothing.
          ref: main
          persist-credentials: false
      - run: node .rulesmith/runtime/rulesmith.cjs inbox notify
        env:
          GITHUB_TOKEN: ${{ github.token }}
