/* What linking needs of one unit and rests on that unit alone. It is worked out once for each parse, so that
 * a relink need not read the facts of units that have not changed. */
#pragma once
#include "analysis/link/program.h"

typedef struct {
  Id id;
  const Function *function;
  bool is_strong;
} Export;

/* An access to a variable that is or may stand for a symbol. */
typedef struct {
  const Access *access;
  uint32_t variable, function; /* their indexes; the latter plus 1, or 0 in an initializer */
  Effects effects;
  Sides sides;
  bool is_dead, is_handed_over;
} Touch;

struct Digest {
  Arena arena;
  uint64_t version; /* see ParsedUnit */
  Hash outline;     /* of its types, variables and kernels' interfaces, wherever they lie */
  LIST(Export) exports;
  LIST(const Call *) outward_calls; /* the live ones, to functions that it does not define */
  LIST(Touch) touches;
  Reach *reach; /* by function index, if no other unit called it */
  bool needs_rdc;
};

typedef struct {
  Arena arena;
  Map by_unit;
} Digests;

const Digest *digest_of(Digests *digests, const ParsedUnit *parsed); /* until that unit changes */
void digests_release(Digests *digests);
