/* What one unit declares and does, as plain data. No libclang types.
 * A Facts owns everything reachable from it and never changes once built.
 * Pointers into it are borrowed and die with facts_free(). */
#pragma once
#include "analysis/facts/access.h"
#include "analysis/facts/function.h"
#include "analysis/facts/reading.h"
#include "analysis/facts/routine.h"
#include "analysis/facts/type.h"
#include "analysis/facts/variable.h"

struct Facts {
  Arena arena;
  Hash hash; /* of the encoded form; set by facts_decode */
  LIST(SourceFile) files;
  LIST(Dependency) dependencies;
  NameKeys sought;             /* the parts of the names that were included, sorted */
  bool is_written_for_windows; /* see dialect/windows.h */
  LIST(Problem) problems;
  LIST(Problem) warnings; /* only editors show them */
  LIST(Unclear) unclear;
  LIST(Type *) types;
  LIST(Variable *) variables;
  LIST(Function *) functions;
  LIST(Call) calls;
  LIST(Access) accesses;
  LIST(Remark) remarks;
  UnitCode code;
};

Facts *facts_create(void);
void facts_free(Facts *facts); /* accepts NULL */

/* Paths below `root` are stored relative to it. */
void facts_encode(Facts *facts, Path root, Buffer *output);
Facts *facts_decode(const char *bytes, size_t length, Path root); /* caller frees; NULL if malformed */

const SourceFile *facts_file(const Facts *facts, Path path);   /* NULL if the unit did not read it */
const Type *facts_type(const Facts *facts, Id id, Sides side); /* NULL if that side has no such type */
