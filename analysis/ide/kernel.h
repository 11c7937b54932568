/* What a kernel takes, holds and reads, and where it is launched. A template's instances count as one. */
#pragma once
#include "analysis/ide/subject.h"

typedef struct {
  const Function *function; /* the first instance; NULL if there is none */
  Layout parameters;        /* as if they were a struct's members; no rows if a size is unknown */
  int64_t shared_bytes;     /* static, with that of the functions it calls */
  bool has_dynamic_shared;
  Strings constants;
} KernelSummary;

KernelSummary kernel_summary(Arena *arena, const Analysis *analysis, Mention kernel);
Spans kernel_launches(Arena *arena, const Analysis *analysis, Mention kernel); /* by place, each once */
