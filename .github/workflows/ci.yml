name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    # The linters' verdicts depend on their versions, which are Debian 12's.
    container: debian:12
    env:
      CCACHE_DIR: /tmp/cache/ccache
      XDG_CACHE_HOME: /tmp/cache
    steps:
      - name: Install what the actions need
        run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates curl bzip2
      - uses: actions/checkout@v4
      - name: Install the CUDA compiler
        uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: cuda
          create-args: -c conda-forge cuda-version=13.0 cuda-nvcc-impl cuda-cudart-static cuda-cudart-dev libcusolver-dev libcublas-dev libcusparse-dev
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: |
            /tmp/cache/ccache
            /tmp/cache/foothill
          key: ci-${{ github.sha }}
          restore-keys: ci-
      - name: Test and lint
        run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          PATH="$PATH:$MAMBA_ROOT_PREFIX/envs/cuda/bin" bash .ci/run
