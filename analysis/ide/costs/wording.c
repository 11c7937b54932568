#include "analysis/ide/costs/wording.h"

#include "analysis/source/wording.h"
#include "base/strings.h"

#include <inttypes.h>

static const char *figures_text(Arena *arena, const KernelInstance *instance) {
  const KernelCost *cost = instance->cost;
  return arena_printf(
      arena, "%s: %s · %s · %u B stack · %u B shared · %u B constant%s%s",
      architecture_name(arena, instance->from.architecture),
      count_text(arena, cost->registers, "register", "registers"),
      cost->spill_stores || cost->spill_loads
          ? arena_printf(arena, "spills %u B, reloads %u B", cost->spill_stores, cost->spill_loads)
          : "no spills",
      cost->stack, cost->shared, cost->constant,
      instance->from.compiled->module_constant
          ? arena_printf(arena, ", and the module's %u B", instance->from.compiled->module_constant)
          : "",
      instance->from.is_outdated ? " (before the last edit)" : "");
}

static const char *launch_text(Arena *arena, LaunchCost launch) {
  Occupancy occupancy = launch.occupancy;
  if (launch.shape.threads == UNKNOWN)
    return "the block's size is not known";
  const char *shape = count_text(arena, launch.shape.threads, "thread", "threads");
  if (launch.shape.dynamic_shared > 0)
    shape = arena_printf(arena, "%s and %" PRId64 " B", shape, launch.shape.dynamic_shared);
  if (!occupancy.most_warps)
    return arena_printf(arena, "%s; this architecture's limits are not known", shape);
  return arena_printf(arena, "%s, %s%u%% occupancy (%s), limited by %s", shape,
                      launch.shape.dynamic_shared == UNKNOWN ? "at most " : "",
                      occupancy_percentage(occupancy), count_text(arena, occupancy.blocks, "block", "blocks"),
                      some_of(arena, occupancy.limits, occupancy.limits.count));
}

const char *instance_text(Arena *arena, const Analysis *analysis, const KernelInstance *instance) {
  Buffer text = {0};
  buffer_printf(&text, "  %s\n", figures_text(arena, instance));
  EACH (launch, instance->launches)
    buffer_printf(&text, "    %s: %s\n",
                  span_label(arena, analysis->sources, analysis->project->root, launch.shape.span),
                  launch_text(arena, launch));
  return buffer_finish(&text, arena);
}

typedef struct {
  uint32_t least, most;
  bool has_any;
} Spread;

static void widen(Spread *spread, uint32_t number) {
  *spread = (Spread){spread->has_any && spread->least < number ? spread->least : number,
                     spread->most > number ? spread->most : number, true};
}

static const char *spread_text(Arena *arena, Spread spread) {
  return spread.least == spread.most ? arena_printf(arena, "%u", spread.most)
                                     : arena_printf(arena, "%u–%u", spread.least, spread.most);
}

const char *instances_title(Arena *arena, KernelInstances instances) {
  Spread registers = {0}, shared = {0}, spills = {0}, occupancy = {0};
  Strings architectures = {0}, parts = {0};
  bool is_outdated = false, is_bound = false;
  EACH (instance, instances) {
    strings_add(arena, &architectures, architecture_name(arena, instance.from.architecture));
    widen(&registers, instance.cost->registers);
    widen(&shared, instance.cost->shared);
    widen(&spills, instance.cost->spill_stores);
    is_outdated |= instance.from.is_outdated;
    EACH (launch, instance.launches)
      if (launch.occupancy.most_warps) {
        widen(&occupancy, occupancy_percentage(launch.occupancy));
        is_bound |= launch.shape.dynamic_shared == UNKNOWN;
      }
  }
  PUSH(arena, parts,
       arena_printf(arena, "%s: %s registers", some_of(arena, architectures, 2),
                    spread_text(arena, registers)));
  if (spills.most)
    PUSH(arena, parts, arena_printf(arena, "spills %s B", spread_text(arena, spills)));
  if (shared.most)
    PUSH(arena, parts, arena_printf(arena, "%s B shared", spread_text(arena, shared)));
  if (occupancy.has_any)
    PUSH(arena, parts,
         arena_printf(arena, "%s%s%% occupancy", is_bound ? "at most " : "", spread_text(arena, occupancy)));
  return arena_printf(arena, "%s%s", strings_join(arena, parts, " · "),
                      is_outdated ? " (before the last edit)" : "");
}

static void add_listing(Arena *arena, const Text *source, Listing listing, Listing *page) {
  uint32_t shown = 0;
  EACH (row, listing) {
    if (row.line && row.line != shown)
      PUSH(arena, *page,
           (ListingRow){
               row.line,
               arena_printf(arena, "// %u: %s", row.line,
                            trimmed(arena, text_slice(arena, source, text_line_start(source, row.line - 1),
                                                      text_line_end(source, row.line - 1))))});
    shown = row.line;
    PUSH(arena, *page, row);
  }
  PUSH(arena, *page, (ListingRow){0, ""});
}

void add_assembly(Arena *arena, Sources *sources, const KernelInstance *instance, Listing *page) {
  const KernelCost *cost = instance->cost;
  const Text *source = source_text(sources, cost->path);
  PUSH(
      arena, *page,
      (ListingRow){0, arena_printf(arena, "// PTX of %s for %s", cost->name, figures_text(arena, instance))});
  add_listing(arena, source, cost->ptx, page);
  PUSH(arena, *page,
       (ListingRow){0, cost->sass.count ? arena_printf(arena, "// SASS of %s for %s", cost->name,
                                                       architecture_name(arena, instance->from.architecture))
                                        : "// SASS needs the toolkit's nvdisasm, beside nvcc or on PATH."});
  add_listing(arena, source, cost->sass, page);
}
