/* What nvcc takes and clang does not is respelled in place, so that no offset moves. */
#pragma once
#include "analysis/facts/facts.h"
#include "analysis/project/job.h"

typedef struct {
  Arena *arena;
  Job job;                  /* with the new texts as unsaved files */
  LIST(Dependency) changed; /* each such file, with the hash of its real text */
} Respelling;

Respelling respelling_start(Arena *arena, const Job *job);
char *respelling_read(Respelling *respelling, Path path, size_t *length); /* a copy, to be changed */
void respelling_keep(Respelling *respelling, Path path, Bytes text, Hash before);
void restore_hashes(const Respelling *respelling, Facts *facts);

/* Visual Studio's formatter writes a launch as `k << <grid, block >> > ()`, and some write a shape as
 * `{x, y}`. Looks in the files that had errors; true if it changed any. */
bool respell_launches(Respelling *respelling, const Facts *failed);
