# Checks a game's maps, and on a pull request shows the reviewer what changed in them.
# Save as .github/workflows/bake.yml, and replace the placeholder OWNER/cellbake with cellbake's repository.
name: Maps

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      # On a pull request this is the merge commit, whose first parent is the base.
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2

      - name: Install cellbake
        id: install
        uses: OWNER/cellbake@v0.3.0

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
          git worktree add --detach "$RUNNER_TEMP/base" HEAD^1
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
        uses: actions/upload-artifact@v7
        with:
          name: map-pictures
          path: ${{ runner.temp }}/pictures
          if-no-files-found: ignore
