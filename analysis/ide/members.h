/* The members that may follow `a.b->`, where the last parse tells that for certain. */
#pragma once
#include "analysis/ide/completion.h"

/* Empty unless the object is a vector such as float3, or a struct of the workspace with no base. */
Entities known_members(Arena *arena, const Facts *facts, const Completion *completion);
