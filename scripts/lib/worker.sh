# shellcheck shell=sh
# Fills one entry of the cache, detached from the launcher that asked for it.
#
#   worker.sh ROOT ENTRY jar JDK              builds ENTRY/device-drive.jar
#   worker.sh ROOT ENTRY train JAVA ARCHIVE   makes the class-data archive for that jar and JVM
#
# Results appear whole and are never replaced, so the lock only saves work: two workers that both
# break one stale lock do no harm.
set -u
root=$1 entry=$2 job=$3 java_home=$4
jar=$entry/device-drive.jar
lock=$entry/$job.lock
# shellcheck source=scripts/lib/machine.sh
. "$root/scripts/lib/machine.sh"

# After a crash or a reboot, the lock's process id may be gone or be another program's.
is_worker() {
  kill -0 "$1" 2>/dev/null || return 1
  ! command -v ps >/dev/null || ps -ww -o args= -p "$1" | grep -q worker.sh
}

take_lock() {
  until ln -s $$ "$lock" 2>/dev/null; do
    if holder=$(readlink "$lock") && [ "$holder" != $$ ] && is_worker "$holder"; then
      sleep 1
    elif [ "$(readlink "$lock")" = "$holder" ]; then
      rm -f "$lock" && ln -s $$ "$lock" && return
      [ -L "$lock" ] || fail "cannot make the lock $lock"
    fi
  done
}

publish() {
  [ -s "$1" ] && { [ -f "$2" ] || mv "$1" "$2"; }
}

build() {
  [ -f "$jar" ] && return
  : >"$entry/build.log"
  mkdir src && cp -RL "$root/pom.xml" "$root/.mvn" . && cp -RL "$root/src/main" src/ || return
  key=$(source_key .)
  [ "${key%% *}-${key##* }" = "${entry##*/}" ] || fail "the sources changed during the copy."
  JAVA_HOME=$java_home sh "$root/mvnw" -B -ntp -Dquick -Dmaven.test.skip package &&
    publish target/device-drive.jar "$jar"
}

# rehearse ARCHIVE: saves the classes that load up to the first tool result, in both eras of MCP.
# Java keeps the whole archive in memory, so a session's classes are left out. The server sees none
# of the user's settings and lists only the sandbox.
rehearse() {
  env -i PATH="$PATH" LC_ALL=C.UTF-8 HOME="$PWD" DEVICE_DRIVE_WORKSPACE="$PWD" \
    DEVICE_DRIVE_PROVIDERS=sandbox "$java_home/bin/java" -XX:DumpLoadedClassList=classes.list \
    -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Djava.awt.headless=true -Dfile.encoding=UTF-8 \
    -cp "$jar" dev.devicedrive.server.cli.Main serve <"$root/scripts/lib/rehearsal.jsonl" >/dev/null &&
    env -i LC_ALL=C.UTF-8 "$java_home/bin/java" -Xshare:dump -XX:SharedClassListFile=classes.list \
      -XX:SharedArchiveFile=classes.jsa -XX:+UseSerialGC -Xmx256m -cp "$jar" &&
    publish classes.jsa "$1"
}

train() {
  [ -f "$1" ] || [ -f "$1.failed" ] && return
  # An unpacked archive's jar is copied, so that unpacking a newer one disturbs no running server.
  [ -f "$jar" ] || { cp "$root/device-drive.jar" . && publish device-drive.jar "$jar"; } || return
  rehearse "$1" || : >"$1.failed"
}

# Keeps the four entries used last, and any that a running process names.
prune() {
  running=$(ps -A -ww -o args=) && cd "${entry%/*}" || return
  # shellcheck disable=SC2012 # The names are digits, and find cannot sort by time.
  ls -t -- */used | sed '1,4d; s,/used$,,' | while read -r old; do
    case $running in *"/builds/$old"*) ;; *) rm -rf "./$old" ;; esac
  done
}

take_lock
work=$entry/$job.$$
trap 'cd /; rm -rf "$work" "$lock"' EXIT
trap 'exit 1' HUP INT TERM
for left in "$entry/$job".[0-9]*; do
  is_worker "${left##*.}" || rm -rf "$left"
done
rm -rf "$work" && mkdir "$work" && cd "$work" || exit
case $job in
  jar) (build) 3>&- ;;
  train) (train "$5"; prune) 3>&- ;;
esac
