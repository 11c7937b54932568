/* What a kernel takes, holds and reads, and where it is launched.  */
#pragma once
#include "analysis/ide/subject.h"
#include "analysis/link/flow.h"

typedef struct {
  const Function *function; /* the instance that is named there, else the first; NULL if there is none */
  bool is_one_of_several;
  Layout parameters;    /* as if they were a struct's members; no rows if a size is unknown */
  int64_t shared_bytes; /* static, with that of the functions it calls */
  bool has_dynamic_shared;
  Strings constants;
} KernelSummary;

bool is_instance_of(const Function *function, Mention kernel);
bool is_in_kernel(Witness witness, Mention kernel); /* or is a launch of it */
const Function *instance_named_by(Mention kernel);  /* NULL at a declaration, or where several are meant */
KernelSummary kernel_summary(Arena *arena, const Analysis *analysis, Mention kernel);
Spans kernel_launches(Arena *arena, const Analysis *analysis, Mention kernel); /* by place, each once */
