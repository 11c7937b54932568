/* Comments that silence rules:
 *   // cudalens: ignore[rule, ...]       its own line, or the next line of code if it stands alone
 *   // cudalens: ignore-file[rule, ...]  the whole file */
#pragma once
#include "analysis/source/sources.h"
#include "base/map.h"

#define SUPPRESSION_MARK "cudalens:"

/* One name in a comment's brackets. */
typedef struct {
  const char *rule; /* empty if the brackets are, or are missing */
  Span span;
  uint32_t line; /* the one that it silences, from 0 */
  bool is_for_file;
  bool is_used; /* it has made is_suppressed say yes */
} Suppression;
typedef LIST(Suppression) FileSuppressions;

/* Reads each file once. Set `arena` and `sources`, and zero the rest. */
typedef struct {
  Arena *arena;
  Sources *sources;
  Map files;
} Suppressions;

FileSuppressions suppressions_in(Suppressions *suppressions, Path path);
bool is_suppressed(Suppressions *suppressions, Span span, const char *rule);
