# A tag such as v0.1.0 makes a draft release with every system's installer. Each is signed if its secrets are set:
#   macOS      APPLE_CERTIFICATE (a .p12 in base64), APPLE_CERTIFICATE_PASSWORD, APPLE_SIGNING_IDENTITY
#              and, to notarise, APPLE_ID, APPLE_PASSWORD, APPLE_TEAM_ID
#   Windows    WINDOWS_CERTIFICATE (a .pfx in base64), WINDOWS_CERTIFICATE_PASSWORD
#   all files  GPG_PRIVATE_KEY (armoured), GPG_PASSPHRASE: they sign SHA256SUMS, and so the .deb and the AppImage
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  package:
    needs: test
    strategy:
      fail-fast: false
      matrix:
        # An old Ubuntu, because a Linux build runs only where glibc is at least as new.
        os: [ubuntu-22.04, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Check that the tag names the version
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: |
          rustup toolchain install 1.95 --profile minimal
          rustup default 1.95
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      # Apart from the packaging, so that no dependency's build script runs beside the signing keys.
      - name: Build
        run: |
          source scripts/lib/setup.sh
          set_up window
          cargo build --release --workspace --locked

      - name: Package the .deb and the AppImage
        if: runner.os == 'Linux'
        run: |
          sudo apt-get install -y librsvg2-dev libfuse2 patchelf
          scripts/package --bundles deb appimage

      - name: Package the .dmg
        if: runner.os == 'macOS'
        env:
          APPLE_CERTIFICATE: ${{ secrets.APPLE_CERTIFICATE }}
          APPLE_CERTIFICATE_PASSWORD: ${{ secrets.APPLE_CERTIFICATE_PASSWORD }}
          # "-" signs ad hoc, without which Apple silicon calls the app damaged.
          APPLE_SIGNING_IDENTITY: ${{ secrets.APPLE_SIGNING_IDENTITY || '-' }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_PASSWORD: ${{ secrets.APPLE_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
        run: |
          # An absent secret arrives empty, and the bundler would take it for a real one.
          [[ -n $APPLE_CERTIFICATE ]] || unset APPLE_CERTIFICATE APPLE_CERTIFICATE_PASSWORD
          [[ -n $APPLE_ID ]] || unset APPLE_ID APPLE_PASSWORD APPLE_TEAM_ID
          scripts/package

      - name: Import the Windows certificate
        if: runner.os == 'Windows'
        shell: pwsh
        env:
          CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE }}
          PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
        run: |
          $windows = @{}
          if ($env:CERTIFICATE) {
            $file = Join-Path $env:RUNNER_TEMP certificate.pfx
            [IO.File]::WriteAllBytes($file, [Convert]::FromBase64String($env:CERTIFICATE))
            $password = ConvertTo-SecureString $env:PASSWORD -AsPlainText -Force
            $imported = Import-PfxCertificate $file -CertStoreLocation Cert:\CurrentUser\My -Password $password
            Remove-Item $file
            $windows = @{
              certificateThumbprint = @($imported | Where-Object HasPrivateKey)[0].Thumbprint
              digestAlgorithm = 'sha256'
              timestampUrl = 'http://timestamp.digicert.com'
            }
          }
          @{ bundle = @{ windows = $windows } } | ConvertTo-Json -Depth 3 | Set-Content "$env:RUNNER_TEMP/signing.json"
      - name: Package the Windows installer
        if: runner.os == 'Windows'
        run: scripts/package --config "$RUNNER_TEMP/signing.json"

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          if-no-files-found: error
          path: |
            target/release/bundle/*/*.deb
            target/release/bundle/*/*.AppImage
            target/release/bundle/*/*.dmg
            target/release/bundle/*/*-setup.exe

  publish:
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: built
      - name: Sum and sign
        env:
          GPG_PRIVATE_KEY: ${{ secrets.GPG_PRIVATE_KEY }}
          GPG_PASSPHRASE: ${{ secrets.GPG_PASSPHRASE }}
        run: |
          mkdir release
          find built -type f -exec mv -t release {} +
          cd release
          sha256sum Sourcier* > SHA256SUMS
          if [[ -n $GPG_PRIVATE_KEY ]]; then
            gpg --batch --import <<< "$GPG_PRIVATE_KEY"
            gpg --batch --pinentry-mode loopback --passphrase-fd 0 --armor --detach-sign SHA256SUMS <<< "$GPG_PASSPHRASE"
          fi
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" release/* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
