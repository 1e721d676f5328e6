name: Build and test

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    # The oldest libraries that Warpglass supports.
    container: debian:12
    timeout-minutes: 60
    steps:
      # Without git, the next step would download an archive instead of cloning.
      - run: apt-get update && apt-get install -y git ca-certificates && git config --global safe.directory '*'
      - uses: actions/checkout@v5
      - uses: actions/cache@v4
        with:
          path: ~/.cache/warpglass-ci
          key: ci-${{ github.sha }}
          restore-keys: ci-
      - run: .ci/run
      - run: resources/packaging/build-deb
      - uses: actions/upload-artifact@v5
        with:
          name: warpglass-debian-12
          path: build-deb/*.deb

  macos:
    runs-on: macos-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: ./run test
      - run: resources/packaging/build-macos-app
      - name: Use the unpacked application
        run: |
          ditto -x -k build-macos/*.zip unpacked
          codesign --verify --deep unpacked/Warpglass.app
          unpacked/Warpglass.app/Contents/MacOS/launcher --version
          unpacked/Warpglass.app/Contents/MacOS/warpglass-cli chart pies --sample -o pies.png
      - uses: actions/upload-artifact@v5
        with:
          name: warpglass-macos
          path: build-macos/*.zip

  windows:
    runs-on: windows-latest
    timeout-minutes: 60
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - uses: actions/checkout@v5
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          update: true
      - run: ./run test

  # These builds are slow, so they run only for a tag or on request.
  bundles:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-24.04
    container:
      image: debian:12
      # test-linux-bundle mounts /proc in a chroot.
      options: --cap-add SYS_ADMIN --security-opt apparmor=unconfined
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates bzip2 && git config --global safe.directory '*'
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: resources/packaging/build-linux-bundle cli && resources/packaging/test-linux-bundle cli
      - run: resources/packaging/build-linux-bundle gui && resources/packaging/test-linux-bundle gui
      - run: resources/packaging/build-windows-zip && resources/packaging/test-windows-zip
      - run: resources/packaging/test-windows-build
      - run: mkdir bundles && mv build-linux-*/*.tar.gz build-zip/*.zip bundles
      - uses: actions/upload-artifact@v5
        with:
          name: warpglass-bundles
          path: bundles

  zip-on-windows:
    needs: bundles
    runs-on: windows-latest
    timeout-minutes: 10
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: warpglass-bundles
      - run: |
          Expand-Archive warpglass-windows.zip unpacked
          $env:PATH = "$env:SystemRoot\System32"
          unpacked\Warpglass\bin\warpglass-cli.exe chart pies --sample -o pies.png

  release:
    if: github.ref_type == 'tag'
    needs: [linux, macos, windows, bundles, zip-on-windows]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: sha256sum warpglass* > SHA256SUMS
      # The release exists already if it created the tag, or if this job is run again.
      - run: gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
      - run: gh release upload "$GITHUB_REF_NAME" --clobber warpglass* SHA256SUMS
