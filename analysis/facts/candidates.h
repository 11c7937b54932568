/* What clang says may be written at a cursor. */
#pragma once
#include "analysis/facts/index.h"

/* One way to fill the call, template argument list or braced list around the cursor. */
typedef struct {
  const char *label;
  Spans parameters; /* in the label; they have no path */
  uint32_t current;
} Overload;
typedef LIST(Overload) Overloads;

typedef struct {
  Entities names;
  Overloads overloads; /* the best first */
} Candidates;

void codec_candidates(Codec *codec, Candidates *candidates);
Candidates candidates_decode(Arena *arena, Bytes encoded); /* empty if malformed */
