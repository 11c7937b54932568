#pragma once
#include "base/codec.h"

/* Appends a unified diff that `git apply` and `patch -p1` take. */
void render_patch(Buffer *output, const char *name, Bytes before, Bytes after);
