#include "analysis/ide/hints.h"

#include "analysis/findings/syntax.h"
#include "analysis/ide/subject.h"
#include "analysis/link/crossings.h"
#include "analysis/source/surroundings.h"
#include "analysis/source/wording.h"

#include <inttypes.h>

typedef struct {
  Arena *arena;
  Sources *sources;
  Span range;
  Hints hints;
  Map taken; /* offsets, and the types that are done */
} Hinting;

static void add(Hinting *hinting, uint32_t offset, const char *label, bool names_argument) {
  if (span_touches(hinting->range, hinting->range.path, offset) &&
      map_add(hinting->arena, &hinting->taken, offset))
    PUSH(hinting->arena, hinting->hints, (Hint){offset, label, names_argument});
}

static void add_after_declarator(Hinting *hinting, Span name, const char *label) {
  Tokens rest =
      name.path == hinting->range.path && !name.in_macro
          ? tokens_until(hinting->arena, source_text(hinting->sources, name.path), name.begin, ";,=")
          : (Tokens){0};
  if (rest.count > 1)
    add(hinting, token_is(LAST(rest), ";") ? LAST(rest).end : rest.items[rest.count - 2].end, label, false);
}

static int64_t padding_after(const Type *type, const Member *member) {
  int64_t end = member->bit_offset + (member->bit_width ? member->bit_width : member->type->size * 8);
  int64_t next = member == &LAST(type->members) ? type->size * 8 : member[1].bit_offset;
  return type->kind == TYPE_STRUCT && member->type->size != UNKNOWN && next > end ? (next - end) / 8 : 0;
}

static void add_members(Hinting *hinting, const Type *type) {
  Arena *arena = hinting->arena;
  type = type ? type_innermost(type) : NULL;
  if (!type || !type->span.path || type->size == UNKNOWN || !map_add(arena, &hinting->taken, type->id))
    return;
  EACH_REF (member, type->members) {
    add_members(hinting, member->type);
    if (!*member->name || member->bit_offset == UNKNOWN || type->span.path != hinting->range.path)
      continue;
    const char *label = arena_printf(arena, "offset %" PRId64, member->bit_offset / 8);
    if (member->bit_width)
      label = arena_printf(arena, "%s, bit %" PRId64, label, member->bit_offset % 8);
    if (padding_after(type, member))
      label = arena_printf(arena, "%s, then %s of padding", label,
                           bytes_text(arena, padding_after(type, member)));
    add_after_declarator(hinting, member->span, label);
  }
}

static void name_argument(Hinting *hinting, Token first, const char *name) {
  if (*name && !token_is(first, name))
    add(hinting, first.begin, arena_printf(hinting->arena, "%s:", name), true);
}

static void add_launch(Hinting *hinting, const Call *launch) {
  static const char *const parts[] = {"grid", "block", "shared", "stream"};
  Span site = launch->span;
  Tokens tokens =
      site.path == hinting->range.path && !site.in_macro && site.begin <= hinting->range.end
          ? tokens_until(hinting->arena, source_text(hinting->sources, site.path), site.begin, ";")
          : (Tokens){0};
  uint32_t i = 0, part = 0;
  while (i < tokens.count && !is_launch_bracket(tokens, i, "<"))
    i++;
  int depth = 0;
  bool starts_part = true;
  for (i += 3; i + 3 < tokens.count &&
               !(!depth && is_launch_bracket(tokens, i, ">") && token_is(tokens.items[i + 3], "("));
       i++) {
    if (starts_part && part < COUNT_OF(parts))
      name_argument(hinting, tokens.items[i], parts[part++]);
    depth += bracket_step(tokens.items[i]);
    starts_part = !depth && token_is(tokens.items[i], ",");
  }
  Spans arguments = i + 3 < tokens.count ? arguments_after(hinting->arena, hinting->sources, site.path,
                                                           tokens.items[i + 2].end)
                                         : (Spans){0};
  for (i = 0; i < arguments.count && arguments.count == launch->callee->parameters.count; i++)
    name_argument(hinting, span_tokens(hinting->arena, hinting->sources, arguments.items[i]).items[0],
                  launch->callee->parameters.items[i].name);
}

static void add_module(Hinting *hinting, const Program *program, const Module *module) {
  Crossings crossings = module_crossings(hinting->arena, program, module);
  EACH (variable, module->facts->variables) {
    if (variable->space == SPACE_HOST)
      continue;
    add_members(hinting, variable->type);
    EACH (declaration, variable->declarations)
      if (variable->type->size != UNKNOWN && !variable->is_invalid)
        add_after_declarator(hinting, declaration.name, bytes_text(hinting->arena, variable->type->size));
  }
  EACH (crossing, crossings)
    add_members(hinting, crossing.type);
  EACH_REF (call, module->facts->calls)
    if (call->kind == CALL_LAUNCH)
      add_launch(hinting, call);
}

static int by_offset(const void *a, const void *b) {
  return ORDER(((const Hint *)a)->offset, ((const Hint *)b)->offset);
}

Hints hints_in(Arena *arena, const Analysis *analysis, Span range) {
  enum { UNITS_READ = 64 };
  Hinting hinting = {.arena = arena, .sources = analysis->sources, .range = range};
  Map read = {0};
  EACH (program, analysis->programs)
    EACH (module, program->modules)
      if (read.count < UNITS_READ && module->unit->language == LANGUAGE_CUDA &&
          facts_file(module->facts, range.path) && map_add(arena, &read, POINTER_KEY(module->facts)))
        add_module(&hinting, program, module);
  SORT(hinting.hints, by_offset);
  return hinting.hints;
}
