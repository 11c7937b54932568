#include "analysis/flow/events.h"
#include "analysis/rules/uses.h"

/* A callee may write to a table only when it is told to. */
static bool may_only_read(const Check *check, const SymbolCopy *copy, const Use *use) {
  return use->access->handover.callee && !was_witnessed(check, copy, FAULT_READ_ONLY);
}

/* __constant__ int counter;  __global__ void k() { counter = 1; } */
static void check_constant_write(Check *check) {
  EACH (copy, check->program->copies)
    EACH_REF (use, copy->uses) {
      const Variable *symbol = copy->variable;
      if (symbol->space != SPACE_CONSTANT || !(use->effects & EFFECT_WRITE) ||
          !is_certain(use, REACHED_ON_DEVICE) || may_only_read(check, copy, use))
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
