/* What the text of CMake files, Makefiles, setup.py and Visual Studio projects says about a source file.
 * Nothing is run or evaluated, so whatever depends on a condition stays unknown. */
#pragma once
#include "analysis/project/project.h"

typedef struct BuildTexts BuildTexts;

typedef struct {
  Rdc rdc;
  const char *standard; /* "c++20" or later if the build names it, else NULL */
  bool may_be_cuda; /* a .cpp here may go to nvcc as CUDA: the build does that somewhere, or there is none */
} BuildHints;

BuildTexts *build_texts_read(Project *project); /* in the project's arena */
BuildHints build_hints_for(const BuildTexts *texts, Path source);
