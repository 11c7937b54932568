/* GNU make's patterns, and those of its functions that only work on text and on names of files. */
#pragma once
#include "analysis/project/build/reader.h"

Strings make_words(Arena *arena, const char *text);
const char *pattern_stem(Arena *arena, const char *pattern, const char *word); /* NULL unless it matches */
const char *pattern_fill(Arena *arena, const char *pattern, const char *stem);

int text_function_arity(const char *name); /* 0 if there is none of that name */
const char *text_function(BuildReader *reader, const char *folder, const char *name, Strings arguments);
