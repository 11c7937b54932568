/* Parses a job's unit for one side. */
#pragma once
#include "analysis/extract/parse/precompiled.h"

#include <uv.h>

enum { PARSER_STACK_BYTES = 64 << 20 };

typedef struct {
  struct CXUnsavedFile *items;
  uint32_t count, capacity;
} UnsavedFiles;

UnsavedFiles unsaved_files(Arena *arena, const Job *job);
/* `precompiled` may be NULL. The caller disposes the result, which is NULL if clang gives nothing. */
CXTranslationUnit parse_unit(CXIndex index, const Job *job, Sides side, const Precompiled *precompiled,
                             unsigned options);

/* The same in steps, so that it can run beside other work. It borrows the job. */
typedef struct {
  Arena arena;
  Path path;
  Strings arguments;
  UnsavedFiles unsaved;
  unsigned options;
  CXIndex index;
  CXTranslationUnit unit;
  uv_thread_t thread;
  bool has_thread;
} Parse;

/* `preamble` is the path of a precompiled header that was built on `precompiled`, or NULL. */
Parse parse_prepare(CXIndex index, const Job *job, Sides side, const Precompiled *precompiled,
                    const char *preamble, unsigned options);
void parse_start(Parse *parse); /* on a thread of its own; may be left out */
CXTranslationUnit parse_finish(Parse *parse);
