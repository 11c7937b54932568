/* Each command fills `output`, which goes to stdout, and returns the exit status. With STATUS_FAILED, `error`
 * says why. */
#pragma once
#include "server/cli/session.h"

typedef int CommandRunner(Session *session, Buffer *output, Error *error);
CommandRunner run_check, run_symbols, run_kernels, run_layout, run_explain, run_doctor, run_dump;
