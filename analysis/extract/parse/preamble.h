/* A stretch of a unit's leading includes, parsed ahead: a precompiled header for each side, built on the
 * system's, with the facts that it gave and what a pass needs to go on from its end. It is kept in the cache
 * folder. Templates keep their bodies, so the rest of the unit can make new instances. */
#pragma once
#include "analysis/extract/parse/header_map.h"
#include "analysis/extract/parse/leading.h"
#include "analysis/facts/facts.h"
#include "analysis/facts/index.h"

typedef LIST(Hash) Hashes;

/* A template's definition. */
typedef struct {
  Span place, extent;
} Pattern;
typedef LIST(Pattern) Patterns;

/* Where one pass stood at the end of the stretch. */
typedef struct {
  const char *path; /* of the precompiled header; NULL if this pass did not run */
  Hash stamp;       /* of that file */
  Paths leading;    /* what the stretch's own lines included, in order */
  Paths reached;    /* the system's precompiled files that were included */
  Paths files;      /* the workspace's */
  Spans skipped, definitions, dropped_spaces;
  Entities macros;
  Hashes weighty_names, expanded; /* see Names */
  Hashes bodies, variables;       /* those that were read */
  Patterns patterns;              /* those without an instance */
} Ahead;

typedef struct {
  Arena arena;
  Hash key;
  Stretch stretch; /* borrowed */
  Path source;     /* the name under which the stretch's text is parsed */
  Ahead host, device;
  Facts *facts; /* whoever takes them sets this to NULL */
  bool is_usable;
} Preamble;

/* Not yet loaded or built. With `has_two_passes`, it has a device pass even if its headers need none. */
Preamble preamble_for(const Job *job, const Precompiled *base, Stretch stretch, bool has_two_passes);
/* False if it is missing, damaged or stale. One that is not usable is kept too, so as not to be built again.
 */
bool preamble_load(Preamble *preamble, const Job *job);
bool preamble_save_pass(Preamble *preamble, Ahead *ahead, const Job *job, CXTranslationUnit unit);
void preamble_store(Preamble *preamble, const Job *job, int64_t start); /* which is by file_clock */
void preamble_discard(const Preamble *preamble, const Job *job);        /* from the cache */
void preamble_release(Preamble *preamble);
