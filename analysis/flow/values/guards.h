/* The unknown conditions under which a path runs. NULL is the guard of a path that is certain. */
#pragma once
#include "analysis/flow/values/terms.h"

struct Guard {
  const Guard *outer;
  Value test;      /* a condition that holds */
  Range range;     /* what it says of an integer, if anything */
  bool is_outside; /* of that range */
  uint32_t depth;
  uint64_t atoms;    /* of an assumption: see atoms_in */
  const Guard *next; /* among assumptions about one term */
};

/* What must hold for the program to have come this far, since it ends otherwise. Each is a guard of one test,
 * under the guard that it was made under. */
typedef struct {
  Map by_term;
  LIST(const Guard *) all;
} Assumptions;

typedef struct {
  Terms *terms;
  Assumptions *assumptions;
} Reasoner;

typedef enum { IS_FALSE, IS_TRUE, IS_OPEN } Truth;

const Guard *guard_with(Terms *terms, const Guard *guard, Value condition);
const Guard *common_guard(const Guard *a, const Guard *b);
bool extends(const Guard *guard, const Guard *outer);
/* The tests of `guard` that `outer` lacks, as one condition. */
Value guard_since(Terms *terms, const Guard *guard, const Guard *outer);
const Guard *join_guards(Terms *terms, const Guard *a, const Guard *b); /* of two paths that meet */
void assume_since(Reasoner reasoner, const Guard *guard, const Guard *outer);

Truth decide(Reasoner reasoner, const Guard *guard, Value condition);
bool implies(Reasoner reasoner, const Guard *guard, const Guard *other);
Value settle(Reasoner reasoner, const Guard *guard,
             Value value); /* makes the choices that the guard decides */
Value settle_fully(Reasoner reasoner, const Guard *guard,
                   Value value); /* and puts in what it says a term equals */
