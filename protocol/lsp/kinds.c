#include "protocol/lsp/kinds.h"

static const struct {
  int symbol, completion;
  const char *token;
} kinds[] = {
    [ENTITY_VARIABLE] = {13, 6, "variable"},
    [ENTITY_LOCAL] = {13, 6, "variable"},
    [ENTITY_PARAMETER] = {13, 6, "parameter"},
    [ENTITY_FIELD] = {8, 5, "property"},
    [ENTITY_FUNCTION] = {12, 3, "function"},
    [ENTITY_METHOD] = {6, 2, "method"},
    [ENTITY_CONSTRUCTOR] = {9, 4, "struct"},
    [ENTITY_KERNEL] = {12, 3, "function"},
    [ENTITY_STRUCT] = {5, 7, "struct"},
    [ENTITY_ENUM] = {10, 13, "enum"},
    [ENTITY_ENUMERATOR] = {14, 12, "enumMember"},
    [ENTITY_TYPEDEF] = {5, 7, "type"},
    [ENTITY_TEMPLATE_PARAMETER] = {5, 7, "typeParameter"},
    [ENTITY_NAMESPACE] = {3, 9, "namespace"},
    [ENTITY_MACRO] = {14, 1, "macro"},
    [ENTITY_FILE] = {1, 17, NULL},
    [ENTITY_KEYWORD] = {13, 14, NULL},
};

int lsp_symbol_kind(const Entity *entity) {
  return kinds[entity->kind].symbol;
}

int lsp_completion_kind(const Entity *entity) {
  return kinds[entity->kind].completion;
}

const char *lsp_token_type(const Entity *entity) {
  return kinds[entity->kind].token;
}
