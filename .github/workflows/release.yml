name: Release

on:
  push:
    tags: ["v*"]

jobs:
  package:
    strategy:
      matrix:
        # The oldest Linux that is offered, since a binary needs a C library at least as new as its builder's.
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup update stable && scripts/package
      - name: The archive's program starts a browser
        run: |
          tar -xzf dist/*.tar.gz
          rowcall-*/rowcall doctor --json | tee doctor.json || true
          node -e 'process.exit(require("./doctor.json")[0].is_well ? 0 : 1)'
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/*

  publish:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --title "$GITHUB_REF_NAME" rowcall-*
        env:
          GH_TOKEN: ${{ github.token }}
