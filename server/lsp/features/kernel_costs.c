/* The two requests by which a user lets us run nvcc: see docs/protocol.md. */
#include "analysis/ide/costs/wording.h"
#include "analysis/ide/subject.h"
#include "protocol/report/kernels.h"
#include "server/lsp/feature.h"

/* False if the request has failed, or must wait. */
static bool measure(Request *request, KernelInstances *instances) {
  request_allow_nvcc(request);
  if (!costs_have_nvcc(request->costs))
    return request_fail(request, RPC_REQUEST_FAILED, NO_NVCC);
  Measurements measurements =
      costs_measure(request->arena, request->costs, (CostsQuery){.file = request->path});
  if (pending_count(measurements))
    return request_postpone(request);
  EACH (measurement, measurements)
    if (measurement.parsed->is_stale)
      return request_postpone(request);
  EACH (measurement, measurements)
    if (measurement.is_outdated)
      return request_fail(request, RPC_REQUEST_FAILED,
                          "nvcc reads the disk, so save %s and what it includes first",
                          path_name(measurement.parsed->unit->path));
  *instances = kernel_instances(request->arena, request->analysis, measurements);
  Strings failures = measurement_failures(request->arena, request->analysis->project->root, measurements);
  if (!instances->count)
    return request_fail(request, RPC_REQUEST_FAILED, "%s",
                        failures.count ? failures.items[0]
                                       : "this file has no kernel that nvcc makes code for");
  EACH (failure, failures)
    request_warn(request, failure);
  return true;
}

static cJSON *measure_kernels(Request *request) {
  KernelInstances instances = {0};
  if (!measure(request, &instances))
    return NULL;
  cJSON *result = cJSON_CreateObject();
  cJSON_AddItemToObject(result, "kernels", kernels_json(request->arena, request->analysis, instances));
  json_add_string(result, "text", kernels_text(request->arena, request->analysis, instances));
  return result;
}

/* The kernel whose name is at the cursor, or else the one around it. */
static KernelInstances instances_at(Request *request, KernelInstances all) {
  Mention named = mention_at(request->arena, request->analysis, request->path, request->offset);
  if (named.entity && named.entity->kind == ENTITY_KERNEL)
    return instances_named_by(request->arena, all, named);
  KernelInstances around = {0};
  EACH (instance, all)
    if (instance.function &&
        span_touches(definition_in(instance.function->declarations)->extent, request->path, request->offset))
      PUSH(request->arena, around, instance);
  return around;
}

static cJSON *assembly(Request *request) {
  KernelInstances all = {0};
  if (!measure(request, &all))
    return NULL;
  KernelInstances chosen = instances_at(request, all);
  if (!chosen.count)
    return request_fail(request, RPC_REQUEST_FAILED,
                        "put the cursor in a kernel, or on its name; a template needs an instance");
  Listing page = {0};
  EACH_REF (instance, chosen)
    add_assembly(request->arena, request->sources, instance, &page);
  cJSON *result = cJSON_CreateObject(), *rows = cJSON_AddArrayToObject(result, "rows");
  cJSON_AddItemToObject(result, "uri", lsp_uri(request->wire, chosen.items[0].cost->path));
  EACH (row, page) {
    cJSON *item = json_append_object(rows);
    json_add_string(item, "text", row.text);
    if (row.line)
      cJSON_AddNumberToObject(item, "line", row.line - 1);
  }
  return result;
}

const Feature feature_kernel_costs = {
    .methods = {{"cudalens/assembly", assembly, ABOUT_POSITION, NEEDS_FACTS}},
    .commands = {{"cudalens.measureKernels", measure_kernels, ABOUT_DOCUMENT, NEEDS_INDEX}}};
