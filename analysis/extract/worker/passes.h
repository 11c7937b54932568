/* One try at a unit's facts: the host pass, and the device pass if it could differ. */
#pragma once
#include "analysis/extract/parse/preamble.h"

typedef struct {
  /* How to parse. */
  HeaderSet headers;
  bool is_plain;
  bool has_real_device_pass; /* else a host pass poses as it, and needs no precompiled header of its own */
  bool has_two_passes;       /* the preamble has, even if one would do for its headers */
  Preamble *resumed;         /* its facts are taken */
  Preamble *built;           /* the job's unit is its source; it gets the facts, even those of a failed try */

  /* Why it failed, where another way may help. */
  bool wants_real_device_pass, wants_two_passes, wants_one_pass, is_preamble_at_fault;
  Arena *arena; /* for definitions that `headers` turn out to need */
} Way;

/* NULL if that way could have changed the unit's meaning, or clang gave nothing. */
Facts *run_passes(CXIndex index, const Job *job, Way *way);
