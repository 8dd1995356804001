# shellcheck shell=bash
# Sourced by every script: finds what this computer lacks and, on Debian and Ubuntu, installs it.
# It writes to standard error only, and keeps to the Bash 3.2 of macOS.

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd)
missing_packages=()

# The scripts change directory, so the folder must be absolute.
case ${CARGO_TARGET_DIR:=$root/target} in
  /* | [A-Za-z]:*) ;;
  *) CARGO_TARGET_DIR=$PWD/$CARGO_TARGET_DIR ;;
esac
export CARGO_TARGET_DIR

# set_up PART...: each part is one of the needs_* functions below. The engine's needs are always met.
set_up() {
  local part
  check_rust
  for part in engine "$@"; do "needs_$part"; done
  install_missing
}

needs_engine() {
  is_linux || return 0
  { has cc && has make; } || lacks build-essential
}

needs_window() {
  check_node
  is_linux || return 0
  has pkg-config || lacks pkg-config
  has_library webkit2gtk-4.1 || lacks libwebkit2gtk-4.1-dev
  has_library dbus-1 || lacks libdbus-1-dev
  has xdg-open || lacks xdg-utils
}

needs_tests() {
  has pdftotext || lacks poppler-utils
  has pandoc || lacks pandoc
  is_linux || return 0
  has chromium || lacks chromium
  has WebKitWebDriver || lacks webkit2gtk-driver
  has xvfb-run || lacks xvfb
  has xauth || lacks xauth
  has dbus-run-session || lacks dbus
  has dbus-launch || lacks dbus-x11
  has gnome-keyring-daemon || lacks gnome-keyring
  has fc-list || lacks fontconfig
  has_font 'Noto Sans CJK SC' || lacks fonts-noto-cjk
  has_font 'Noto Sans Arabic' || lacks fonts-noto-core
}

needs_linters() {
  has shellcheck || lacks shellcheck
  { cargo fmt --version && cargo clippy --version; } >/dev/null 2>&1 || rustup component add rustfmt clippy >&2
}

# The same rule as in src-tauri/build.rs, so that neither repeats the other's work.
install_ui_packages() {
  if [[ $root/ui/package-lock.json -nt $root/ui/node_modules/.package-lock.json ]]; then
    (cd "$root/ui" && npm ci --include=dev --no-audit --no-fund) >&2
  fi
}

# on_scratch_desktop COMMAND...: with a display, a session bus and a keychain of its own.
on_scratch_desktop() {
  GDK_BACKEND=x11 xvfb-run --auto-servernum --server-args='-screen 0 1440x1000x24' "$root/scripts/lib/with-keyring" "$@"
}

check_rust() {
  local wanted found
  wanted=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$root/Cargo.toml")
  # A shell that was open while rustup was installed does not know of it yet.
  has cargo || PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH
  has cargo || fail "Sourcier needs Rust $wanted or later. Install it from https://rustup.rs, then run this again."
  found=$(cd "$root" && rustc --version | cut -d ' ' -f 2)
  at_least "$found" "$wanted" ||
    fail "Sourcier needs Rust $wanted or later, and this is $found. Run 'rustup update', or see https://rustup.rs."
}

check_node() {
  local found
  local mend="Install the current LTS release from https://nodejs.org/en/download, then run this again.
The nodejs package of Debian 12 and Ubuntu 24.04 is too old. The command line needs no Node.js: scripts/start --help"
  { has node && has npm; } || fail "Building the window needs Node.js 20.19 or later, with npm.
$mend"
  found=$(node --version)
  found=${found#v}
  # These are the releases that Vite runs on.
  at_least "$found" 22.12 || { [[ $found == 20.* ]] && at_least "$found" 20.19; } ||
    fail "Building the window needs Node.js 20.19, or 22.12 or later, and this is $found.
$mend"
}

install_missing() {
  ((${#missing_packages[@]})) || return 0
  local names=${missing_packages[*]} as_root=(env DEBIAN_FRONTEND=noninteractive)
  { is_linux && has apt-get; } ||
    fail "Install these with your system's package manager (the names are Debian's), then run this again: $names"
  if ((EUID != 0)); then
    has sudo || fail "Have an administrator run this, then try again: apt-get install $names"
    as_root=(sudo "${as_root[@]}")
  fi
  say "Installing with apt-get: $names"
  # One unreachable repository fails the update, though the packages may well come from another.
  "${as_root[@]}" apt-get update -qq </dev/null >&2 || say "Some package lists could not be refreshed."
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=300 \
    "${missing_packages[@]}" </dev/null >&2
  missing_packages=()
}

# at_least FOUND WANTED, by major and minor number.
at_least() {
  local major minor wanted_major wanted_minor
  IFS=. read -r major minor _ <<<"$1"
  IFS=. read -r wanted_major wanted_minor _ <<<"$2"
  ((major > wanted_major || (major == wanted_major && minor >= wanted_minor)))
}

is_linux() { [[ $OSTYPE == linux* ]]; }
has() { command -v "$1" >/dev/null; }
has_library() { has pkg-config && pkg-config --exists "$1"; }
has_font() { has fc-list && fc-list --quiet "$1"; }
lacks() { missing_packages+=("$1"); }
say() { printf '%s\n' "$1" >&2; }

fail() {
  say "$1"
  exit 1
}
