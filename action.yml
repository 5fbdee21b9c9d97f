name: cellbake
description: Installs a release of cellbake, which precompiles Tiled maps into cells that a game streams, and runs it.
branding:
  icon: grid
  color: green

inputs:
  args:
    description: What to run, such as `verify`. Quotes keep a word whole. When empty, cellbake is only put on the PATH.
    default: ''
  working-directory:
    description: Where to run it.
    default: .
  version:
    description: The release to install, such as 0.2.0. When empty, the version of this action.
    default: ''
  from:
    description: A folder or URL that holds the archives and SHA256SUMS. When empty, the release on GitHub.
    default: ''

runs:
  using: composite
  steps:
    - name: Install cellbake
      shell: bash
      env:
        VERSION: ${{ inputs.version }}
        FROM: ${{ inputs.from }}
        REPOSITORY: ${{ github.action_repository }}
      run: bash "$GITHUB_ACTION_PATH/scripts/releasing/install-in-action"

    - name: Run cellbake
      if: inputs.args != ''
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        ARGS: ${{ inputs.args }}
        MSYS2_ARG_CONV_EXCL: '*' # Git's bash on Windows would rewrite words that look like paths.
      # xargs splits at spaces and obeys quotes, but runs and expands nothing.
      run: |
        words=$(printf '%s\n' "$ARGS" | xargs printf '%s\n')
        set --
        while IFS= read -r word; do set -- "$@" "$word"; done <<<"$words"
        cellbake "$@"
