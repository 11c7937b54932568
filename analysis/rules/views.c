#include "analysis/rules/views.h"

#include "base/strings.h"

#include <inttypes.h>

Map collect_views(Check *check) {
  Map all = {0};
  EACH (module, check->program->modules)
    EACH (type, module->facts->types)
      if (type->span.path && type->sides & SIDE_HOST) {
        Views *views = map_get(&all, type->id);
        if (!views)
          map_put(&check->scratch, &all, type->id, views = NEW(&check->scratch, Views));
        PUSH(&check->scratch, *views, (View){module, type});
      }
  return all;
}

/* Two layouts do harm only if an object can pass from one unit to the other. */
static bool exchanges(const Module *module, Id wanted) {
  EACH (function, module->facts->functions)
    if (function->is_external && (function->is_used || definition_in(function->declarations)))
      EACH (id, function->interface) {
        const Type *named = facts_type(module->facts, id, SIDE_HOST);
        if (named && type_holds(named, wanted))
          return true;
      }
  EACH (variable, module->facts->variables)
    if (variable->is_external && (variable->is_used || definition_in(variable->declarations)) &&
        (variable->space == SPACE_HOST || module->has_rdc) && type_holds(variable->type, wanted))
      return true;
  return false;
}

static bool share_a_function(const Module *one, const Module *other, Id type) {
  EACH (function, one->facts->functions)
    EACH (id, function->interface)
      if (id == type)
        EACH (twin, other->facts->functions)
          if (twin->id == function->id && (twin->is_used || function->is_used))
            return true;
  return false;
}

static bool is_read_whole(const Module *module) {
  EACH (problem, module->facts->problems)
    if (problem.missing_include)
      return false;
  return !module->is_doubtful;
}

/* A difference between a unit whose options we know and one whose options we guess may be our own doing. */
static bool have_comparable_options(Check *check, const Unit *one, const Unit *other) {
  if (one->host_compiler != other->host_compiler)
    return false;
  bool are_told = (!one->is_guessed && !other->is_guessed) ||
                  (one->described_at.source && other->described_at.source &&
                   one->build_file == other->build_file && !one->may_lack_macros && !other->may_lack_macros);
  Strings macros[2] = {0};
  for (int i = 0; !are_told && i < 2; i++)
    EACH (macro, (i ? other : one)->macros)
      if (!starts_with(macro, "-D_"))
        PUSH(&check->scratch, macros[i], macro);
  return string_equal(strings_join(&check->scratch, macros[0], " "),
                      strings_join(&check->scratch, macros[1], " "));
}

bool views_clash(Check *check, View one, View other) {
  Difference found;
  Id id = one.type->id;
  if (one.module->unit->path == other.module->unit->path ||
      !find_difference(&check->scratch, one.type, other.type, &found))
    return false;
  check->has_rival_layouts = true;
  bool is_exchanged = span_equal(one.type->span, other.type->span)
                          ? exchanges(one.module, id) && exchanges(other.module, id)
                          : share_a_function(one.module, other.module, id);
  return is_exchanged && is_read_whole(one.module) && is_read_whole(other.module) &&
         have_comparable_options(check, one.module->unit, other.module->unit);
}

const char *difference_text(Arena *arena, Difference found, const char *one, const char *other) {
  if (!*found.path)
    return arena_printf(arena, "it has %" PRId64 " bytes %s and %" PRId64 " %s", found.one_holder->size, one,
                        found.other_holder->size, other);
  if (found.one_offset != found.other_offset)
    return arena_printf(arena, "'%s' is at offset %" PRId64 " %s and at %" PRId64 " %s", found.path,
                        found.one_offset, one, found.other_offset, other);
  return arena_printf(arena, "'%s', at offset %" PRId64 ", is %s %s and %s %s", found.path, found.one_offset,
                      found.one->type->name, one, found.other->type->name, other);
}

const char *difference_cause(Difference found) {
  const Type *one = found.one_holder, *other = found.other_holder;
  if (one->members.count != other->members.count)
    return "a member exists in only one of them; take it out of its #if";
  for (uint32_t i = 0; i < one->members.count; i++)
    if (one->members.items[i].type->size != other->members.items[i].type->size ||
        one->members.items[i].type->kind != other->members.items[i].type->kind)
      return "a member's type differs, as when a macro chooses it; build every file with the same "
             "definitions";
  return one->alignment != other->alignment
             ? "they pack it differently; look for -fpack-struct, or a #pragma pack that is left on"
             : "they define it differently; share one definition";
}
