/* A function's parameters, as its entity spells them. */
#pragma once
#include "analysis/facts/index.h"

/* The parts of `label` between the bracket at `opener` and the one that closes it. The spans have no path. */
Spans parts_between(Arena *arena, const char *label, const char *opener);
const char *parameter_list(const char *label, const char *name); /* its opening parenthesis; or NULL */
Strings parameters_of(Arena *arena, const Entity *function);     /* as "int count = 1" */
Strings template_parameters_of(Arena *arena, const Entity *entity);
const char *parameter_name(Arena *arena, const Entity *function, uint32_t place); /* "" if it has none */
