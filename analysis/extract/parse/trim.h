#pragma once
#include "analysis/extract/libclang/cursors.h"

/* Makes the precompiled header that `unit` was just saved to quicker to use. One that another version of
 * clang has laid out otherwise is left as it is. */
void trim_skipped_ranges(CXTranslationUnit unit, const char *saved_path);
