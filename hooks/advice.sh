# shellcheck shell=sh
# Shared by the advisory hooks. Sourcing it reads the host's event from stdin, and ends the hook in
# silence unless that is one well-formed JSON object about a tool call.
exec 2>/dev/null
export LC_ALL=C

event=$(tr '\t\r\n' '   ')
[ ${#event} -le 65536 ] || exit 0
case $event in *'"tool_'*) ;; *) exit 0 ;; esac

# Reduces each string to ", then each other value to 0 from the inside out, and expects one object.
printf '%s\n' "$event" | sed -E \
  -e 's/"([^"\\]|\\.)*"/"/g' \
  -e 's/true|false|null|-?[0-9][0-9.eE+-]*/0/g' \
  -e 's/ //g' \
  -e '/^[{]/!d' \
  -e ':reduce' \
  -e 's/\[([0"](,[0"])*)?\]|[{](":[0"](,":[0"])*)?[}]/0/g' \
  -e 't reduce' | grep -qx 0 || exit 0

# found PATTERN: prints the pattern's first group if it matches the event.
found() {
  printf '%s\n' "$event" | sed -nE "s/.*$1.*/\\1/p"
}

# advise EVENT TEXT: gives the model the text. It carries no decision, so the host's own permission
# prompt still applies.
advise() {
  printf '{"hookSpecificOutput":{"hookEventName":"%s","additionalContext":"%s"}}\n' "$1" "$2"
}
