# For a game that commits its baked maps: fails, with annotations, when they are broken or out of date.
# Save as .github/workflows/bake.yml, and set the repository variable CELLBAKE_GIT to cellbake's git URL.
name: Maps

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - name: Install git
        run: apt-get update && apt-get install -y git

      - uses: actions/checkout@v4

      - name: Install cellbake
        env:
          CELLBAKE_GIT: ${{ vars.CELLBAKE_GIT }}
        run: |
          git clone --depth 1 "$CELLBAKE_GIT" "$RUNNER_TEMP/cellbake"
          "$RUNNER_TEMP/cellbake/scripts/build" -DCELLBAKE_PLAYER=OFF
          cmake --install "$RUNNER_TEMP/cellbake/build"

      # A game that does not commit them runs `cellbake build` first.
      - name: Verify the maps of cellbake.toml
        run: cellbake verify
