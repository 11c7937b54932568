/* From a name in the text to the linked facts about it. */
#pragma once
#include "analysis/ide/layout.h"
#include "analysis/ide/mentions.h"

typedef struct {
  const Program *program; /* NULL if the unit is in none */
  const Module *module;
} ModuleIn;

ModuleIn module_of(const Analysis *analysis, const Facts *facts);
const Variable *variable_named_by(Mention mention); /* NULL unless it outlives a call, or is __shared__ */
const SymbolCopy *copy_named_by(ModuleIn in, Mention mention); /* NULL unless it is a symbol */
/* A struct's own type, a typedef's target, or the struct that holds a member; a template gives one of its
 * instances. */
const Type *type_named_by(Mention mention);
/* Of the symbol, type or member; it has no layouts if the name is none of those. */
NamedLayout layout_named_by(Arena *arena, const Analysis *analysis, Mention mention);
/* Its mentions, but for those in programs that only happen to use the same name. */
Mentions linked_mentions_of(Arena *arena, const Analysis *analysis, Mention mention);
