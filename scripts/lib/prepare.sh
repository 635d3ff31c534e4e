# shellcheck shell=sh disable=SC2154
# The launcher's slow path: hands building and training to worker.sh.

# start_worker LOG JOB ARGUMENT...: runs a job in a process session of its own, where a host that
# stops the launcher's process group does not reach it. The worker holds this function's stdout
# as descriptor 3, so a command substitution waits for it without being its parent.
start_worker() (
  log=$1
  shift
  set -- sh "$root/scripts/lib/worker.sh" "$root" "$entry" "$@"
  if command -v setsid >/dev/null; then
    set -- setsid "$@"
  elif command -v perl >/dev/null; then
    set -- perl -MPOSIX -e 'setsid; exec @ARGV' "$@"
  else
    set -- nohup "$@"
  fi
  "$@" 3>&1 </dev/null >>"$log" 2>&1 &
)

open_entry() {
  mkdir -p "$entry" 2>/dev/null && true 2>/dev/null >"$entry/used"
}

fail_without_cache() {
  fail "cannot write to $cache. Make it writable, or set XDG_CACHE_HOME to a folder that is."
}

build_jar() {
  [ -f "$root/pom.xml" ] ||
    fail "$root has neither device-drive.jar nor sources. Link to the launcher; do not copy it."
  jdk=$(find_java javac || fail_without_java; echo "$java_home") || exit
  until [ -f "$jar" ]; do
    open_entry || fail_without_cache
    log=$entry/build.log
    echo "device-drive: building, once for these sources. If the host gives up first, the build" \
      "carries on and the next start works. Log: $log" >&2
    : "$(start_worker "$log" jar "$jdk")"
    [ -f "$jar" ] && return
    # Sources that changed meanwhile belong to another entry, which gets its own turn.
    attempted=$entry
    locate
    if [ "$entry" = "$attempted" ]; then
      tail -n 30 "$log" >&2
      fail "the build failed. The whole log is $log"
    fi
  done
}

train_in_background() {
  open_entry && start_worker "$entry/train.log" train "$java_home" "$classes" >/dev/null
}

finish_build() {
  open_entry || fail_without_cache
  if [ ! -f "$classes" ]; then
    rm -f "$classes.failed"
    : "$(start_worker "$entry/train.log" train "$java_home" "$classes")"
  fi
  [ -f "$classes" ] ||
    echo "device-drive: no class-data archive, so starts are slower. See $entry/train.log" >&2
  [ -f "$jar" ] || fail_without_cache
  echo "device-drive: ready: $jar" >&2
}
