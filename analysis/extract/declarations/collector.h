/* The state of one pass's walk over the workspace's declarations. */
#pragma once
#include "analysis/extract/dialect/problems.h"

/* Variables and functions by id, so that the two passes' records merge. In the facts' arena. */
typedef struct {
  Map variables, functions;
  Map code;       /* the places of bodies by their hashes, and of routines by body and id */
  Map kept_types; /* the preamble's, by kept_type_key */
} Merged;

/* What has been read, in sets that mean the same in another parse. */
typedef struct {
  Map bodies, variables;
} Progress;

typedef struct {
  Pass *pass;
  Merged *merged;
  ErrorMarks marks;
  Spans inert_regions;   /* see DevicePass */
  Map records;           /* declaration_key -> Variable or Function */
  Map types;             /* canonical type -> Type */
  Map walked;            /* declaration_key of each function whose body is done or queued */
  Map instantiated;      /* span_key of the name of each template with an instantiation */
  Map symbols;           /* the hash of a name -> the symbol outside any function that has it */
  LIST(CXCursor) queued; /* functions whose bodies, and local classes whose members, are yet to be read */
  Patterns patterns;
  Progress progress, kept; /* of this pass, and of the preamble that it goes on from */
} Collector;

Hash kept_type_key(const Type *type);
/* Adds a declaration unless the other pass did. */
void add_declaration(Pass *pass, Declarations *declarations, Declaration declaration);
