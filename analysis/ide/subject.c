#include "analysis/ide/subject.h"

ModuleIn module_of(const Analysis *analysis, const Facts *facts) {
  ModuleIn found = {0};
  EACH (program, analysis->programs)
    EACH (module, program->modules)
      if (module->facts == facts && (!found.program || program->has_main > found.program->has_main))
        found = (ModuleIn){program, module};
  return found;
}

const Variable *variable_named_by(Mention mention) {
  if (mention.entity->kind == ENTITY_VARIABLE || mention.entity->kind == ENTITY_LOCAL)
    EACH (variable, mention.facts->variables)
      EACH (declaration, variable->declarations)
        if (span_equal(declaration.name, mention.entity->declaration))
          return variable;
  return NULL;
}

const SymbolCopy *copy_named_by(ModuleIn in, Mention mention) {
  const Variable *variable = in.module ? variable_named_by(mention) : NULL;
  return variable ? in.module->copies[variable->index] : NULL;
}

static bool is_named_by(const Type *type, const Entity *entity) {
  if (entity->kind == ENTITY_FIELD)
    EACH (member, type->members)
      if (span_equal(member.span, entity->declaration))
        return true;
  return (entity->kind == ENTITY_STRUCT || entity->kind == ENTITY_TYPEDEF) &&
         (type->id == entity->type || (type->span.path && span_equal(type->span, entity->declaration)));
}

const Type *type_named_by(Mention mention) {
  EACH (type, mention.facts->types)
    if (type->size != UNKNOWN && is_named_by(type, mention.entity))
      return type;
  return NULL;
}

NamedLayout layout_named_by(Arena *arena, const Analysis *analysis, Mention mention) {
  ModuleIn in = module_of(analysis, mention.facts);
  const SymbolCopy *copy = copy_named_by(in, mention);
  if (copy)
    return (NamedLayout){copy->variable->qualified_name, principal_span(copy->variable->declarations),
                         layouts_of_variable(arena, in.program, (VariableIn){copy->module, copy->variable}),
                         in.program, copy};
  const Type *type = type_named_by(mention);
  return type ? (NamedLayout){.name = type->name,
                              .span = type->span,
                              .layouts = layouts_of_type(arena, analysis, mention.facts, type)}
              : (NamedLayout){0};
}

/* Adds the files of each program that reads one of `homes`. Returns whether that added any. */
static bool spread(Arena *arena, const Analysis *analysis, const Map *homes, Map *reached) {
  uint32_t before = reached->count;
  EACH_REF (group, analysis->grouping.groups) {
    bool is_joined = false;
    EACH (parsed, group->units)
      EACH_REF (file, parsed->facts->files)
        is_joined |= map_get(homes, POINTER_KEY(file->path)) && map_get(reached, POINTER_KEY(file->path));
    if (is_joined)
      EACH (parsed, group->units)
        EACH_REF (file, parsed->facts->files)
          map_add(arena, reached, POINTER_KEY(file->path));
  }
  return reached->count > before;
}

Mentions linked_mentions_of(Arena *arena, const Analysis *analysis, Mention mention) {
  Mentions all = mentions_of(arena, analysis, mention.entity), linked = {0};
  Map homes = {0}, defined = {0}, reached = {0};
  EACH_REF (other, all) {
    map_add(arena, &homes, POINTER_KEY(other->span.path));
    if (other->roles & ROLE_DEFINITION)
      map_add(arena, &defined, POINTER_KEY(other->span.path));
  }
  if (defined.count < 2)
    return all;
  map_add(arena, &reached, POINTER_KEY(mention.span.path));
  while (spread(arena, analysis, &homes, &reached))
    ;
  EACH_REF (other, all)
    if (map_get(&reached, POINTER_KEY(other->span.path)))
      PUSH(arena, linked, *other);
  return linked;
}
