/* Renaming: every occurrence, or none. */
#pragma once
#include "analysis/ide/mentions.h"
#include "base/error.h"

/* Whether that name can be renamed at all, whatever to. */
bool rename_is_possible(const Analysis *analysis, Mention asked, Error *error);
bool rename_entity(Arena *arena, const Analysis *analysis, Mention asked, const char *new_name, Fix *fix,
                   Error *error);
