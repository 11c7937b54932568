/* Visual Studio's formatter writes a launch as `k << <grid, block >> > ()`, and some write a shape as
 * `{x, y}`. nvcc takes both and clang neither. */
#pragma once
#include "analysis/facts/facts.h"
#include "analysis/project/job.h"

typedef struct {
  Job job;                  /* with those launches respelled in place, so that no offset moves */
  LIST(Dependency) changed; /* each such file, with the hash of its real text */
} Respelling;

Respelling respell_launches(Arena *arena, const Job *job,
                            const Facts *failed); /* in the files that had errors */
void restore_hashes(const Respelling *respelling, Facts *facts);
