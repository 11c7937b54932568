/* The regular expressions of CMake and Python, which are near enough to Perl's. */
#pragma once
#include "analysis/project/build/reader.h"

typedef struct {
  Strings groups; /* the whole match first; empty if there is none, or the pattern is not valid */
  size_t begin, end;
} RegexMatch;

RegexMatch regex_search(BuildReader *reader, const char *pattern, const char *text, size_t from);
Strings regex_find_all(BuildReader *reader, const char *pattern, const char *text);
/* \1 in the replacement is a group. */
const char *regex_replace(BuildReader *reader, const char *pattern, const char *replacement,
                          const char *text);
