/* One parse of a unit on its way to becoming Facts. Where both passes run, they add to the same Facts:
 * variables and functions merge by id, and each pass gives the body facts of its own side. */
#pragma once
#include "analysis/extract/clang.h"
#include "analysis/extract/precompiled.h"
#include "analysis/facts/facts.h"
#include "analysis/project/job.h"
#include "analysis/source/directives.h"

typedef struct {
  const Job *job;
  Facts *facts;
  Arena *arena;             /* the facts' own */
  Map variables, functions; /* by id */
  Map dependencies;
  bool needs_real_device_pass; /* defining __CUDA_ARCH__ in a host pass would not do */
  Arena scratch;               /* dies with the extraction */
  Map indexes;                 /* by path; see names.c */
} Extraction;

typedef struct {
  CXSourceLocation start; /* of its first inclusion */
  Bytes text;
  Directives directives;
  Spans skipped;
} OwnFile;

typedef struct {
  Extraction *extraction;
  const Job *job;
  Facts *facts;
  Arena *arena;  /* the facts' own */
  Arena scratch; /* dies with the pass */
  CXTranslationUnit unit;
  Sides sides; /* those that this pass speaks for: both, if no other pass runs */
  Locator locator;

  const Precompiled *precompiled; /* or NULL */
  bool *reached;                  /* by its files' places: those that the unit's own includes lead to */
  bool is_distrusted;             /* it may have changed the unit's meaning */

  Map included;             /* each CXFile that was met */
  Paths files;              /* the workspace's */
  Map own_files;            /* the same: path -> OwnFile */
  LIST(CXCursor) top_level; /* the declarations and directives in them */

  Map entities, macros; /* a declaration, or the hash of a macro's name -> Entity */
  Map weighty_names;    /* the hashes of the workspace's names, but for scalar locals */
  Map expanded;         /* the hashes of the names of the macros in use */
  Spans definitions;    /* of functions, from the name on */

  Map records;              /* declaration_key -> Variable or Function */
  Map types;                /* canonical type -> Type */
  Map inline_spans;         /* span_key of each point where clang saw `inline` on a variable */
  Map walked;               /* declaration_key of each function whose body is done or queued */
  Map instantiated;         /* span_key of the name of each template with an instantiation */
  Map symbols;              /* the hash of a name -> the symbol outside any function that has it */
  Map bodies;               /* Function -> the CXCursor of the declaration whose tree holds its code */
  Map new_wrappers;         /* Function -> the transfers in it that its callers have yet to complete */
  bool has_untold_problems; /* there were too many to keep */
  Spans dropped_spaces;     /* where clang ignored a __device__ or a __shared__ */
  Spans inert_regions;      /* what depends on __CUDA_ARCH__, if that needs no device pass */
  LIST(CXCursor) queued_bodies;
  LIST(CXCursor) patterns;
  LIST(CXCursor) ordered_fills; /* braced lists and structured bindings */
} Pass;

/* declarations.c: walks the workspace's declarations, and every body that they hold or use. */
void extract_declarations(Pass *pass);
void extract_declaration(Pass *pass, CXCursor declaration);

/* types.c: never NULL. */
Type *extract_type(Pass *pass, CXType written);

void extract_ordered_fill(Pass *pass, CXCursor list_or_binding);
/* variables.c: NULL for a library's variable, and for an ordinary local, parameter or member. */
Variable *extract_variable(Pass *pass, CXCursor declaration);

/* functions.c: NULL for a library's or a compiler-made function. Queues its body. */
Function *extract_function(Pass *pass, CXCursor declaration);
Id function_id(CXCursor function);
CXCursor lambda_operator(CXCursor lambda); /* a FunctionTemplate if the lambda is generic */

/* Adds a declaration unless the other pass did. */
void add_declaration(Pass *pass, Declarations *declarations, Declaration declaration);

/* files.c. A path must be one of `files`. */
void extract_files(Pass *pass);
Bytes pass_text(Pass *pass, Path path); /* empty for any other */
Directives pass_directives(Pass *pass, Path path);
bool is_skipped(Pass *pass, Path path, uint32_t offset); /* by the preprocessor */

/* verify.c: each calls `distrust` if the precompiled header may have changed that thing. */
void verify_inclusion(Pass *pass, Path header); /* in the order of the text, before the rest */
void verify_directives(Pass *pass, const bool *prelude);
void verify_declaration(Pass *pass, CXCursor declaration);
void verify_expansion(Pass *pass, CXCursor expansion); /* or a test of a macro that is defined */
void verify_macro_bodies(Pass *pass);                  /* once `expanded` is filled */
bool is_beyond_reach(const Pass *pass, Path header);
void distrust(Pass *pass, const char *kind, const char *name);

/* names.c */
void extract_names(Pass *pass);
void extract_inert_names(Pass *pass); /* the locals in branches that no pass will read */
void finish_indexes(Extraction *extraction);

/* sides.c: whether the device pass could give other facts than the host pass. After extract_names. */
bool depends_on_side(Pass *pass);

/* problems.c, unclear.c */
void extract_problems(Pass *pass);
/* After both passes: nvcc checks a function only in its own side's pass, so an error of the other is none. */
void excuse_other_side(Facts *facts);
void add_unclear(Pass *pass, UnclearKind kind, Span span);
void extract_inactive_text(Pass *pass);
void extract_unclear_text(Pass *pass); /* after the declarations */
