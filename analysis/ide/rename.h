/* Renaming: every occurrence, or none. */
#pragma once
#include "analysis/ide/mentions.h"
#include "base/error.h"

/* Whether that name can be renamed at all, whatever to. */
bool rename_is_possible(const Analysis *analysis, Mention asked, Error *error);
/* Places that match by name alone are marked unsure if the user `can_confirm` them; else they refuse it. */
bool rename_entity(Arena *arena, const Analysis *analysis, Mention asked, const char *new_name,
                   bool can_confirm, Fix *fix, Error *error);
