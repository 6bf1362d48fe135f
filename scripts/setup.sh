# shellcheck shell=bash
# What scripts/start and scripts/test need on a fresh machine. They source this file.

has() { command -v "$1" >/dev/null; }

# Says what is missing and the exact command that gets it, then gives up.
missing() {
  printf '%s is missing. Run this, then try again:\n\n    %s\n\n' "$1" "$2" >&2
  exit 1
}

# install WHAT DEBIAN-PACKAGES FEDORA-PACKAGES MACOS-COMMAND WINDOWS-COMMAND
install() {
  local command
  if has apt-get; then
    command="apt-get update -qq && apt-get install -y -qq --no-install-recommends $2"
  elif has dnf; then
    command="dnf install -y $3"
  else
    case $(uname) in
      Darwin) missing "$1" "$4" ;;
      MINGW* | MSYS*) missing "$1" "$5" ;;
      *) missing "$1" "# install your system's equivalent of Debian's $2" ;;
    esac
  fi
  local as_root=env
  [ "$(id -u)" = 0 ] || as_root="sudo -n env"
  if $as_root true 2>/dev/null; then
    echo "Running: $command" >&2
    $as_root DEBIAN_FRONTEND=noninteractive sh -c "$command" && return
  fi
  missing "$1" "sudo sh -c '$command'"
}

has_browser() {
  local program
  for program in "${ROWCALL_BROWSER:-}" chromium-headless-shell chromium chromium-browser google-chrome microsoft-edge \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" \
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge" \
    "/c/Program Files/Google/Chrome/Application/chrome.exe" \
    "/c/Program Files (x86)/Microsoft/Edge/Application/msedge.exe"; do
    has "$program" && return
  done
  return 1
}

set_up_product() {
  has cargo || missing Rust "curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh"
  if ! has npm || ! node -e 'process.exit(+(parseInt(process.versions.node) < 20))'; then
    missing "Node 20 or newer" "nvm install 20    # or get it from https://nodejs.org"
  fi
  if ! has_browser; then
    # The headless shell takes far less CPU than the full browser. Debian packages it, and Ubuntu does not.
    local chromium=chromium-browser
    grep -qsx ID=debian /etc/os-release && chromium=chromium-headless-shell
    install Chromium "$chromium" chromium "brew install --cask google-chrome" "winget install Google.Chrome"
  fi
  # macOS and Windows come with Korean fonts, and Rust's own installer sees to their C compiler.
  if [ "$(uname)" = Linux ]; then
    has cc || install "A C compiler" "gcc libc6-dev" gcc
    [ -n "$(fc-list :lang=ko 2>/dev/null)" ] ||
      install "A Korean font" "fontconfig fonts-nanum" "fontconfig google-noto-sans-cjk-fonts"
  fi
}

set_up_checks() {
  if ! { cargo fmt --version && cargo clippy --version; } >/dev/null 2>&1; then
    rustup component add rustfmt clippy || missing "rustfmt or clippy" "rustup component add rustfmt clippy"
  fi
  has nats-server || has /usr/sbin/nats-server ||
    install nats-server nats-server nats-server "brew install nats-server" "scoop install nats-server"
  local package
  for package in web/*/; do
    cmp -s "$package/package-lock.json" "$package/node_modules/.installed-from" && continue
    npm ci --prefix "$package" --include=dev --prefer-offline --no-audit --no-fund
    cp "$package/package-lock.json" "$package/node_modules/.installed-from"
  done
}
