# Builds the archives, and tests each on its own platform. A tag such as v0.2.0 then publishes them.
name: Release

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git python3-pil
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: scripts/release
      - name: Bake what the other platforms must equal
        run: |
          tar -xzf build/release/*-linux-x86_64.tar.gz -C build
          python3 tests/platforms/write_project.py build/project
          tests/platforms/bake build/cellbake-*/cellbake build/project build/expected
      - uses: actions/upload-artifact@v7
        with:
          name: release
          path: |
            build/release
            build/project
            build/expected

  test:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-latest, ubuntu-24.04-arm, windows-latest, macos-latest]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: release
          path: build
      - uses: ./
        with:
          from: build/release
          args: build samples/island/island.tmx -o "build/an island"
      - name: Compare the bytes
        run: |
          tests/platforms/bake cellbake build/project build/actual
          diff -r build/expected build/actual
      - uses: actions/setup-python@v7
        with:
          python-version: '3.11'
      - name: Run the command tests
        env:
          CELLBAKE_RELEASE: '1'
          PYTHONUTF8: '1'
        run: |
          python -m pip install jsonschema lxml markdown-it-py pillow pytest pyyaml zstandard
          CELLBAKE=$(python -c 'import shutil; print(shutil.which("cellbake"))') python -m pytest -q tests/commands

  publish:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: release
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          # The tag must name the version that was built.
          test -f "release/cellbake-${GITHUB_REF_NAME#v}-linux-x86_64.tar.gz"
          gh release create "$GITHUB_REF_NAME" release/* --verify-tag --notes 'See docs/changelog.md.'
