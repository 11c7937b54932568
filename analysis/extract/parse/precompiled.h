/* Precompiled system headers, kept in the cache folder. One may hold more headers than a unit includes, so
 * each comes with a map of its files, by which verify.c shows that the extra ones changed nothing. */
#pragma once
#include "analysis/extract/parse/header_map.h"
#include "analysis/project/job.h"

/* Builds it if it is missing, damaged or stale. NULL if that fails. Borrowed until the next call. */
const Precompiled *precompiled_headers(CXIndex index, const Job *job, Sides side, HeaderSet headers);
/* These two speak of the job's dialect, and of sets that hold no library. */
bool is_precompiled(const Job *job, Strings names);
Strings precompiled_sets(Arena *arena, const Job *job); /* of late, in any workspace; each a list of words */
void precompiled_release(void);
