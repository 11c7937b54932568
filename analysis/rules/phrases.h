/* Words for what an event holds. The numbers are those of its first trial. */
#pragma once
#include "analysis/findings/finding.h"
#include "analysis/link/flow.h"

const char *buffer_name(Check *check, Witness witness, const Pointer *pointer);   /* NULL if it has none */
const char *buffer_label(Check *check, Witness witness, const Pointer *pointer);  /* as "'out'" */
const char *element_label(Check *check, Witness witness, const Pointer *pointer); /* as "out[1000]" */
const char *size_phrase(Check *check, const Pointer *pointer);           /* as "1000 elements of float" */
const char *amount_phrase(Check *check, const Amount *bytes);            /* as "16 bytes" */
const char *memory_phrase(Check *check, const Pointer *pointer);         /* as "memory from malloc" */
const char *thread_label(Check *check, const Event *event, Actor actor); /* as "thread 5 of block 3" */
const char *shape_phrase(Check *check, const Event *event, AmountKind first_axis); /* as "16 × 16" */
const char *kernel_name(Check *check, Witness witness);
const char *assumptions_phrase(Check *check, Witness witness); /* as "with n = 1000"; else "" */

static inline const char *access_verb(Actor actor) {
  return actor.writes ? "writes" : "reads";
}
