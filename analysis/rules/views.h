/* One struct as several units of a program see it. */
#pragma once
#include "analysis/rules/differences.h"
#include "analysis/rules/rule.h"

typedef struct {
  const Module *module;
  const Type *type;
} View;
typedef LIST(View) Views;

Map collect_views(Check *check); /* a struct's id -> the Views of its host side */
/* Whether their layouts differ, both are read for sure, and an object can pass from one unit to the other. */
bool views_clash(Check *check, View one, View other);

/* `one` and `other` say where each layout holds, as "on the device". */
const char *difference_text(Arena *arena, Difference found, const char *one, const char *other);
const char *difference_cause(Difference found);
