# Builds the archives and packages, and tests each on its own platform. A tag such as v0.2.0 then publishes them.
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
      - name: Play a pack with the wheel
        env:
          PYTHONPATH: tests/commands
          PYTHONUTF8: '1'
        run: |
          python -m pip install jsonschema pillow pygame pytest
          python -m pip install --no-index --find-links build/release cellbake
          CELLBAKE=cellbake python -m pytest -q tests/bindings/test_python.py tests/bindings/test_pygame.py
      - name: Run the command tests
        env:
          CELLBAKE_RELEASE: '1'
          PYTHONUTF8: '1'
        run: |
          python -m pip install jsonschema lxml markdown-it-py pillow pytest pyyaml zstandard
          CELLBAKE=$(python -c 'import shutil; print(shutil.which("cellbake"))') python -m pytest -q tests/commands

  flame:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: subosito/flutter-action@v2
        with:
          channel: stable
      - name: flame_cellbake and its example
        working-directory: lib/flame_cellbake
        run: |
          mkdir -p example/assets/maps
          flutter pub get
          flutter analyze
          flutter test
      # The two versions have no API in common, so each has a library of its own.
      - name: With flame_forge2d 0.20
        working-directory: lib/flame_cellbake_forge2d
        run: |
          flutter pub add flame_forge2d:^0.20.0
          flutter analyze lib/src lib/box2d3.dart test/scenes.dart test/box2d3_test.dart
          flutter test test/box2d3_test.dart
      - name: With flame_forge2d 0.19
        working-directory: lib/flame_cellbake_forge2d
        run: |
          flutter pub add flame_forge2d:^0.19.3
          flutter analyze lib/flame_cellbake_forge2d.dart test/wall_body_test.dart
          flutter test test/wall_body_test.dart

  publish:
    if: github.ref_type == 'tag'
    needs: [test, flame]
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
