/* What the words of the build files suggest for a source that no reader found a command for, as with Meson or
 * Bazel. Whatever depends on a condition stays unknown. */
#pragma once
#include "analysis/project/project.h"

typedef struct BuildTexts BuildTexts;

typedef struct {
  Rdc rdc;
  const char *standard; /* "c++20" or later if the build names it, else NULL */
  bool is_built;        /* some build file above it speaks of CUDA */
  bool may_be_cuda; /* a .cpp here may go to nvcc as CUDA: the build does that somewhere, or there is none */
} BuildHints;

BuildTexts *build_texts_read(Project *project); /* in the project's arena */
BuildHints build_hints_for(const BuildTexts *texts, Path source);
bool build_texts_mention_rdc(const BuildTexts *texts);
