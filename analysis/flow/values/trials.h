/* Trial values for sizes that are known only at run time. The first trial is an ordinary one: a size that the
 * program rounds up is odd, and any other round. The rest make each size in turn very large or very small, so
 * that a fault which rests on how sizes compare does not show in all of them. Each passes the program's own
 * tests. */
#pragma once
#include "analysis/flow/values/guards.h"

enum { MOST_TRIAL_ATOMS = 20 };

typedef struct {
  uint32_t count;
  Term atoms[MOST_TRIAL_ATOMS];
  int64_t numbers[MOST_TRIAL_ATOMS];
  bool is_small; /* it makes a size tiny */
  bool changes_block;
} Trial;
typedef LIST(Trial) Trials;

typedef struct {
  Value value;
  int64_t least, most; /* a trial in which it lies outside these is of no use */
  bool is_block;       /* it is the number of a block's threads */
} TrialValue;
typedef LIST(TrialValue) TrialValues;

/* Empty if the values rest on too much, or no trial fits. One with no atoms if all are known. */
Trials make_trials(Arena *arena, Reasoner reasoner, const Guard *guard, TrialValues values, bool varies);
/* The value as it stands, but with what the trial decides put in. */
Value evaluate(const Terms *terms, const Trial *trial, Value value);
