/* Makes a Program of a group's facts, as nvcc's linkers would of its objects. */
#pragma once
#include "analysis/link/digest.h"

Program *program_link(Arena *arena, const Group *group, Digests *digests);
