/* What CUDA once had. */
#pragma once
#include "analysis/facts/common.h"

typedef struct {
  const char *names;
  const char *header;    /* the one of include/legacy that declares them; NULL if clang has them anyway */
  const char *scope;     /* the struct or namespace that had them, or NULL */
  uint32_t toolkit;      /* the first without them, as 13000; or 0 */
  uint32_t architecture; /* the first without them; or 0 */
  const char *advice;    /* what to use */
} RemovedName;

const RemovedName *removed_name_find(const char *name);          /* or NULL */
Strings legacy_headers_in_use(Arena *arena, const Facts *facts); /* sorted */
