/* Declarations and values as a reader would write them. */
#pragma once
#include "analysis/extract/libclang/cursors.h"

const char *printed_declaration(Arena *arena, CXCursor declaration); /* with no body and no attributes */
const char *printed_parameter(Arena *arena, CXCursor parameter);     /* with its default argument */
/* A function or a member with its template's arguments filled in; "" if it belongs to no template. */
const char *printed_instance(Arena *arena, CXCursor declaration);
const char *constant_value(Arena *arena, CXCursor variable); /* NULL unless it folds to a number */
