# Copy this to .github/workflows/, and put this repository's address in place of OWNER and REF.
name: offload-estimate

on:
  pull_request: # Never pull_request_target, which would give a stranger's change a writing token.
  push: # Fills the cache that every pull request may read, and gives code scanning its baseline.
    branches: [main, master]

permissions:
  actions: read
  contents: read
  pull-requests: write
  security-events: write

concurrency:
  group: offload-estimate-${{ github.event.pull_request.number || github.ref }}
  cancel-in-progress: true

jobs:
  review:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: OWNER/offload-estimate/integrations/github@REF
        with:
          arguments: src -- -fopenmp -Iinclude
