/* CUDA's and C++'s own words, which no header declares in a form that helps a reader. */
#pragma once
#include "base/list.h"

const char *keyword_meaning(const char *word); /* of __constant__ and its kin; else NULL */
Strings language_keywords(Arena *arena);       /* those of C++ and of CUDA */
bool is_everyday_name(const char *name);       /* a library name that completion offers before the others */
