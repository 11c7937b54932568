/* Branches that are chosen at run time, and that a given program may never take. */
#pragma once
#include "analysis/extract/declarations/tree.h"

/* void fill(float *to, bool clears) { if (clears) *to = 0; }  writes only for callers that ask for it. */
bool may_be_switched_off(const Node *node);
/* if (dimensions == 3), unlike if (threadIdx.x < n), may hold for no thread. */
bool is_in_uniform_branch(Tree *tree, const Node *node);
