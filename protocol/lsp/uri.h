/* `file:` URIs. */
#pragma once
#include "base/arena.h"

/* Absolute, with links left as they are. NULL for NULL, another scheme or another machine. */
const char *uri_to_path(Arena *arena, const char *uri);
const char *uri_from_path(Arena *arena, const char *path);
bool uri_equal(const char *a, const char *b); /* however each is percent-encoded */
