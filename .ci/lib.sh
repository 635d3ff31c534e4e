# shellcheck shell=sh
# Shared by the CI scripts, which source it from the project's root.

fail() {
  printf 'FAILED: %s\n' "$*" >&2
  exit 1
}

step() { printf '\n== %s\n' "$*"; }

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

apt_install() {
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

# need PROGRAM:PACKAGE...: installs the packages of the programs that are not on PATH.
need() {
  missing=''
  for pair; do
    command -v "${pair%:*}" >/dev/null || missing="$missing ${pair#*:}"
  done
  # shellcheck disable=SC2086 # A list of words.
  [ -z "$missing" ] || apt_install $missing
}

find_jdk() {
  for home in "$(printenv "JAVA_HOME_$1_X64")" "$(printenv "JAVA_HOME_$1_ARM64")" \
    "${JAVA_HOME-}" /usr/lib/jvm/* "$(.ci/backends where)/jdk$1/lib/jvm"; do
    if [ -x "$home/bin/javac" ] && grep -qs "^JAVA_VERSION=\"$1[.\"]" "$home/release"; then
      printf '%s\n' "$home"
      return
    fi
  done
  return 1
}

# jdk MAJOR: prints the home of that JDK, which comes from apt or conda-forge if it is missing.
jdk() {
  find_jdk "$1" && return
  {
    apt_install "openjdk-$1-jdk" ||
      micromamba create -q -y -p "$(.ci/backends where)/jdk$1" -c conda-forge "openjdk=$1"
  } >&2 || true
  find_jdk "$1" || fail "JDK $1 is missing. Install it and set JAVA_HOME_$1_X64 to its folder."
}

# Sets scratch to a folder that is removed at exit.
make_scratch() {
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
}

# clone FOLDER: clones the last commit by URL, as a user or a host would.
clone() { git -c advice.detachedHead=false clone -q --depth 1 "file://$PWD" "$1"; }
