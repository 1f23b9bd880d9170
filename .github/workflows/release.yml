name: Release

on:
  release:
    types: [published]

permissions:
  contents: write

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  archive:
    strategy:
      fail-fast: false
      matrix:
        # The older Ubuntu's C library lets the program run on more systems.
        os: [ubuntu-22.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal
      - run: .ci/release
      - run: gh release upload "$GITHUB_REF_NAME" dist/rasterbox-*
        env:
          GH_TOKEN: ${{ github.token }}
