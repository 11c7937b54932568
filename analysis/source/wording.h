/* Small pieces of text that messages, hovers and commands share. */
#pragma once
#include "base/list.h"

char *count_text(Arena *arena, int64_t count, const char *one,
                 const char *many);                         /* as "1 copy", "3 copies" */
char *bytes_text(Arena *arena, int64_t bytes);              /* as "32 bytes"; "unknown size" if negative */
char *kibibytes_text(Arena *arena, int64_t bytes);          /* as "0.2 KiB", rounded up */
char *some_of(Arena *arena, Strings names, uint32_t limit); /* as "step, reduce and 3 more" */

/* `float[4]` and `w` give "float w[4]". */
char *declarator_text(Arena *arena, const char *type_name, const char *name);

bool name_matches(const char *qualified_name, const char *name); /* whole, or after a `::` */
