#include "analysis/rules/uses.h"

/* A callee that also reads a table may write to it only when it is told to. */
static bool may_only_read(const Program *program, const Use *use) {
  Handover handover = use->access->handover;
  if (!handover.callee || use->effects == EFFECT_WRITE || !use->access->landing.is_indirect)
    return false;
  const Function *callee = program_definition(program, use->module, handover.callee).function;
  const Parameter *parameter = callee ? function_parameter(callee, handover.argument) : NULL;
  return !parameter || !parameter->is_always_written;
}

/* __constant__ int counter;  __global__ void k() { counter = 1; } */
static void check_constant_write(Check *check) {
  EACH (copy, check->program->copies)
    EACH_REF (use, copy->uses) {
      const Variable *symbol = copy->variable;
      if (symbol->space != SPACE_CONSTANT || !(use->effects & EFFECT_WRITE) ||
          !is_certain(use, REACHED_ON_DEVICE) || may_only_read(check->program, use))
        continue;
      Finding *finding = report(check, use->access->name, symbol->name,
                                "device code writes to the __constant__ variable '%s', which kernels can "
                                "only read, so the build fails or the "
                                "write is lost; make it __device__, or upload it from the host",
                                symbol->name);
      note_distant_use(check, finding, use->access);
      add_note(check, finding, principal_span(symbol->declarations), "declared here");
    }
}

const Rule rule_constant_write = {
    .name = "constant-write",
    .severity = SEVERITY_ERROR,
    .check = check_constant_write,
    .summary = "Device code writes to a `__constant__` variable, or to a member or an element of one.",
    .details = "Kernels can only read constant memory. nvcc rejects a plain assignment, but accepts one to a "
               "member or an element, and the "
               "write is then lost.\n\nIt is silent for writes through a pointer that the constant holds, "
               "and to local copies.",
    .faulty = "__constant__ int counts[2];\n__global__ void reset() { counts[0] = 0; }\n",
    .mended = "__device__ int counts[2];\n__global__ void reset() { counts[0] = 0; }\n",
};
