# shellcheck shell=sh disable=SC2034
# What the launcher and mvnw need to know about this machine. Sourced at every start, so it
# keeps to shell built-ins where it can.

fail() {
  printf 'device-drive: %s\n' "$*" >&2
  exit 1
}

# Sets cache to the folder for builds and downloads.
find_cache() {
  case ${XDG_CACHE_HOME-} in
    /*) cache=$XDG_CACHE_HOME/device-drive ;;
    *) cache=${HOME:-$(eval "echo ~$(id -un)")}/.cache/device-drive ;;
  esac
}

# follow FILE: sets followed to the file at the end of its symbolic links.
follow() {
  followed=$1
  while [ -L "$followed" ]; do
    link=$(readlink "$followed")
    case $link in
      /*) followed=$link ;;
      *) followed=${followed%/*}/$link ;;
    esac
  done
}

# try_java HOME PROGRAM: takes HOME if it is Java 17 or newer and has the program. The release
# file gives the version far sooner than `java -version` would.
try_java() {
  [ -x "$1/bin/java" ] && [ -r "$1/release" ] || return 1
  java_version='' java_id=''
  while IFS='="' read -r field _ value _ || [ -n "$field" ]; do
    case $field in
      JAVA_VERSION) java_version=$value ;;
      IMPLEMENTOR | JAVA_RUNTIME_VERSION | OS_ARCH) java_id=$java_id-${value%%[!A-Za-z0-9_.+-]*} ;;
    esac
  done <"$1/release"
  java_major=${java_version%%[!0-9]*}
  if [ "${java_major:-0}" -lt 17 ]; then
    rejected="$rejected $1 is Java ${java_version:-of an unknown version}."
    return 1
  elif [ ! -x "$1/bin/$2" ]; then
    rejected="$rejected $1 has no $2, so it is only a JRE."
    return 1
  fi
  java_home=$1 java_id="$java_version$java_id"
}

# find_java java|javac: sets java_home from JAVA_HOME or else PATH; or sets rejected, and fails.
find_java() {
  rejected=''
  [ -n "${JAVA_HOME-}" ] && try_java "$JAVA_HOME" "$1" && return
  follow "$(command -v java)"
  [ -n "$followed" ] || return 1
  if [ -r "${followed%/bin/java}/release" ]; then
    try_java "${followed%/bin/java}" "$1"
  elif [ "$followed" = /usr/bin/java ] && [ -x /usr/libexec/java_home ]; then
    try_java "$(/usr/libexec/java_home 2>/dev/null)" "$1"
  else
    # A version manager's shim: only Java itself knows where it lives.
    try_java "$(java -XshowSettings:properties -version 2>&1 </dev/null |
      sed -n 's/^ *java\.home = //p')" "$1"
  fi
}

fail_without_java() {
  fail "needs JDK 17 or newer, and found none in JAVA_HOME or on PATH.$rejected
Install one (apt install default-jdk, brew install --cask temurin, or https://adoptium.net),
or set JAVA_HOME to one."
}

# Java reads file names and arguments in the locale's encoding, whatever its flags say.
use_utf8() {
  [ "$(locale charmap 2>&1)" = UTF-8 ] || export LC_ALL=C.UTF-8
}

# source_key FOLDER: prints a name for the paths and contents of everything that makes the jar.
# It is the same for every copy, so a build in a clone serves a host's copy of the plugin.
source_key() {
  cd "$1" && find -L pom.xml .mvn src/main -type f ! -name .DS_Store -exec cksum {} + |
    LC_ALL=C sort | cksum
}
