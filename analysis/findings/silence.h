/* What the rules found nothing in. They pass over it after an edit, if nothing that it rests on has changed.
 * No finding is kept: whatever had one is examined anew. */
#pragma once
#include "analysis/findings/finding.h"
#include "analysis/link/flow.h"

struct Silence {
  Map modules;                    /* a set of their states */
  Hash state;                     /* of what all events rest on */
  bool *events[EVENT_KIND_COUNT]; /* by place among the witnesses */
};

/* Before the rules: chooses `check->modules`. `previous` is of the same program, or NULL. */
void silence_begin(Check *check, const Silence *previous);
void silence_end(Check *check); /* after them, and before any finding is dropped */
