#include "server/cli/kernels.h"

#include "analysis/source/wording.h"
#include "analysis/verdict.h"
#include "base/strings.h"
#include "protocol/report/kernels.h"
#include "protocol/report/places.h"
#include "server/cli/commands.h"

static void on_measured(void *has_news) {
  *(bool *)has_news = true;
}

static Measurements wait_for_nvcc(Session *session, CostsQuery query, bool *has_news) {
  for (;;) {
    Arena scratch = {0};
    Measurements all = costs_measure(&scratch, session->costs, query);
    Progress progress = {all.count - pending_count(all), all.count};
    arena_release(&scratch);
    session_show_progress(session, "Compiling", progress);
    if (progress.done == progress.total)
      return costs_measure(session->arena, session->costs, query);
    for (*has_news = false; !*has_news;)
      session_wait(session);
  }
}

/* A unit that nvcc refuses is told of, and does not hold back the others. */
static bool measure(Session *session, const char *name, KernelInstances *instances, Strings *failures,
                    Error *error) {
  bool *has_news = NEW(session->arena, bool);
  const Options *options = session->options;
  session->costs = costs_open((CostsOptions){.workspace = session->workspace,
                                             .cuda_path = options->settings.cuda_path,
                                             .architectures = options->architectures,
                                             .most_at_once = options->workers,
                                             .on_measured = on_measured,
                                             .owner = has_news});
  if (!costs_have_nvcc(session->costs))
    return fail(error, NO_NVCC);
  CostsQuery query = {.name = name ? arena_strndup(session->arena, name, strcspn(name, "<")) : NULL};
  Measurements measurements = wait_for_nvcc(session, query, has_news);
  const Analysis *analysis = workspace_analysis(session->workspace);
  KernelInstances all = kernel_instances(session->arena, analysis, measurements);
  EACH (instance, all)
    if (!name || instance_is_called(session->arena, &instance, name))
      PUSH(session->arena, *instances, instance);
  *failures = measurement_failures(session->arena, analysis->project->root, measurements);
  if (failures->count && !instances->count)
    return fail(error, "%s", failures->items[0]);
  EACH (failure, *failures)
    say(session->arena, "cudalens: warning: %s", failure);
  return true;
}

bool add_spill_findings(Session *session, Findings *findings, Error *error) {
  KernelInstances instances = {0};
  Strings failures = {0};
  if (!measure(session, NULL, &instances, &failures, error))
    return false;
  Findings spills = spill_findings(session->arena, workspace_analysis(session->workspace), instances);
  EACH (finding, spills)
    PUSH(session->arena, *findings, finding);
  merge_findings(findings);
  return true;
}

static int fail_on_name(Session *session, const char *name, Error *error) {
  Strings names = {0};
  EACH (parsed, workspace_analysis(session->workspace)->units)
    if (parsed->facts)
      EACH (function, parsed->facts->functions)
        if (function->is_kernel)
          PUSH(session->arena, names, function->name);
  if (strings_contain(names, name))
    fail(error, "nvcc made no code for '%s'; it is only declared, or left out for this architecture", name);
  else
    fail_unknown(error, "kernel", name, names);
  return STATUS_FAILED;
}

int run_kernels(Session *session, Buffer *output, Error *error) {
  const char *name = session->options->operands.count ? session->options->operands.items[0] : NULL;
  KernelInstances instances = {0};
  Strings failures = {0};
  if (!session_open(session, (Strings){0}, error) || !session_has_cuda(session, error) ||
      !session_has_parsed(session, error) || !measure(session, name, &instances, &failures, error))
    return STATUS_FAILED;
  if (name && !instances.count)
    return fail_on_name(session, name, error);
  const Analysis *analysis = workspace_analysis(session->workspace);
  if (session->options->format == FORMAT_JSON) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "version", 1);
    cJSON_AddItemToObject(json, "kernels", kernels_json(session->arena, analysis, instances));
    cJSON *list = cJSON_AddArrayToObject(json, "failures");
    EACH (failure, failures)
      cJSON_AddItemToArray(list, json_string(failure));
    json_finish(output, json);
  } else {
    buffer_puts(output, kernels_text(session->arena, analysis, instances));
  }
  if (!instances.count)
    say(session->arena, "The workspace has no kernel that nvcc makes code for.");
  return STATUS_CLEAN;
}
