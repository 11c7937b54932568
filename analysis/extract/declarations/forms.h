/* The shapes of a copy's count that are known to be mistakes. */
#pragma once
#include "analysis/extract/declarations/tree.h"

/* `data` is the argument that points to the host's bytes, or NULL. */
Form form_of(Tree *tree, Node *quantity, Node *data);
