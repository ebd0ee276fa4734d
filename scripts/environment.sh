# Sourced by the other scripts: goes to the project's root, and has functions that set up Java and .venv.
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Installs a system package where that needs no password, and otherwise prints the command and fails.
install_package() {
  local what=$1 apt=$2 dnf=$3 brew=$4 command sudo=""
  if command -v apt-get >/dev/null; then
    command="apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $apt"
  elif command -v dnf >/dev/null; then
    command="dnf install -y $dnf"
  elif command -v brew >/dev/null; then
    echo "Please install $what:  brew install --cask $brew" >&2
    return 1
  else
    echo "Please install $what with your system's package manager." >&2
    return 1
  fi
  [ "$(id -u)" = 0 ] || sudo="sudo -n"
  echo "Installing $what ..." >&2
  $sudo sh -c "$command" >/dev/null && return
  echo "Please install $what:  sudo sh -c '$command'" >&2
  return 1
}

java_version() {
  "${JAVA_HOME:+$JAVA_HOME/bin/}java" -version 2>&1 | sed -nE 's/.* version "([0-9]+).*/\1/p' | grep . || echo 0
}

require_java() {
  if [ "$(java_version)" -lt 17 ]; then
    install_package "Java 17 or later" default-jre-headless java-21-openjdk-headless temurin@21
    if [ "$(java_version)" -lt 17 ]; then
      echo "Spark needs Java 17 or later, but found $(java_version): point JAVA_HOME at a newer one." >&2
      return 1
    fi
  fi
}

activate_environment() {
  if [ ! -x .venv/bin/uv ]; then
    "${PYTHON:-python3}" -m venv .venv
    .venv/bin/pip install --quiet uv
  fi
  source .venv/bin/activate
  # Spark comes as source, and uv can keep another gigabyte of it for each new .venv until the disk is full.
  export UV_NO_CACHE=1
}
