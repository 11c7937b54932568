/* The protocol's numbers and names for each kind of entity. */
#pragma once
#include "analysis/facts/index.h"

int lsp_symbol_kind(const Entity *entity);
int lsp_completion_kind(const Entity *entity);
const char *lsp_token_type(const Entity *entity); /* NULL if it gets no semantic token */
