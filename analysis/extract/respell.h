/* Visual Studio's formatter writes a launch as `k << <grid, block >> > ()`. nvcc takes that and clang does
 * not. */
#pragma once
#include "analysis/facts/facts.h"
#include "analysis/project/job.h"

typedef struct {
  Job job;                  /* with those launches closed up in place, so that no offset moves */
  LIST(Dependency) changed; /* each such file, with the hash of its real text */
} Respelling;

Respelling respell_launches(Arena *arena, const Job *job,
                            const Facts *failed); /* in the files that had errors */
void restore_hashes(const Respelling *respelling, Facts *facts);
