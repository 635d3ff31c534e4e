# shellcheck shell=sh
# host-checks.sh HOST PLUGIN: the part of .ci/hosts that runs inside one host's scratch home.
set -eu
plugin=$2

# expect PATTERN COMMAND...: the hosts exit 0 even when a server fails, so read what they print.
expect() {
  pattern=$1
  shift
  output=$("$@" 2>&1) && printf '%s\n' "$output" | grep -E -- "$pattern" && return
  printf '%s\nFAILED: "%s" did not succeed and print /%s/\n' "$output" "$*" "$pattern" >&2
  exit 1
}

check_claude() {
  claude plugin validate --strict "$plugin"
  claude plugin validate --strict "$plugin/.claude-plugin/plugin.json"
  printf '{"projects":{"%s":{"hasTrustDialogAccepted":true}}}\n' "$PWD" >"$HOME/.claude.json"
  claude plugin marketplace add "$plugin"
  claude plugin install device-drive@device-drive
  expect '^plugin:device-drive:device-drive.* Connected' claude mcp list
}

# Codex starts servers only for a client of its app server, whose stdin must stay open.
# shellcheck disable=SC2094,SC2016 # A named pipe, and JavaScript.
codex_tools() {
  mkfifo "$HOME/requests"
  codex app-server <"$HOME/requests" 2>"$HOME/codex.log" | {
    exec 3>"$HOME/requests"
    printf '%s\n' >&3 \
      '{"id":1,"method":"initialize","params":{"clientInfo":{"name":"ci","version":"1"}}}' \
      '{"method":"initialized"}' '{"id":2,"method":"mcpServerStatus/list","params":{}}'
    while read -r line; do
      case $line in '{"id":2,'*) printf '%s\n' "$line" && exec 3>&- ;; esac
    done
  } | node -p 'JSON.parse(fs.readFileSync(0)).result.data
    .map(server => `${server.name}: ${Object.keys(server.tools).join(" ")}`).join("\n")'
}

check_codex() {
  mkdir "$HOME/.codex"
  printf '[analytics]\nenabled = false\n' >"$HOME/.codex/config.toml"
  codex plugin marketplace add "$plugin"
  codex plugin add device-drive@device-drive
  expect '^device-drive:.* startSession' codex_tools
}

check_gemini() {
  mkdir "$HOME/.gemini"
  echo '{"privacy":{"usageStatisticsEnabled":false}}' >"$HOME/.gemini/settings.json"
  printf '{"%s":"TRUST_FOLDER"}\n' "$HOME" >"$HOME/.gemini/trustedFolders.json"
  echo y | gemini extensions install "$plugin" --consent
  expect 'device-drive.* Connected' gemini mcp list
}

check_inspector() {
  expect sandbox-android mcp-inspector --cli "$plugin/scripts/device-drive" \
    --method tools/call --tool-name listDevices \
    -e "JAVA_HOME=$JAVA_HOME" -e "XDG_CACHE_HOME=$XDG_CACHE_HOME" -e DEVICE_DRIVE_PROVIDERS=sandbox
}

"check_$1"
