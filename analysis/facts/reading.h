/* How a unit was read: the files that went into it, and what clang could not understand. */
#pragma once
#include "analysis/facts/common.h"
#include "base/disk_state.h"

/* A file that is not a system header. The unit's own comes first. */
typedef struct {
  Path path; /* never NULL */
  Hash hash; /* of the text that was parsed */
  Span included_at;
  bool has_suppressions; /* perhaps; it saves reading the others */
  Bytes index;           /* an encoded FileIndex */
} SourceFile;

typedef enum {
  DEPENDS_ON_PATH, /* a header of the user's libraries, or a place where an #include looked: see path_state */
  DEPENDS_ON_NAMES,   /* a folder of the user's that was searched for the facts' `sought`: see names_state */
  DEPENDS_ON_LIBRARY, /* a folder of the compiler's or the toolkit's headers: see folder_state */
} DependencyKind;

/* Anything else on the disk that the facts rest on. */
typedef struct {
  Path path; /* never NULL */
  Hash hash;
  DependencyKind kind;
} Dependency;

/* What one of clang's messages says. Only analysis/extract/dialect/messages.c reads their English. */
#define PROBLEM_KINDS(KIND)                                                                                  \
  KIND(OTHER)                                                                                                \
  KIND(MISSING_HEADER)                                                                                       \
  KIND(ENCODING)                                                                                             \
  KIND(SYNTAX) /* any other token was expected */                                                            \
  KIND(MISSING_SEMICOLON)                                                                                    \
  KIND(UNCLOSED_BRACE)                                                                                       \
  KIND(UNCLOSED_PARENTHESIS)                                                                                 \
  KIND(CLASHING_SPECIFIERS) /* as in `float void f();` */                                                    \
  KIND(UNDECLARED_NAME)                                                                                      \
  KIND(UNDECLARED_TEMPLATE)                                                                                  \
  KIND(UNKNOWN_TYPE)                                                                                         \
  KIND(NO_MEMBER)                                                                                            \
  KIND(MACRO_ARGUMENT_COUNT)                                                                                 \
  KIND(ARGUMENT_COUNT)                                                                                       \
  KIND(NO_MATCHING_FUNCTION)                                                                                 \
  KIND(WRONG_TYPE)                                                                                           \
  KIND(INVALID_OPERANDS)                                                                                     \
  KIND(AMBIGUOUS)                                                                                            \
  KIND(ARGUMENT_NOT_CONSTANT) /* of a template */                                                            \
  KIND(UNRESOLVED_OVERLOAD)   /* a function's name is used as a value */                                     \
  KIND(REDECLARED_AS_OTHER_KIND)                                                                             \
  KIND(REDECLARED_WITH_OTHER_TYPE)                                                                           \
  KIND(REDECLARED_FOR_OTHER_SIDE)                                                                            \
  KIND(REDECLARED_AS_KERNEL)                                                                                 \
  KIND(DYNAMIC_INITIALIZER)                                                                                  \
  KIND(WRONG_SIDE)              /* device code names a host function or a kernel */                          \
  KIND(DEVICE_FUNCTION_ON_HOST) /* nvcc accepts it, unless it is called */                                   \
  KIND(TOLERATED)               /* nvcc accepts it, or only warns */                                         \
  KIND(DROPPED_SPACE)           /* clang ignores this __device__ or __constant__ */                          \
  KIND(DROPPED_SHARED)                                                                                       \
  KIND(INLINE_VARIABLE) /* a warning that we ask for */                                                      \
  KIND(FLOW_WARNING)    /* it rests on every path through a function */                                      \
  KIND(BAD_PRECOMPILED_HEADER)                                                                               \
  /* The rest are notes. */                                                                                  \
  KIND(CANDIDATE)                                                                                            \
  KIND(CANDIDATE_FOR_DEVICE) /* it would fit, but host code cannot call it */                                \
  KIND(CANDIDATE_FOR_HOST)                                                                                   \
  KIND(IMPLICIT_CANDIDATE_FOR_DEVICE)                                                                        \
  KIND(IMPLICIT_CANDIDATE_FOR_HOST)                                                                          \
  KIND(NEAR_DECLARATION) /* it differs in its sides, perhaps */                                              \
  KIND(INSTANTIATED_HERE)                                                                                    \
  KIND(EXPANDED_FROM)

#define PROBLEM_ENUMERATOR(name) PROBLEM_##name,
typedef enum { PROBLEM_KINDS(PROBLEM_ENUMERATOR) PROBLEM_KIND_COUNT } ProblemKind;

typedef struct {
  Span span;
  const char *text;
} Replacement;
typedef LIST(Replacement) FixIt; /* all of one diagnostic's, or none */

typedef struct {
  ProblemKind kind;
  Span span; /* nowhere if it lies in a system header */
  const char *message;
  bool is_in_standard_library;
  FixIt fix_it;
} ProblemNote;

/* An error or a warning from clang. */
typedef struct {
  ProblemKind kind;
  const char *name; /* the first that the message quotes, or "" */
  Span span;        /* for an error inside a system header, the workspace code that led there */
  const char *message;
  Sides sides;
  const char *missing_include; /* the name of a header that was not found, else NULL */
  bool is_dialect;             /* nvcc accepts this, so it does not make the unit incomplete */
  LIST(ProblemNote) notes;
  FixIt fix_it;
} Problem;

typedef enum {
  UNCLEAR_INACTIVE,       /* an #if branch that no pass took */
  UNCLEAR_ERROR,          /* the code around a Problem */
  UNCLEAR_UNINSTANTIATED, /* a template with no visible instantiation */
  UNCLEAR_ASSEMBLY,       /* an asm statement, whose strings can name symbols */
} UnclearKind;

/* Text that gave no facts, or not all of them. */
typedef struct {
  UnclearKind kind;
  Span span;
} Unclear;

bool problem_is_syntax(const Problem *problem);
bool problem_is_unknown_name(const Problem *problem);
/* The side whose call of the candidate was refused for its side alone; else 0. */
Sides refused_caller(const ProblemNote *note);

void codec_source_file(Codec *codec, SourceFile *file);
void codec_dependency(Codec *codec, Dependency *dependency);
void codec_problem(Codec *codec, Problem *problem);
void codec_unclear(Codec *codec, Unclear *unclear);
