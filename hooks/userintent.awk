# Reads a PreToolUse event and prints a denial if its tool_input.userIntent breaks the policy.
# It decides as IntentHook and IntentPolicy do, without the wait for a JVM; a test holds them equal.
# POSIX awk on bytes (LC_ALL=C). The input is one line, in which tabs stand for JSON's white space.

{ event = $0 }

END {
  if (!parse(event) || !is_call) exit
  reason = objection()
  if (reason != "")
    printf "{\"hookSpecificOutput\":{\"hookEventName\":\"PreToolUse\"," \
      "\"permissionDecision\":\"deny\",\"permissionDecisionReason\":\"%s\"}}\n", reason
}

# Whether the text is one JSON object. With \\ and \" out of the way, every second piece between
# quotes is a string.
function parse(text,    pieces, count, i) {
  if (substr(text, 1, 3) == "\357\273\277") text = substr(text, 4)
  if (text ~ /[\001-\010\012-\037]/ || text !~ /^[ \t]*[{]/) return 0
  gsub(/\\\\/, "\001", text)
  gsub(/\\"/, "\002", text)
  count = split(text, pieces, "\"")
  expected = "value"
  for (i = 1; i <= count; i++)
    if (!(i % 2 ? punctuation(pieces[i]) : string(pieces[i]))) return 0
  return count % 2 && expected == "end"
}

function punctuation(text,    tokens, count, i, token) {
  gsub(/[][{}:,]/, " & ", text)
  count = split(text, tokens, " ")
  for (i = 1; i <= count; i++) {
    token = tokens[i]
    if (token == ":" && expected == "colon") expected = "value"
    else if (token == "," && expected == "comma") expected = closer[depth] == "}" ? "name" : "value"
    else if (token == closer[depth] "" && (expected == "comma" || empty)) {
      expected = --depth ? "comma" : "end"
    } else if (token == "{" || token == "[") {
      if (!value(token, "")) return 0
      closer[++depth] = token == "{" ? "}" : "]"
      name[depth] = ""
      expected = token == "{" ? "name" : "value"
    } else if (token !~ /^(true|false|null|-?(0|[1-9][0-9]*)([.][0-9]+)?([eE][-+]?[0-9]+)?)$/ ||
      !value("text", token == "null" ? "" : token)) return 0
    empty = token == "{" || token == "["
  }
  return 1
}

function string(text,    bare) {
  bare = text
  gsub(/\\([\/bfnrt]|u[0-9A-Fa-f][0-9A-Fa-f][0-9A-Fa-f][0-9A-Fa-f])/, "", bare)
  if (bare ~ /[\\\t]/) return 0
  empty = 0
  if (expected != "name") return value("text", text)
  name[depth] = depth <= 2 && length(text) <= 60 ? characters(text) : ""
  expected = "colon"
  return 1
}

# Where a name is repeated the last value counts.
function value(kind, text) {
  if (expected != "value") return 0
  expected = "comma"
  if (name[1] != "tool_input") return 1
  if (depth == 1 && kind == "{") {
    is_call = is_text = 1
    intent = ""
  } else if (depth == 2 && name[2] == "userIntent") {
    is_text = kind == "text"
    intent = text
  }
  return 1
}

# Decodes a string to one byte a character. Printable ASCII, tab and the like stay. Other white
# space becomes \034, line and paragraph separators \035, next line \036, and all else a tilde.
function characters(text,    pieces, count, i, letter, plain) {
  gsub(/[\001\002]/, "~", text)
  gsub(/\\u[Dd][89ABab]..\\u[Dd][C-Fc-f]../, "~", text)
  gsub(/\342\200[\250\251]|\\u202[89]/, "\035", text)
  gsub(/\302\205|\\u0085/, "\036", text)
  gsub(/\341\232\200|\342\200[\200-\206\210-\212]|\342\201\237|\343\200\200/, "\034", text)
  gsub(/\\u(001[C-Fc-f]|1680|200[0-689Aa]|205[Ff]|3000)/, "\034", text)
  gsub(/[\300-\377][\200-\277]*/, "~", text)
  count = split(text, pieces, /\\/)
  plain = pieces[1] ""
  for (i = 2; i <= count; i++) {
    letter = substr(pieces[i], 1, 1)
    if (letter == "u") plain = plain coded(substr(pieces[i], 2, 4)) substr(pieces[i], 6)
    else plain = plain substr("/~\f\n\r\t", index("/bfnrt", letter), 1) substr(pieces[i], 2)
  }
  return plain
}

function coded(digits,    code, i) {
  for (i = 1; i <= 4; i++)
    code = code * 16 + index("123456789abcdef", tolower(substr(digits, i, 1)))
  return (code >= 9 && code <= 13) || (code >= 32 && code < 127) ? sprintf("%c", code) : "~"
}

function objection(    text) {
  if (!is_text) return "userIntent must be text."
  # A character takes at most 12 bytes, so this much of a longer value is still too long.
  text = characters(substr(intent, 1, 6100))
  if (tolower(ENVIRON["DEVICE_DRIVE_INTENT_POLICY"]) ~ /^[ \t\r\n]*audit[ \t\r\n]*$/ ||
    text ~ /^[ \t-\r\034\035]*\[partner=/) {
    return is_strict(text) ? "" : "userIntent must have the form [partner=NAME exp-NN/phase]" \
      " what for | contact:EMAIL, 110 to 145 characters."
  }
  if (length(text) <= 500 && text !~ /[\n\r]/) return ""
  return "userIntent must be one line of at most 500 characters."
}

# Not every awk has counted repeats, so the parts are measured.
function is_strict(text,    head, contact, parts, ending) {
  if (length(text) < 110 || length(text) > 145) return 0
  if (!match(text, /^\[partner=[A-Za-z0-9_.-]+ exp-[0-9][0-9]\/[A-Za-z0-9_.-]+\] /)) return 0
  head = substr(text, 1, RLENGTH - 2)
  text = substr(text, RLENGTH + 1)
  if (!match(text, / [|] contact:[A-Za-z0-9_.%+'-]+@[A-Za-z0-9.-]+[.][A-Za-z][A-Za-z]+$/)) return 0
  contact = substr(text, RSTART + 11)
  if (substr(text, 1, RSTART - 1) !~ /^[^ \t-\r][^\n\r\035\036]*$/) return 0
  split(head "=" contact, parts, "[= /@]")
  ending = parts[6]
  sub(/.*[.]/, "", ending)
  return length(parts[2]) <= 64 && length(parts[4]) <= 64 && length(parts[5]) <= 64 &&
    length(ending) <= 24 && length(parts[6]) - length(ending) <= 101
}
