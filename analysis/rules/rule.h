/* A rule is one file in a folder below this one, defining `const Rule rule_<file name>`; the build lists
 * them. Its check is a pure function of one program: it does no I/O, knows no JSON, and reports only what it
 * can show. */
#pragma once
#include "analysis/findings/finding.h"

typedef LIST(const Rule *) Rules;

extern const Rules all_rules; /* sorted by name */
const Rule *rule_find(const char *name);
Strings rule_names(Arena *arena);
const char *rule_manual(Arena *arena, const Rule *rule); /* Markdown */
