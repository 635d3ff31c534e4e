#!/bin/sh
# Before every tool: denies a call whose userIntent breaks the policy. Java decides; this script
# only spares its start for an event that is certain to pass.
exec 2>/dev/null
export LC_ALL=C

# A shell variable cannot hold a NUL, so it becomes another byte that JSON forbids.
event=$(tr '\000' '\001')

# Under the default policy, a value passes if it is short and has no escape and no "[". Once those
# are removed, any other userIntent is left by name, unless a \u escape spells the name.
if [ -z "${DEVICE_DRIVE_INTENT_POLICY-}" ]; then
  printf '%s\n' "$event" | sed -E 's/"userIntent": ?"[^"[\\]{0,255}"//g' |
    grep -q -e userIntent -e '\\u' || exit 0
fi

# Without Java or a built jar the launcher ends in silence, and the server checks the call.
printf '%s\n' "$event" | sh "$(dirname -- "$0")/../../scripts/device-drive" hook validate-userintent
exit 0
