/* The #include lines that a unit starts with. Any stretch of them from the first can be parsed ahead, so that
 * the unit's own lines then read nothing again. A stretch may end within a header, among the lines that it
 * starts with: so units share one, and a header can be typed in. */
#pragma once
#include "analysis/project/job.h"

typedef struct {
  const char *text; /* a source file that includes the same */
  size_t weight;    /* roughly, the bytes of the workspace's headers that it reads */
  Paths entered;    /* the unit's file, and the headers that the stretch ends within */
  Strings guards;   /* the macros that those define before it ends */
  Paths unguarded;  /* these are #imported, which holds only if nothing else includes them */
} Stretch;
typedef LIST(Stretch) Stretches;

Stretches leading_stretches(Arena *arena, const Job *job); /* each is longer than the one before it */
Bytes job_text(Arena *arena, const Job *job, Path path);   /* as clang will read it */
