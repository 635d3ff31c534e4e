#!/bin/sh
# Before terminateSession: says what forcing a session to end costs.
# shellcheck source=hooks/advice.sh
. "$(dirname -- "$0")/../advice.sh"

advise PreToolUse "After terminateSession the device is in cooldown for about 5 minutes and cannot\
 be reserved. control is the clean end and has no cooldown."
