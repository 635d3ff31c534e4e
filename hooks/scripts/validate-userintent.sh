#!/bin/sh
# Before every tool: denies a call whose userIntent breaks the policy. The shell only ever lets a
# call pass, and only where it is sure, which spares most calls a JVM; Java decides the rest.
exec 2>/dev/null
event=$(cat)

# The strict form, in plain ASCII. It must accept nothing that IntentPolicy refuses.
is_strict() {
  word='[A-Za-z0-9_.-]{1,64}'
  [ ${#value} -ge 110 ] && [ ${#value} -le 145 ] &&
    printf '%s\n' "$value" | LC_ALL=C grep -Eqx "\\[partner=$word exp-[0-9]{2}/$word] [!-~][ -~]{0,119}\
 [|] contact:[A-Za-z0-9_.+-]{1,64}@[A-Za-z0-9.-]{1,100}[.][A-Za-z]{2,24}"
}

# Whether userIntent is a member of the event's own tool_input: marks the two names as U and T,
# drops every string and every container that lacks U, and looks at what is left.
is_the_argument() {
  case $event in *tool_input*tool_input*) return 1 ;; esac
  printf '%s\n' "$event" | tr -d '\t\r\n' | LC_ALL=C sed -E \
    -e 's/([{,]) *"userIntent"/\1U/' \
    -e 's/([{,]) *"tool_input"/\1T/' \
    -e 's/"([^"\\]|\\.)*"| //g' \
    -e ':drop' \
    -e 's/[[{][^][{}U]*[]}]//g' \
    -e 't drop' | grep -Eqx '[{][^[{]*T:[{][^][{}]*U[^[{]*'
}

plainly_passes() {
  case ${DEVICE_DRIVE_INTENT_POLICY-} in *[Aa][Uu][Dd][Ii][Tt]*) audit=yes ;; *) audit= ;; esac
  case $event in
    # A name that is repeated, or spelt with escapes, needs a parser.
    *userIntent*userIntent* | *'\u00'[4-7]*) return 1 ;;
    *userIntent*) ;;
    *)
      [ -z "$audit" ]
      return
      ;;
  esac
  # Empty unless it is a string without escapes.
  value=$(printf '%s\n' "$event" | LC_ALL=C sed -n 's/.*"userIntent" *: *"\([^"\\]*\)".*/\1/p')
  case $value in
    '') return 1 ;;
    *'[partner='*) is_strict && is_the_argument ;;
    *) [ -z "$audit" ] && [ ${#value} -le 500 ] ;;
  esac
}

plainly_passes ||
  printf '%s' "$event" | sh "$(dirname -- "$0")/../../scripts/device-drive" hook validate-userintent
exit 0
