# SPDX-License-Identifier: GPL-2.0
# Each job is one make command, which installs what it needs; see docs/testing.md.
name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  make:
    name: ${{ matrix.target }} ${{ matrix.kernel }}
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        target: [test]
        # With no kernel named, make test runs the everyday suite on 6.12 and uml.
        kernel: ["", "6.1", newest, debug, kcsan, i386, arm64]
        include:
          - target: lint
          - target: fuzz
          - target: test-in-tree
    env:
      TARGET: ${{ matrix.target }}
      KERNEL: ${{ matrix.kernel }}
    steps:
      - uses: actions/checkout@v5

      - name: Let QEMU use KVM
        run: if [ -e /dev/kvm ]; then sudo chmod 666 /dev/kvm; fi

      - name: Get micromamba, with which make lint fetches ruff and actionlint
        if: matrix.target == 'lint'
        uses: mamba-org/setup-micromamba@v3

      # A new compiler rebuilds the kernels, and a new month fetches Debian's latest.
      - name: Name the cache
        id: cache-name
        run: echo "name=$TARGET-$KERNEL-$(date +%Y%m)-$(gcc --version | cksum | tr ' ' -)" >>"$GITHUB_OUTPUT"

      - name: Restore the kernels
        id: restore
        uses: actions/cache/restore@v5
        with:
          path: ~/.cache/sudoku
          key: ${{ steps.cache-name.outputs.name }}-${{ hashFiles('scripts/kconfig/*', 'scripts/kernels/catalog.py') }}

      - name: Run
        run: make "$TARGET" KERNEL="$KERNEL" JUNIT=build/junit.xml

      - name: Leave out the saved guests, which are large and quick to make again
        if: ${{ !cancelled() }}
        run: rm -rf ~/.cache/sudoku/guests

      # Even after a failed test, so that the next try need not build a kernel.
      - name: Save the kernels
        if: ${{ !cancelled() && steps.restore.outputs.cache-hit != 'true' }}
        uses: actions/cache/save@v5
        with:
          path: ~/.cache/sudoku
          key: ${{ steps.restore.outputs.cache-primary-key }}

      - name: Keep the report
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: junit-${{ matrix.target }}-${{ matrix.kernel }}
          path: build/junit.xml
