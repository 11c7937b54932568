/* Parses a job's unit for one side. */
#pragma once
#include "analysis/extract/parse/precompiled.h"

typedef struct {
  struct CXUnsavedFile *items;
  uint32_t count, capacity;
} UnsavedFiles;

UnsavedFiles unsaved_files(Arena *arena, const Job *job);
/* `precompiled` may be NULL. The caller disposes the result, which is NULL if clang gives nothing. */
CXTranslationUnit parse_unit(CXIndex index, const Job *job, Sides side, const Precompiled *precompiled,
                             unsigned options);
/* `preamble` is the path of a precompiled header that was built on `precompiled`, or NULL. */
CXTranslationUnit parse_unit_after(CXIndex index, const Job *job, Sides side, const Precompiled *precompiled,
                                   const char *preamble, unsigned options);
