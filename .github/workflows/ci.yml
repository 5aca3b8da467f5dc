name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # The tests install browsers, the chips' gcc and swtpm as root on Debian. The firmware needs this release's gcc.
    container:
      image: node:20-bookworm
      options: --init --shm-size 2g
    timeout-minutes: 90
    env:
      ATTESTLAB_TOOLS: /opt/attestlab-tools
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
          generate-run-shell: false
      - uses: actions/cache@v4
        with:
          path: ${{ env.ATTESTLAB_TOOLS }}
          key: tools-${{ hashFiles('scripts/core/toolchain.mjs') }}
      # A container's HOME belongs to the runner's user, and Firefox refuses to run as root in another user's home.
      - run: npm test
        env:
          HOME: /root
      - run: npm run test:full
        env:
          HOME: /root

  smoke:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest, ubuntu-latest]
        node: ["20.19", "24"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
      - name: A fresh clone benchmarks
        run: npm run bench
      - name: The stored files open, and seeds give the stored bytes
        run: npx vitest run tests/promises/keys tests/promises/parties tests/promises/files
      - name: Secret files are private, and a lock ends with its holder
        run: npx vitest run tests/node/this-system
      - name: The tarball installs and runs
        shell: bash
        run: |
          npm pack --pack-destination "$RUNNER_TEMP"
          cd "$RUNNER_TEMP"
          npm init --yes
          npm install ./attestlab-*.tgz
          npx --no attestlab run ecc-daa
          npx --no attestlab keygen cve-sig --out smoke
          npx --no attestlab sign package.json --key smoke.key --out smoke.sig
          npx --no attestlab verify package.json --pub smoke.pub --sig smoke.sig

  site:
    if: github.event_name != 'pull_request' && github.ref == 'refs/heads/main'
    needs: [test, smoke]
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: "24"
      - run: npm run attestlab -- export-site build/pages
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build/pages
      - id: deploy
        uses: actions/deploy-pages@v4
