/* The type that is wanted at a cursor: by a parameter, an assignment, a comparison, a `case` or a `return`.
 */
#pragma once
#include "analysis/ide/scopes.h"

/* Several, where a function is overloaded. */
Strings expected_types(Arena *arena, const Surroundings *around, const Scopes *scopes, Entities own,
                       Entities library);
const char *plain_type_of(Arena *arena,
                          const Entity *entity); /* in the same spelling; "" if it is no value */
