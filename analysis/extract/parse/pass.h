/* One parse of a unit, and the workspace's files in it. Where both passes run they add to the same Facts,
 * and each gives the facts of its own side. */
#pragma once
#include "analysis/extract/parse/preamble.h"
#include "analysis/extract/parse/precompiled.h"
#include "analysis/facts/facts.h"
#include "analysis/source/directives.h"

typedef struct {
  Bytes text;
  Directives directives;
  Spans skipped;
  bool is_kept; /* the preamble holds it */
} OwnFile;

typedef struct {
  const char *name;
  Hash hash;
  Span place; /* none for an option */
  bool has_parameters;
} OwnMacro;

/* What verify.c knows of the precompiled header that the pass used. */
typedef struct {
  const Precompiled *precompiled; /* or NULL */
  bool *reached;                  /* by its files' places: those that the unit's own includes lead to */
  Spans erring_inclusions;        /* by the places of its errors: the workspace's #include that leads there */
  Strings missed_definitions;     /* see HeaderSet: with these it might have served */
  bool is_distrusted;             /* it may have changed the unit's meaning */
  Map imported;                   /* a set: those of the stretch's `unguarded` that have been included */
  LIST(OwnMacro) macros;          /* those that the workspace has defined so far */
  bool is_preamble_at_fault;
} Trust;

typedef struct {
  const Job *job;
  Facts *facts;
  Arena *arena;  /* the facts' own */
  Arena scratch; /* dies with the pass */
  CXTranslationUnit unit;
  Sides sides;            /* those that this pass speaks for: both, if no other pass runs */
  const Ahead *resumed;   /* where it goes on from, if it was parsed on a preamble */
  const Stretch *stretch; /* of either preamble */
  Ahead *built;           /* if it is a preamble's own pass */
  Locator locator;
  Trust trust;
  Paths files;              /* the workspace's */
  Map own_files;            /* the same: path -> OwnFile */
  LIST(CXCursor) top_level; /* the declarations and directives in them */
} Pass;

Bytes pass_text(Pass *pass, Path path); /* empty unless it is one of `files`, as it must be for the rest */
Directives pass_directives(Pass *pass, Path path);
bool is_skipped(Pass *pass, Path path, uint32_t offset); /* by the preprocessor */
bool is_kept_file(const Pass *pass, Path path);
