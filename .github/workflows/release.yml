# For a tag such as v0.1.0: once the tests have passed, publishes the archives and the npm package as a release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    strategy:
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: rustup update --no-self-update stable
      - run: cargo xtask dist
      # This also fails if the tag is not the version.
      - name: Use the binary from its archive
        shell: bash
        run: |
          mkdir unpacked
          tar -xzf target/packages/lanestep-"${GITHUB_REF_NAME#v}"-*.tar.gz -C unpacked --strip-components=1
          unpacked/lanestep check examples/neon
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: target/packages/
          if-no-files-found: error

  publish:
    needs: [test, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*/*.tar.gz ubuntu-latest/*.tgz
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
