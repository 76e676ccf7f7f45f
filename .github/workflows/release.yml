# Builds all that is handed out, attaches it to a release, and publishes the page to GitHub Pages.
# This has never run: it has only been checked with actionlint. In the repository's settings, Pages
# must be set to "GitHub Actions". The Mac's program has the page only if the repository's variable
# DEBIAN_MIRROR names a mirror, since the page's libraries come from there.
name: release

on:
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false # One system that fails does not hold back the others.
      matrix:
        include:
          - { part: page, runner: ubuntu-latest, container: "debian:12" }
          - { part: deb, runner: ubuntu-latest, container: "debian:12" }
          - { part: wheels, runner: ubuntu-latest, container: "debian:12" }
          - { part: windows, runner: ubuntu-latest, container: "debian:12" }
          - { part: mac, runner: macos-latest }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    steps:
      - if: matrix.container
        run: apt-get update && apt-get install -y bzip2 ca-certificates git
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v3
      - run: scripts/release ${{ matrix.part }}
        env:
          DEBIAN_MIRROR: ${{ vars.DEBIAN_MIRROR }}
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.part }}
          path: dist
          if-no-files-found: error

  attach:
    if: ${{ !cancelled() && github.event_name == 'release' }}
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: "{page,deb,wheels,windows,mac}"
          path: dist
          merge-multiple: true
      - run: gh release upload "$TAG" dist/* --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: ${{ github.event.release.tag_name }}

  pages:
    if: ${{ !cancelled() }}
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: page
          path: site
      - run: cp site/permlens.html site/index.html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5
