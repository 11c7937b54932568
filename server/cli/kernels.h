/* Has nvcc measure the workspace's kernels, and waits for it. */
#pragma once
#include "server/cli/session.h"

/* False with the reason if there is no nvcc, or it compiles nothing. */
bool add_spill_findings(Session *session, Findings *findings, Error *error);
