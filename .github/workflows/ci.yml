name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

env:
  CARGO_INCREMENTAL: 0
  CARGO_TERM_COLOR: always
  # The workspace's rust-version. Pinned, because each newer clippy has new warnings.
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  linux:
    name: Test on Linux
    runs-on: ubuntu-24.04
    # The Mesa and the fteqcc that the tests are written against.
    container: rust:1.95-bookworm
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run

  others:
    name: Test on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        # Windows draws with WARP, Direct3D 12 on the CPU; macOS with its virtual machine's Metal device.
        os: [windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy
      - uses: Swatinem/rust-cache@v2
      - run: cargo clippy --locked --workspace --all-targets -- -D warnings
      # These machines have no fteqcc, so the tests that compile QuakeC run on Linux alone.
      - name: Test the crates that compile no QuakeC
        run: >-
          cargo test --locked --no-fail-fast --workspace --tests --exclude temblor --exclude temblor-fuzz
          --exclude temblor-progs --exclude temblor-server --exclude temblor-testkit --exclude temblor-ui
      - name: Play Landfall to its end
        if: ${{ !cancelled() }}
        run: cargo test --locked --no-fail-fast --package temblor --lib --test landfall

  packages:
    name: Pack for ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # An old system, as the packages need its C library or a newer one.
          - { name: linux, os: ubuntu-24.04, container: "rust:1.95-bookworm" }
          - { name: windows, os: windows-2025 }
          - { name: macos, os: macos-15 }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: Swatinem/rust-cache@v2
      - run: cargo xtask dist --out dist
      - name: Draw Landfall
        run: cargo xtask play shot -o dist/landfall.png
      - uses: actions/upload-artifact@v4
        with:
          name: temblor-${{ matrix.name }}
          path: dist/
          if-no-files-found: error
