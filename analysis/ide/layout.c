/* Gathers the views that units have of one type. */
#include "analysis/ide/layout.h"

#include "analysis/source/wording.h"
#include "base/strings.h"

typedef struct {
  Arena *arena;
  Layouts layouts;
  LIST(Hash) shapes; /* one for each layout */
} Views;

/* Of sizes, offsets and names. `depth` bounds the walk over types that nest without end in sight. */
static Hash shape_of(const Type *type, int depth) {
  Hash shape = (uint64_t)type->size * 31 + (uint64_t)type->alignment;
  type = type_innermost(type);
  if (!type->span.path || depth > 6)
    return shape;
  EACH_REF (member, type->members) {
    shape =
        shape * 1000003 + (uint64_t)member->bit_offset * 131 + member->bit_width + hash_string(member->name);
    shape = shape * 1000003 + shape_of(member->type, depth + 1);
  }
  return shape;
}

static void add_view(Views *views, const Unit *unit, const Type *type, Sides sides) {
  Hash shape = shape_of(type, 0);
  uint32_t i = 0;
  while (i < views->shapes.count && views->shapes.items[i] != shape)
    i++;
  if (i == views->shapes.count) {
    PUSH(views->arena, views->shapes, shape);
    PUSH(views->arena, views->layouts, layout_flatten(views->arena, type));
    LAST(views->layouts).sides = 0;
  }
  Layout *layout = &views->layouts.items[i];
  layout->sides |= sides;
  if (!layout->units.count || LAST(layout->units) != unit->path)
    PUSH(views->arena, layout->units, unit->path);
}

static void add_unit_views(Views *views, const Unit *unit, const Facts *facts, const Type *like) {
  Path home = type_innermost(like)->span.path;
  if (home && !facts_file(facts, home))
    return;
  Sides seen = 0, wanted = unit->language == LANGUAGE_CUDA ? SIDE_BOTH : SIDE_HOST;
  EACH (type, facts->types) {
    if (type->id != like->id || type->size == UNKNOWN || type_innermost(type)->span.path != home)
      continue;
    add_view(views, unit, type, type->sides);
    seen |= type->sides;
    if ((seen & wanted) == wanted)
      return;
  }
}

static int device_first(const void *a, const void *b) {
  const Layout *first = a, *second = b;
  int order = ORDER(second->sides & SIDE_DEVICE, first->sides & SIDE_DEVICE);
  return order ? order : strcmp(first->units.items[0], second->units.items[0]);
}

static Layouts finish(Views *views, const Type *type) {
  if (!views->layouts.count)
    PUSH(views->arena, views->layouts, layout_flatten(views->arena, type));
  SORT(views->layouts, device_first);
  EACH_REF (layout, views->layouts) {
    layout->label = layout->sides == SIDE_BOTH   ? "host and device"
                    : layout->sides == SIDE_HOST ? "host"
                                                 : "device";
    bool is_ambiguous = false;
    EACH_REF (other, views->layouts)
      is_ambiguous |= other != layout && other->sides & layout->sides;
    if (is_ambiguous)
      layout->label = arena_printf(views->arena, "%s (%s%s)", layout->label,
                                   path_name(layout->units.items[0]), layout->units.count > 1 ? ", …" : "");
  }
  return views->layouts;
}

Layouts layouts_of_type(Arena *arena, const Analysis *analysis, const Facts *facts, const Type *type) {
  Views views = {.arena = arena};
  bool is_own = type_innermost(type)->span.path != NULL;
  EACH (parsed, analysis->units)
    if (parsed->facts && (is_own || parsed->facts == facts))
      add_unit_views(&views, parsed->unit, parsed->facts, type);
  return finish(&views, type);
}

Layouts layouts_of_variable(Arena *arena, const Program *program, VariableIn in) {
  Views views = {.arena = arena};
  const Variable *variable = in.variable;
  bool is_cuda = in.module->unit->language == LANGUAGE_CUDA;
  add_view(&views, in.module->unit, variable->type, is_cuda ? SIDE_DEVICE : SIDE_HOST);
  add_view(&views, in.module->unit, variable->host_type, SIDE_HOST);
  if (type_innermost(variable->type)->span.path)
    EACH (module, program->modules)
      if (module != in.module)
        add_unit_views(&views, module->unit, module->facts, variable->type);
  return finish(&views, variable->type);
}

static bool type_is_named(Arena *arena, const Type *type, const char *name) {
  const char *arguments = strchr(name, '<') ? NULL : strchr(type->name, '<');
  bool is_instance = arguments && ends_with(type->name, ">");
  const char *plain =
      is_instance ? arena_strndup(arena, type->name, (size_t)(arguments - type->name)) : type->name;
  return name_matches(plain, name);
}

static void add_types_named(Arena *arena, const Analysis *analysis, const char *name, NamedLayouts *found) {
  Map seen = {0};
  EACH (parsed, analysis->units) {
    if (!parsed->facts)
      continue;
    EACH (type, parsed->facts->types)
      if ((type->kind == TYPE_STRUCT || type->kind == TYPE_UNION) && type->size != UNKNOWN &&
          type_is_named(arena, type, name) &&
          map_add(arena, &seen, hash_combine(type->id, POINTER_KEY(type->span.path))))
        PUSH(arena, *found,
             (NamedLayout){.name = type->name,
                           .span = type->span,
                           .layouts = layouts_of_type(arena, analysis, parsed->facts, type)});
  }
}

NamedLayouts layouts_named(Arena *arena, const Analysis *analysis, const char *name) {
  NamedLayouts found = {0};
  Map seen = {0};
  EACH (program, analysis->programs)
    EACH (copy, program->copies) {
      const Variable *variable = copy->variable;
      Span span = principal_span(variable->declarations);
      if (name_matches(variable->qualified_name, name) &&
          map_add(arena, &seen, hash_combine(variable->id, span_key(span))))
        PUSH(arena, found,
             (NamedLayout){variable->qualified_name, span,
                           layouts_of_variable(arena, program, (VariableIn){copy->module, variable}), program,
                           copy});
    }
  add_types_named(arena, analysis, name, &found);
  return found;
}
