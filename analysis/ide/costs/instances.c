#include "analysis/ide/costs/instances.h"

#include "analysis/ide/kernel.h"
#include "analysis/source/wording.h"
#include "analysis/verdict.h"
#include "base/strings.h"

/* What follows a function's own name in its mangled name, where clang and nvcc agree. NULL if it is
 * another's. */
static const char *mangled_tail(Arena *arena, const char *mangled, const char *name) {
  if (string_equal(mangled, name))
    return "";
  const char *spellings[] = {arena_printf(arena, "%zu%s", strlen(name), name),
                             arena_printf(arena, "__device_stub__%s", name)};
  for (size_t i = 0; mangled && i < COUNT_OF(spellings); i++)
    if (strstr(mangled, spellings[i]))
      return strstr(mangled, spellings[i]) + strlen(spellings[i]);
  return NULL;
}

static void find_function(Arena *arena, const Analysis *analysis, KernelInstance *instance) {
  const KernelCost *cost = instance->cost;
  const Text *text = source_text(analysis->sources, cost->path);
  uint32_t candidates = 0;
  EACH (function, instance->from.parsed->facts->functions) {
    const Declaration *definition = function->is_kernel ? definition_in(function->declarations) : NULL;
    const char *tail = definition && definition->name.path == cost->path
                           ? mangled_tail(arena, cost->mangled_name, function->name)
                           : NULL;
    if (!tail)
      continue;
    instance->is_exact = string_equal(tail, mangled_tail(arena, function->mangled_name, function->name));
    bool holds_line =
        instance->from.is_outdated || (text_line_of(text, definition->extent.begin) < cost->line &&
                                       cost->line <= text_line_of(text, definition->extent.end) + 1);
    instance->is_exact &= holds_line;
    candidates += holds_line;
    instance->function = holds_line ? function : instance->function;
    if (instance->is_exact)
      return;
  }
  instance->is_exact = candidates == 1;
}

static void add_launches(Arena *arena, LaunchShapes shapes, KernelInstance *instance) {
  enum { MOST_BYTES = 1 << 30 };
  EACH (shape, shapes) {
    bool is_new =
        instance->is_exact && shape_launches(shape, instance->from.parsed->facts, instance->function);
    EACH (other, instance->launches)
      is_new = is_new && !(span_equal(other.shape.span, shape.span) && other.shape.threads == shape.threads &&
                           other.shape.dynamic_shared == shape.dynamic_shared);
    uint32_t threads = shape.threads > 0 && shape.threads < MOST_BYTES ? (uint32_t)shape.threads : 0;
    uint32_t shared = shape.dynamic_shared <= 0           ? 0
                      : shape.dynamic_shared < MOST_BYTES ? (uint32_t)shape.dynamic_shared
                                                          : MOST_BYTES;
    if (is_new)
      PUSH(arena, instance->launches,
           (LaunchCost){shape,
                        occupancy_of(arena, instance->cost, instance->from.architecture, threads, shared)});
  }
}

static int by_place(const void *left, const void *right) {
  const KernelInstance *a = left, *b = right;
  int order = strcmp(a->cost->path, b->cost->path);
  order = order ? order : ORDER(a->cost->line, b->cost->line);
  order = order ? order : strcmp(a->cost->name, b->cost->name);
  order = order ? order : ORDER(a->from.architecture.number, b->from.architecture.number);
  return order ? order : strcmp(a->from.parsed->unit->path, b->from.parsed->unit->path);
}

static Hash identity_of(Arena *arena, const KernelCost *cost, Architecture architecture) {
  return hash_string(arena_printf(arena, "%s %s:%u %s %u %u %u %u", cost->name, cost->path, cost->line,
                                  architecture_name(arena, architecture), cost->registers, cost->shared,
                                  cost->stack, cost->spill_stores));
}

KernelInstances kernel_instances(Arena *arena, const Analysis *analysis, Measurements measurements) {
  LaunchShapes shapes = measurements.count ? launch_shapes(arena, analysis) : (LaunchShapes){0};
  KernelInstances instances = {0};
  Map places = {0};
  EACH (measurement, measurements)
    for (uint32_t i = 0; measurement.compiled && i < measurement.compiled->kernels.count; i++) {
      KernelInstance instance = {&measurement.compiled->kernels.items[i], .from = measurement};
      Hash identity = identity_of(arena, instance.cost, measurement.architecture);
      uint32_t *place = map_get(&places, identity);
      find_function(arena, analysis, &instance);
      if (place && *place < instances.count) {
        instance.launches = instances.items[*place].launches;
        add_launches(arena, shapes, &instance);
        instances.items[*place].launches = instance.launches;
        continue;
      }
      add_launches(arena, shapes, &instance);
      map_put(arena, &places, identity, place = NEW(arena, uint32_t));
      *place = instances.count;
      PUSH(arena, instances, instance);
    }
  SORT(instances, by_place);
  return instances;
}

KernelInstances instances_named_by(Arena *arena, KernelInstances all, Mention kernel) {
  const Function *launched = instance_named_by(kernel);
  KernelInstances named = {0};
  EACH (instance, all)
    if (instance.function && is_instance_of(instance.function, kernel) &&
        !(launched && instance.is_exact && launched->id != instance.function->id))
      PUSH(arena, named, instance);
  return named;
}

bool instance_is_called(Arena *arena, const KernelInstance *instance, const char *name) {
  return (instance->function && name_matches(instance->function->qualified_name, name)) ||
         name_matches(replace_all(arena, instance->cost->name, " ", ""), replace_all(arena, name, " ", ""));
}

Span instance_span(Sources *sources, const KernelInstance *instance) {
  if (instance->function)
    return principal_span(instance->function->declarations);
  uint32_t start = text_line_start(source_text(sources, instance->cost->path), instance->cost->line - 1);
  return (Span){.path = instance->cost->path, .begin = start, .end = start};
}

Findings spill_findings(Arena *arena, const Analysis *analysis, KernelInstances instances) {
  Check check = {.arena = arena,
                 .project = analysis->project,
                 .sources = analysis->sources,
                 .rule = rule_find("register-spill")};
  EACH (instance, instances) {
    const KernelCost *cost = instance.cost;
    if (instance.function && !instance.from.is_outdated && cost->spill_stores)
      report(&check, principal_span(instance.function->declarations), instance.function->name,
             "'%s' needs more than its %u registers on %s, and spills to local memory: %s stored, %s loaded",
             cost->name, cost->registers, architecture_name(arena, instance.from.architecture),
             bytes_text(arena, cost->spill_stores), bytes_text(arena, cost->spill_loads));
  }
  return findings_to_show(arena, analysis->project, analysis->sources, check.findings);
}
