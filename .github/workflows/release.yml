name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - name: Check that the tag is the version
        run: test "$GITHUB_REF_NAME" = "v$(python3 -c 'import lanhearts; print(lanhearts.__version__)')"
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: mamba-org/setup-micromamba@v2
      - run: sudo apt-get update && sudo apt-get install -y nsis gcc-mingw-w64-x86-64-win32
      - run: for system in windows linux macos; do python scripts/package.py "$system" --out dist; done
      - uses: actions/upload-artifact@v4
        with:
          name: downloads
          path: dist

  start:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: windows-latest, download: windows-x64 }
          - { runner: ubuntu-22.04, download: linux-x64 }
          - { runner: macos-15, download: macos-arm64 }
          - { runner: macos-15-intel, download: macos-x64 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 20
    defaults:
      run:
        shell: bash
    env:
      DOWNLOAD: ${{ matrix.download }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: downloads
          path: dist
      - if: runner.os == 'Windows'
        run: |
          unzip -q dist/*-windows-x64.zip
          scripts/downloads/smoke.sh lanhearts-*/Hearts.exe lanhearts-*/lanhearts.exe
          "$(echo dist/*-setup.exe)" //S
          installed=$(cygpath "$LOCALAPPDATA")/Programs/lanhearts
          scripts/downloads/smoke.sh "$installed/Hearts.exe" "$installed/lanhearts.exe"
      - if: runner.os == 'Linux'
        run: |
          tar xzf dist/*-linux-x64.tar.gz
          xvfb-run scripts/downloads/smoke.sh lanhearts-*/lanhearts lanhearts-*/lanhearts
      - if: runner.os == 'macOS'
        run: |
          ditto -x -k dist/*-"$DOWNLOAD".zip .
          app=$(echo lanhearts-*/Hearts.app/Contents/MacOS/Hearts)
          scripts/downloads/smoke.sh "$app" "$app"

  publish:
    needs: start
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: downloads
      - run: |
          sha256sum lanhearts-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes lanhearts-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
