#include "analysis/findings/evidence.h"

/* __constant__ float gain;  __device__ float f() { float gain = 1; return gain; }  and gain is uploaded */
static void check_shadowed_symbol(Check *check) {
  EACH (module, check->program->modules)
    EACH (remark, module->facts->remarks) {
      const SymbolCopy *copy = remark.kind == REMARK_HIDING ? module->copies[remark.variable->index] : NULL;
      if (!copy || !(copy->effects & EFFECT_UPLOAD) || is_used_on_device(copy) ||
          !(reach_at(module, remark.function, SIDE_DEVICE) & REACHED_BY_LAUNCH) ||
          may_have_unseen_uses(check, copy))
        continue;
      Finding *finding = report(check, remark.span, remark.name,
                                "this local hides the %s variable '%s', so the uploaded value is never read; "
                                "remove or rename the local",
                                space_keyword(copy->variable->space), remark.name);
      add_note(check, finding, principal_span(copy->variable->declarations), "the variable that it hides");
    }
}

const Rule rule_shadowed_symbol = {
    .name = "shadowed-symbol",
    .severity = SEVERITY_WARNING,
    .check = check_shadowed_symbol,
    .claims_absence = true,
    .summary = "A local of device code hides an uploaded symbol that nothing else reads.",
    .details = "The kernel works with the local, and the upload has no effect. `__shared__` locals count "
               "too.\n\nIt is silent if device code uses the symbol anywhere.",
    .faulty = "__constant__ float gain; // uploaded by the host\n__global__ void scale(float *x) {\n  const "
              "float gain = 2;\n  *x *= gain;\n}\n",
    .mended = "__constant__ float gain;\n__global__ void scale(float *x) { *x *= gain; }\n",
};
