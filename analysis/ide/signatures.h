/* The ways to fill the call, launch, macro, template argument list or braced list around a cursor. */
#pragma once
#include "analysis/facts/candidates.h"
#include "analysis/ide/completion.h"

typedef struct {
  Overload overload;
  const Entity *entity; /* for its documentation; may be NULL */
} Signature;

typedef struct {
  LIST(Signature) list;
  uint32_t active;
  bool needs_clang; /* it may know better: pass its overloads to signatures_from_clang */
} Signatures;

Signatures signatures_by_name(Arena *arena, Sources *sources, const Completion *completion);
Signatures signatures_from_clang(Arena *arena, const Completion *completion, Overloads overloads);
