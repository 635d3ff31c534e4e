#!/bin/sh
# Runs Maven 3.8 or newer from PATH, or else downloads the one in .mvn/download.properties.
# DEVICE_DRIVE_MAVEN_URL names another address for the same archive.
set -u
root=$(CDPATH='' cd -P -- "$(dirname -- "$0")" && pwd)
# shellcheck source=scripts/lib/machine.sh
. "$root/scripts/lib/machine.sh"

find_java javac || fail_without_java
export JAVA_HOME="$java_home"
use_utf8

case $(mvn -B -v 2>/dev/null </dev/null | sed -n 's/.*Apache Maven \([0-9.]*\).*/\1/p') in
  '' | [12].* | 3.[0-7].*) ;;
  *) exec mvn "$@" ;;
esac

version='' tar_sha256=''
# shellcheck source=/dev/null
. "$root/.mvn/download.properties"
find_cache
maven=apache-maven-$version

if [ ! -x "$cache/$maven/bin/mvn" ]; then
  url=https://archive.apache.org/dist/maven/maven-3/$version/binaries/$maven-bin.tar.gz
  url=${DEVICE_DRIVE_MAVEN_URL:-$url}
  echo "device-drive: no Maven 3.8 or newer on PATH; downloading Maven $version." >&2
  mkdir -p "$cache" && work=$(mktemp -d "$cache/download.XXXXXX") || exit 1
  trap 'rm -rf "$work"' EXIT
  trap 'exit 1' HUP INT TERM
  if command -v curl >/dev/null; then
    curl -fsSL --connect-timeout 30 --speed-time 60 -o "$work/archive" "$url"
  else
    wget -q -T 60 -O "$work/archive" "$url"
  fi || fail "could not download Maven with curl or wget. Install Maven 3.8 or newer, or set
DEVICE_DRIVE_MAVEN_URL to a copy of $maven-bin.tar.gz."
  sum=$({ sha256sum 2>/dev/null || shasum -a 256; } <"$work/archive")
  [ "${sum%% *}" = "$tar_sha256" ] ||
    fail "the Maven download has checksum ${sum%% *}, not $tar_sha256, so it was not run.
Try again, or install Maven 3.8 or newer."
  # If another download won the race, this move fails and its Maven serves.
  tar -xzf "$work/archive" -C "$work" && mv "$work/$maven" "$cache/" 2>/dev/null
  rm -rf "$work"
  [ -x "$cache/$maven/bin/mvn" ] || fail "could not unpack Maven in $cache."
fi
exec "$cache/$maven/bin/mvn" "$@"
