#include "analysis/rules/clashes.h"

#include "analysis/findings/syntax.h"
#include "base/strings.h"

typedef struct {
  Arena *arena;
  const Project *project;
  Map by_id;
  const Map *repeated;
  LIST(Clash *) all;
} Search;

static void note(Search *search, Id id, const char *name, Definer definer, bool reaches_linker,
                 bool is_device) {
  id = hash_combine(id, POINTER_KEY(definer.module->seat.image));
  Clash *clash = map_get(&search->by_id, id);
  if (!clash) {
    map_put(search->arena, &search->by_id, id, clash = NEW(search->arena, Clash));
    clash->name = name;
    PUSH(search->arena, search->all, clash);
  }
  if (is_device && (!clash->on_device.module ||
                    (!clash->on_device.definition.is_definition && definer.definition.is_definition)))
    clash->on_device = definer;
  /* One source that is built twice gives alternatives. */
  if (reaches_linker && !definer.module->is_doubtful &&
      (!clash->definers.count || clash->definers.items[0].module->unit->path != definer.module->unit->path))
    PUSH(search->arena, clash->definers, definer);
}

const Declaration *redefinition_of(const Variable *variable) {
  const Declaration *first = definition_in(variable->declarations);
  EACH_REF (other, variable->declarations)
    if (other->is_definition && other->name.path != first->name.path && other->sides & first->sides)
      return other;
  return NULL;
}

Choice has_private_stub(const Project *project, const Module *module, const Function *function) {
  const Unit *unit = module->unit;
  if (!function->is_kernel || !(function->is_instantiation || function->is_explicit_specialization) ||
      module->has_rdc || !unit->is_built_by_nvcc)
    return CHOICE_OFF;
  if (unit->has_private_stubs || !is_toolkit_known(project, unit))
    return unit->has_private_stubs;
  return project->toolkit.version >= 13000 ? CHOICE_ON : CHOICE_OFF;
}

static void note_module(Search *search, const Module *module) {
  bool is_cuda = module->unit->language == LANGUAGE_CUDA;
  EACH (variable, module->facts->variables) {
    const Declaration *definition = definition_in(variable->declarations);
    bool is_device = variable->space != SPACE_HOST;
    if (variable->is_external && !variable->is_inline && !variable->is_template &&
        (!variable->is_invalid || redefinition_of(variable)) && variable->placement == PLACED_IN_NAMESPACE)
      note(search, variable->id, variable->name,
           (Definer){module, variable, NULL, definition ? *definition : variable->declarations.items[0]},
           definition && (!is_cuda || !is_device || module->has_rdc), is_device);
  }
  for (uint32_t i = 0; search->repeated->count && i < module->facts->functions.count; i++) {
    const Function *function = module->facts->functions.items[i];
    const Declaration *definition =
        map_get(search->repeated, function->id) ? definition_in(function->declarations) : NULL;
    if (definition && function_is_strong(function))
      note(search, function->id, function->name, (Definer){module, NULL, function, *definition},
           (module->has_rdc || definition->sides & SIDE_HOST) &&
               has_private_stub(search->project, module, function) == CHOICE_OFF,
           function->sides & SIDE_DEVICE);
  }
}

/* The host's linker chooses among weak definitions; the device's refuses them all the same. */
static bool has_weak_definer(Check *check, const Clash *clash) {
  EACH (definer, clash->definers) {
    Span lead = definer.definition.name;
    lead.end = lead.begin;
    lead.begin = statement_start(check->sources, definer.definition);
    Tokens tokens = span_tokens(&check->scratch, check->sources, lead);
    EACH (token, tokens)
      if (!definer.module->has_rdc &&
          is_word_in(token_text(&check->scratch, token), "weak __weak__ __weak WEAK"))
        return true;
  }
  return false;
}

Clashes find_clashes(Check *check, bool shares_text) {
  Search search = {
      .arena = &check->scratch, .project = check->project, .repeated = &check->program->defined_twice};
  Clashes clashes = {0};
  if (check->program->modules.count > 1)
    EACH (module, check->program->modules)
      note_module(&search, module);
  EACH (clash, search.all) {
    if (clash->definers.count < 2 || !clash->on_device.module || has_weak_definer(check, clash))
      continue;
    /* A header's definition goes first, so that a rule finds it there. */
    Definer *first = clash->definers.items;
    EACH_REF (definer, clash->definers)
      if (definer->definition.name.path != definer->module->unit->path &&
          first->definition.name.path == first->module->unit->path) {
        Definer other = *first;
        *first = *definer;
        *definer = other;
      }
    bool is_shared = is_header(first->definition.name.path);
    EACH_REF (definer, clash->definers)
      is_shared |= definer != first && span_equal(definer->definition.name, first->definition.name);
    if (is_shared == shares_text)
      PUSH(&check->scratch, clashes, clash);
  }
  return clashes;
}

const char *clash_kind(const Clash *clash) {
  const Definer *seen = &clash->on_device;
  return seen->variable              ? space_keyword(seen->variable->space)
         : seen->function->is_kernel ? "kernel"
                                     : "device function";
}
