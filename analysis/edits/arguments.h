/* A call's arguments as they are written, for edits to them. */
#pragma once
#include "analysis/findings/finding.h"
#include "analysis/link/flow.h"

/* The whole text of an argument of the event's call or of a wrapper's. Nowhere if a macro hides it. */
Span written_argument(Check *check, Witness witness, Site argument);

/* What is left of a pointer without its casts and parentheses. */
typedef struct {
  Span core;
  Span ampersand; /* before the core; or nowhere */
} BarePointer;
BarePointer bare_pointer(Check *check, Span argument);

/* An expression that names a part of a variable. */
typedef struct {
  const Variable *variable;
  Span core, mention; /* `mention` is the variable's name there, or nowhere */
  int64_t offset;     /* or UNKNOWN */
} WrittenPart;
WrittenPart written_part(Check *check, const Variable *variable, Span argument, int64_t offset);
const char *part_name(Check *check, WrittenPart part);
const char *offset_text(Check *check, WrittenPart part); /* "" for none, NULL if we cannot write it */

const char *as_factor(Arena *arena, const char *expression); /* in parentheses, unless it binds as tightly */
/* Has a count of elements, or one with the wrong sizeof, be bytes of that type. */
Fix count_in_bytes(Check *check, Span count, const char *type);
