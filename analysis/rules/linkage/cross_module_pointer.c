#include "analysis/rules/rule.h"
#include "base/strings.h"

static const Remark *address_in(const Module *module, const char *signature) {
  EACH_REF (remark, module->facts->remarks)
    if (remark->kind == REMARK_ADDRESS_TAKEN && (!signature || string_equal(remark->name, signature)))
      return remark;
  return NULL;
}

/* A pointer can be cast, so any address that the module takes may be the one. So may one in text that gave no
 * facts. */
static bool may_supply_pointer(const Module *module) {
  EACH (problem, module->facts->problems)
    if (!problem.is_dialect)
      return true;
  return address_in(module, NULL) != NULL;
}

static bool are_one_module(const Module *caller, const Module *other) {
  return caller == other || caller->unit->rdc == RDC_UNKNOWN || other->unit->rdc == RDC_UNKNOWN ||
         (caller->has_rdc && other->has_rdc && (module_sees(caller, other) || module_sees(other, caller)));
}

static void check_call(Check *check, const Module *module, Remark call) {
  const Module *taker = NULL;
  EACH (other, check->program->modules)
    if (other->unit->language != LANGUAGE_CUDA)
      continue;
    else if (are_one_module(module, other) && may_supply_pointer(other))
      return;
    else if (!taker && !other->is_doubtful && address_in(other, call.name))
      taker = other;
  if (!taker)
    return;
  Finding *finding = report(
      check, call.span, NULL,
      "this calls through a pointer, and the only device functions that it can point to are those of "
      "%s, another module; there the address means other code, so %s",
      path_display(check->project->root, taker->unit->path),
      module->has_rdc && taker->has_rdc ? "put both files in one device link"
                                        : "build both files with -rdc=true, or take the address in this one");
  add_note(check, finding, address_in(taker, call.name)->span, "the address is taken here");
}

/* ops.cu:  __device__ Op chosen = twice;     apply.cu:  __global__ void apply(Op op, int *x) { *x = op(*x); }
 */
static void check_cross_module_pointer(Check *check) {
  EACH (module, check->program->modules)
    EACH (remark, module->facts->remarks)
      if (remark.kind == REMARK_POINTER_CALLED && !module->is_doubtful &&
          reach_at(module, remark.function, SIDE_DEVICE) & REACHED_BY_LAUNCH)
        check_call(check, module, remark);
}

const Rule rule_cross_module_pointer = {
    .name = "cross-module-pointer",
    .severity = SEVERITY_WARNING,
    .check = check_cross_module_pointer,
    .claims_absence = true,
    .summary = "A kernel calls through a pointer to a device function of another module.",
    .details = "A device function's address is valid only in its own module: its unit, or under separate "
               "compilation its "
               "device link. Elsewhere the call runs other code or stops the kernel.\n\nIt is silent if the "
               "caller's own "
               "module takes the address of any device function, and if no other takes that of a function of "
               "this type.",
    .faulty = "// ops.cu\n__device__ int twice(int x) { return 2 * x; }\n__device__ Op chosen = twice;\n\n// "
              "apply.cu, which is "
              "handed `chosen`\n__global__ void apply(Op op, int *x) { *x = op(*x); }\n",
    .mended = "// Both files, built with -rdc=true\n__global__ void apply(Op op, int *x) { *x = op(*x); }\n",
};
