#!/bin/sh
# Before every tool: denies a call whose userIntent breaks the policy. The shell only ever lets a
# call pass, and only where no reading of the event could object; Java decides the rest.
exec 2>/dev/null
event=$(cat)

plainly_passes() {
  case ${DEVICE_DRIVE_INTENT_POLICY-} in *[Aa][Uu][Dd][Ii][Tt]*) return 1 ;; esac
  case $event in
    # A name that is repeated, or spelt with escapes, needs a parser.
    *userIntent*userIntent* | *'\u00'[4-7]* | *'[partner='*) return 1 ;;
    *userIntent*) ;;
    *) return 0 ;;
  esac
  # A short value with no escape passes whether or not it is the argument itself.
  value=$(printf '%s\n' "$event" | LC_ALL=C sed -n 's/.*"userIntent" *: *"\([^"\\]*\)".*/\1/p')
  [ -n "$value" ] && [ ${#value} -le 500 ]
}

plainly_passes ||
  printf '%s' "$event" | sh "$(dirname -- "$0")/../../scripts/device-drive" hook validate-userintent
exit 0
