#include "protocol/report/kernels.h"

#include "analysis/ide/costs/wording.h"
#include "base/strings.h"
#include "protocol/report/places.h"
#include "protocol/report/terminal.h"

const char *kernels_text(Arena *arena, const Analysis *analysis, KernelInstances instances) {
  Buffer text = {0};
  const char *last = NULL;
  EACH_REF (instance, instances) {
    const char *heading = arena_printf(arena, "%s · %s", instance->cost->name,
                                       span_label(arena, analysis->sources, analysis->project->root,
                                                  instance_span(analysis->sources, instance)));
    if (!string_equal(heading, last))
      buffer_printf(&text, "%s%s\n", last ? "\n" : "", terminal_line(arena, heading));
    buffer_puts(&text, instance_text(arena, analysis, instance));
    last = heading;
  }
  return terminal_lines(arena, buffer_finish(&text, arena));
}

static void describe_launch(cJSON *item, const Analysis *analysis, LaunchCost launch) {
  json_add_place(item, analysis->sources, analysis->project->root, launch.shape.span);
  json_add_size(item, "threads", launch.shape.threads);
  json_add_size(item, "dynamicShared", launch.shape.dynamic_shared);
  if (!launch.occupancy.most_warps) {
    cJSON_AddNullToObject(item, "occupancy");
    return;
  }
  cJSON *occupancy = cJSON_AddObjectToObject(item, "occupancy");
  cJSON_AddNumberToObject(occupancy, "blocks", launch.occupancy.blocks);
  cJSON_AddNumberToObject(occupancy, "warps", launch.occupancy.warps);
  cJSON_AddNumberToObject(occupancy, "mostWarps", launch.occupancy.most_warps);
  cJSON *limits = cJSON_AddArrayToObject(occupancy, "limitedBy");
  EACH (limit, launch.occupancy.limits)
    cJSON_AddItemToArray(limits, json_string(limit));
}

cJSON *kernels_json(Arena *arena, const Analysis *analysis, KernelInstances instances) {
  cJSON *list = cJSON_CreateArray();
  EACH_REF (instance, instances) {
    const KernelCost *cost = instance->cost;
    cJSON *item = json_append_object(list);
    json_add_string(item, "name", cost->name);
    json_add_string(item, "mangledName", cost->mangled_name);
    json_add_place(item, analysis->sources, analysis->project->root,
                   instance_span(analysis->sources, instance));
    json_add_string(item, "unit", path_display(analysis->project->root, instance->from.parsed->unit->path));
    json_add_string(item, "architecture", architecture_name(arena, instance->from.architecture));
    cJSON_AddNumberToObject(item, "registers", cost->registers);
    cJSON_AddNumberToObject(item, "spillStores", cost->spill_stores);
    cJSON_AddNumberToObject(item, "spillLoads", cost->spill_loads);
    cJSON_AddNumberToObject(item, "stack", cost->stack);
    cJSON_AddNumberToObject(item, "shared", cost->shared);
    cJSON_AddNumberToObject(item, "constant", cost->constant);
    cJSON_AddNumberToObject(item, "moduleConstant", instance->from.compiled->module_constant);
    cJSON *launches = cJSON_AddArrayToObject(item, "launches");
    EACH (launch, instance->launches)
      describe_launch(json_append_object(launches), analysis, launch);
  }
  return list;
}
