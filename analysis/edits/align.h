/* "Add __align__(n)", spelled so that every compiler that reads the file honours it. */
#pragma once
#include "analysis/findings/finding.h"

Fix align_variable(Check *check, const SymbolCopy *copy, int64_t alignment); /* on every declaration of it */
Fix align_member(Check *check, Span name, int64_t alignment);
Fix align_struct(Check *check, const Type *type, int64_t alignment);
bool is_read_by_host_compiler(Check *check, Path path);
