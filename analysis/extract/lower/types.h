/* Types and globals, as rows of the body's own tables. */
#pragma once
#include "analysis/extract/lower/builder.h"

int64_t size_of(Builder *builder, CXType type); /* UNKNOWN also where an error made clang invent one */
uint32_t type_index(Builder *builder, CXType type);
uint32_t global_index(Builder *builder, CXCursor variable);
/* The routine for a role that is not trivial, in a class of the workspace. It is lowered in time. */
Id special_routine(Builder *builder, const Class *class, SpecialRole role);
bool is_global(CXCursor variable);
