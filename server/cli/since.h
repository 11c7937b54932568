/* --since. The revision's files are laid over the workspace as buffers and analysed whole, so a fault that an
 * edit causes in an untouched file counts as new. */
#pragma once
#include "protocol/report/baseline.h"
#include "server/cli/session.h"

/* Leaves the workspace at the end of the range, which is most often the working tree. */
bool baseline_since(Session *session, Baseline *baseline, Error *error);
