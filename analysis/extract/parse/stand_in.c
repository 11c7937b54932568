#include "analysis/extract/parse/stand_in.h"

#include "analysis/extract/parse/precompiled.h"
#include "analysis/project/header_plan.h"
#include "base/strings.h"

/* What is left to the parse is read with its function bodies, and once for each pass. C's headers have
 * hardly any, so they do not count. */
enum { MOST_MISSING = 6 };

static uint32_t count_missing(Strings wanted, const char *set) {
  uint32_t count = 0;
  EACH (name, wanted)
    if (!is_word_in(name, set) && !is_c_header(name))
      count += is_heavy_header(name) ? MOST_MISSING + 1 : 1;
  return count;
}

bool find_stand_in(Arena *arena, const Job *job, HeaderSet *found) {
  if (job->preambles != PREAMBLES_USE || !job->cache_folder || job->headers.has_library ||
      (!job->headers.names.count && job->unit.language != LANGUAGE_CUDA) ||
      is_precompiled(job, job->headers.names))
    return false;
  uint32_t fewest = MOST_MISSING + 1;
  Strings sets = precompiled_sets(arena, job);
  EACH (set, sets) {
    uint32_t missing = count_missing(job->headers.names, set + 1);
    Strings names = strings_split(arena, set, " ");
    bool is_better = missing < fewest || (missing == fewest && names.count < found->names.count);
    if (is_better && is_precompiled(job, names)) {
      fewest = missing;
      found->names = names;
    }
  }
  return fewest <= MOST_MISSING;
}
