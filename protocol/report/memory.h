/* Symbols, layouts and constant banks, for `symbols`, `layout` and the editors' panels. */
#pragma once
#include "analysis/ide/layout.h"
#include "analysis/ide/summary.h"
#include "protocol/json.h"

/* `name` may be NULL for all. Both return how many symbols they showed. */
uint32_t symbols_text(Buffer *output, Arena *arena, const Analysis *analysis, const char *name);
uint32_t symbols_json(cJSON *object, Arena *arena, const Analysis *analysis, const char *name);
cJSON *bank_json(const Analysis *analysis, Bank bank);

const char *layout_text(Arena *arena, const Analysis *analysis, const NamedLayout *layout);
cJSON *layout_json(Arena *arena, const Analysis *analysis, const NamedLayout *layout);
