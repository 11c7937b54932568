#include "analysis/rules/rule.h"

/* __constant__ float bias;  __global__ void k(float *out) { *out = bias; }  and no upload anywhere */
static void check_never_written(Check *check) {
  EACH (copy, check->program->copies) {
    const Variable *symbol = copy->variable;
    if (symbol->space != SPACE_CONSTANT || symbol->has_initializer || copy->effects & EFFECTS_THAT_MAY_WRITE)
      continue;
    EACH (use, copy->uses) {
      if (!(use.effects & EFFECT_READ) || !(use.reach & REACHED_BY_LAUNCH))
        continue;
      Finding *finding =
          report(check, principal_span(symbol->declarations), symbol->name,
                 "nothing writes '%s', so kernels read zeros; upload it with cudaMemcpyToSymbol or "
                 "give it an initializer",
                 symbol->name);
      add_note(check, finding, use.access->name, "read here");
      break;
    }
  }
}

const Rule rule_never_written = {
    .name = "never-written",
    .severity = SEVERITY_WARNING,
    .check = check_never_written,
    .claims_absence = true,
    .summary = "A kernel reads a `__constant__` that nothing writes.",
    .details = "Constant memory with no initializer holds zeros until the host uploads to it.",
    .faulty = "__constant__ float bias;\n__global__ void shift(float *x) { *x += bias; }\n",
    .mended = "__constant__ float bias = 0.5f;\n__global__ void shift(float *x) { *x += bias; }\n",
};
