# Checks a game's maps, and on a pull request shows the reviewer what changed in them.
# Save as .github/workflows/bake.yml, and set the repository variable CELLBAKE_GIT to cellbake's git URL.
name: Maps

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  review:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - name: Install git
        run: apt-get update && apt-get install -y git

      # On a pull request this is the merge commit, whose first parent is the base.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2

      - name: Install cellbake
        id: install
        env:
          CELLBAKE_GIT: ${{ vars.CELLBAKE_GIT }}
        run: |
          git clone --depth 1 "$CELLBAKE_GIT" "$RUNNER_TEMP/cellbake"
          "$RUNNER_TEMP/cellbake/scripts/build" -DCELLBAKE_PLAYER=OFF
          cmake --install "$RUNNER_TEMP/cellbake/build"

      # Leave this step out if the game does not commit its baked maps.
      - name: Verify the committed bake
        run: cellbake verify --picture "$RUNNER_TEMP/pictures/verify.png"

      - name: Lint the maps
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: cellbake lint --picture "$RUNNER_TEMP/pictures/lint.png"

      - name: Bake both sides and compare them
        if: ${{ !cancelled() && steps.install.outcome == 'success' && github.event_name == 'pull_request' }}
        run: |
          cellbake build -o "$RUNNER_TEMP/new"
          git -c safe.directory="$PWD" worktree add --detach "$RUNNER_TEMP/base" HEAD^1
          cd "$RUNNER_TEMP"
          mkdir old
          # The base may have no maps yet, or the fault that this change mends. That is not annotated.
          if ! (cd base && GITHUB_ACTIONS=false cellbake build -o ../old); then
            printf 'Maps that do not bake on the base count as added.\n\n' >> "$GITHUB_STEP_SUMMARY"
          fi
          # Status 1 only says that something changed.
          cellbake diff old new --picture pictures/diff.png >> "$GITHUB_STEP_SUMMARY" || [ $? = 1 ]

      - name: Upload the pictures
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: map-pictures
          path: ${{ runner.temp }}/pictures
          if-no-files-found: ignore
