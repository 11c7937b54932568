/* Calls whose code is not run. Each makes unknown whatever it can reach. */
#pragma once
#include "analysis/flow/library/call.h"

enum { NEVER_WAITS = -1 }; /* the variant of a row for call_unknown_cuda that holds no barrier */

void call_unknown_library(Call *call); /* it keeps no pointer, and knows no global of the program's */
void call_unknown_cuda(Call *call);    /* likewise, and it may order any work */
void call_unknown_code(Call *call);    /* the program's own, which may do anything */
void call_skipped(Call *call, Linked *routine);
void call_assembly(Call *call);
void wait_at_barrier(Call *call, BarrierKind kind, Value value);
