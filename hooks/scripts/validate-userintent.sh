#!/bin/sh
# Before every tool: denies a call whose userIntent breaks the policy.
exec 2>/dev/null
export LC_ALL=C
root=$(dirname -- "$0")/../..

# A NUL ends a line for some awks, so it becomes another byte that JSON forbids.
# shellcheck disable=SC2020 # Both line breaks become a tab.
denial=$(tr '\000\r\n' '\001\t\t' | awk -f "$root/hooks/userintent.awk")
[ -n "$denial" ] || exit 0

# Until the plugin is built it has no server, and the guard keeps out of the way.
# shellcheck source=scripts/lib/machine.sh
. "$root/scripts/lib/machine.sh"
find_cache
for jar in "$root/device-drive.jar" "$cache"/builds/*/device-drive.jar; do
  [ -f "$jar" ] && printf '%s\n' "$denial" && break
done
exit 0
