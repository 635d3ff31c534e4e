#!/bin/sh
# After terminateSession: names the session whose device is now cooling down.
# shellcheck source=hooks/advice.sh
. "$(dirname -- "$0")/../advice.sh"

# Only the argument matches: in the reply, which is JSON inside a string, each quote is escaped.
id=$(found '[{,] *"sessionId" *: *("[A-Za-z0-9_-]{1,64}"|[0-9]{1,20}) *[,}]' | tr -d '"')

advise PostToolUse "The device of ${id:+session }${id:-that session} is in cooldown for about\
 5 minutes: wait, or choose another. control is the clean end and has no cooldown."
