#include "analysis/facts/removed.h"
#include "analysis/findings/syntax.h"
#include "analysis/rules/rule.h"
#include "base/strings.h"

/* The architecture that the unit is read for, if the build names it; else the toolkit's oldest, or 0. */
static uint32_t known_architecture(Check *check, const Unit *unit) {
  bool is_named = unit->architectures.count && !unit->are_architectures_open;
  if (!is_named)
    return is_toolkit_known(check->project, unit) && check->project->toolkit.version >= 13000 ? 75 : 0;
  return unit->architectures.items[unit->variant].number;
}

/* An architecture tells which toolkits are too old. */
static uint32_t least_toolkit(Check *check, const Unit *unit) {
  uint32_t least = is_toolkit_known(check->project, unit) ? check->project->toolkit.version : 0;
  EACH (architecture, unit->architectures)
    least = !unit->are_architectures_open && architecture.number >= 100 && least < 12080 ? 12080 : least;
  return least;
}

static Fix replacement(Check *check, Remark use, const RemovedName *removed) {
  const char *rest = after_prefix(use.name, "cudaThread");
  const char *name =
      removed->architecture ? arena_printf(check->arena, "%s_sync", use.name)
      : rest ? arena_printf(check->arena, "cudaDevice%s", string_equal(rest, "Exit") ? "Reset" : rest)
             : NULL;
  /* The mask is right only if the whole warp gets here. */
  Fix fix = {.title = name ? arena_printf(check->arena, "Use %s", name) : NULL, .is_safe = rest != NULL};
  Spans arguments = arguments_after(&check->scratch, check->sources, use.span.path, use.span.end);
  if (!name || !string_equal(span_text(&check->scratch, check->sources, use.span), use.name) ||
      (removed->architecture && !arguments.count))
    return fix;
  fix_replace(check->arena, &fix, use.span, name);
  if (removed->architecture)
    fix_insert(check->arena, &fix, use.span.path, arguments.items[0].begin, "0xffffffff, ");
  return fix;
}

static void check_use(Check *check, const Module *module, Remark use) {
  const RemovedName *removed = removed_name_find(use.name);
  uint32_t architecture = known_architecture(check, module->unit);
  if (!removed ||
      (removed->architecture ? architecture < removed->architecture || !module->unit->is_built_by_nvcc
                             : least_toolkit(check, module->unit) < removed->toolkit))
    return;
  const char *since = removed->architecture
                          ? arena_printf(check->arena, "from sm_%u on, and this is built for sm_%u",
                                         removed->architecture, architecture)
                          : arena_printf(check->arena, "from CUDA %u.%u on", removed->toolkit / 1000,
                                         removed->toolkit % 1000 / 10);
  Finding *finding =
      report(check, use.span, use.name, "'%s' is gone in this form %s, so compiling fails; use %s", use.name,
             since, removed->advice);
  add_fix(check, finding, replacement(check, use, removed));
}

/* sum += __shfl_down(sum, 16);  built with -arch=sm_80 */
static void check_removed_api(Check *check) {
  EACH (module, check->program->modules)
    EACH (remark, module->facts->remarks)
      if (remark.kind == REMARK_REMOVED_NAME && !module->unit->stands_alone)
        check_use(check, module, remark);
}

const Rule rule_removed_api = {
    .name = "removed-api",
    .severity = SEVERITY_ERROR,
    .check = check_removed_api,
    .summary = "The code uses something that the build's toolkit or architecture no longer has.",
    .details = "`__shfl`, `__any`, `__all` and `__ballot` went with sm_70, and texture references with CUDA "
               "12. CUDA 13 dropped "
               "`cudaThreadSynchronize`, members of `cudaDeviceProp` such as `clockRate`, and the old forms "
               "of `cudaMemAdvise` "
               "and others.\n\nThe architecture is known if the build names it. The toolkit is known if the "
               "database's nvcc is "
               "on this machine or `cudaPath` names one, and it has the build's architectures. Otherwise the "
               "rule is silent, and "
               "such code is read as an older toolkit would.",
    .faulty = "// nvcc -arch=sm_80\nsum += __shfl_down(sum, 16);\n",
    .mended = "sum += __shfl_down_sync(0xffffffff, sum, 16);\n",
    .fix = "A `cudaThread` call becomes its `cudaDevice` twin, which is safe. A warp function becomes its "
           "`_sync` form with a "
           "full mask, which is unsafe: the mask must name the threads that get there.",
};
