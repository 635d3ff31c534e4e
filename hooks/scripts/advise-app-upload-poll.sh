#!/bin/sh
# After confirmAppUpload: says that the app is not usable until it has been parsed.
# shellcheck source=hooks/advice.sh
. "$(dirname -- "$0")/../advice.sh"

id=$(found '"versionId\\?" *: *\\?"?([0-9]{1,20})(\\?")? *[,}]')

advise PostToolUse "An upload is parsed after it is confirmed. Poll getAppParsingStatus\
${id:+ with versionId $id} until state is OK or a FAILURE_*; waitSeconds does the waiting."
