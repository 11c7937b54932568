/* One parse of a unit on its way to becoming Facts. Where both passes run, they add to the same Facts:
 * variables and functions merge by id, and each pass gives the body facts of its own side. */
#pragma once
#include "analysis/extract/clang.h"
#include "analysis/facts/facts.h"
#include "analysis/project/job.h"

typedef struct {
  const Job *job;
  Facts *facts;
  Arena *arena;             /* the facts' own */
  Map variables, functions; /* by id */
} Extraction;

typedef struct {
  Extraction *extraction;
  const Job *job;
  Facts *facts;
  Arena *arena;  /* the facts' own */
  Arena scratch; /* dies with the pass */
  CXTranslationUnit unit;
  Sides sides; /* those that this pass speaks for: both, if no other pass runs */
  Locator locator;

  Map records;      /* declaration_key -> Variable or Function */
  Map types;        /* canonical type -> Type */
  Map inline_spans; /* span_key of each point where clang saw `inline` on a variable */
  Map walked;       /* declaration_key of each function whose body is done or queued */
  Map instantiated; /* span_key of the name of each template with an instantiation */
  LIST(CXCursor) queued_bodies;
  LIST(CXCursor) patterns;
} Pass;

/* declarations.c: walks the workspace's declarations, and every body that they hold or use. */
void extract_declarations(Pass *pass);
void extract_declaration(Pass *pass, CXCursor declaration);

/* types.c: never NULL. */
Type *extract_type(Pass *pass, CXType type);

/* variables.c: NULL for a library's variable, and for an ordinary local, parameter or member. */
Variable *extract_variable(Pass *pass, CXCursor declaration);

/* functions.c: NULL for a library's or a compiler-made function. Queues its body. */
Function *extract_function(Pass *pass, CXCursor declaration);
CXCursor lambda_operator(CXCursor lambda); /* a FunctionTemplate if the lambda is generic */

/* Adds a declaration unless the other pass did. */
void add_declaration(Pass *pass, Declarations *declarations, Declaration declaration);

/* files.c, problems.c, unclear.c */
void extract_files(Pass *pass);
bool depends_on_side(Pass *pass); /* whether the device pass could see other code than the host pass */
void extract_problems(Pass *pass);
void extract_inactive_text(Pass *pass);
void extract_unclear_text(Pass *pass); /* after the declarations */
