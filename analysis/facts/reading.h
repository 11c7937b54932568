/* How a unit was read: the files that went into it, and what clang could not understand. */
#pragma once
#include "analysis/facts/common.h"

/* A file that is not a system header. The unit's own comes first. */
typedef struct {
  Path path; /* never NULL */
  Hash hash; /* of the text that was parsed */
  Span included_at;
  Bytes index; /* an encoded FileIndex */
} SourceFile;

/* Any other file that the facts rest on: a library's header, or a place where an #include found nothing. */
typedef struct {
  Path path; /* never NULL */
  Hash hash; /* of its text; 0 if there was no such file */
} Dependency;

typedef struct {
  Span span; /* nowhere if it lies in a system header */
  const char *message;
  bool is_in_standard_library;
} ProblemNote;

/* An error from clang. */
typedef struct {
  Span span; /* for an error inside a system header, the workspace code that led there */
  const char *message;
  Sides sides;
  const char *missing_include; /* the name of a header that was not found, else NULL */
  bool is_dialect;             /* nvcc accepts this, so it does not make the unit incomplete */
  LIST(ProblemNote) notes;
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

void codec_source_file(Codec *codec, SourceFile *file);
void codec_dependency(Codec *codec, Dependency *dependency);
void codec_problem(Codec *codec, Problem *problem);
void codec_unclear(Codec *codec, Unclear *unclear);
