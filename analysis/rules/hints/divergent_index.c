#include "analysis/rules/uses.h"

/* __constant__ float weights[32];  ... = weights[threadIdx.x]; */
static void check_divergent_index(Check *check) {
  EACH (copy, check->program->copies)
    EACH_REF (use, copy->uses) {
      const char *name = copy->variable->name;
      if (copy->variable->space == SPACE_CONSTANT && use->access->landing.is_divergent &&
          use->effects & EFFECT_READ && is_certain(use, REACHED_ON_DEVICE) &&
          is_first_on_line(check, use->access->name, name))
        report(check, use->access->name, name,
               "the index into '%s' depends on threadIdx, and constant memory serves one address at a time; "
               "__device__ or __shared__ memory may be faster",
               name);
    }
}

const Rule rule_divergent_index = {
    .name = "divergent-index",
    .severity = SEVERITY_HINT,
    .check = check_divergent_index,
    .summary = "The index into a `__constant__` array depends on `threadIdx`.",
    .details = "The constant cache answers one address at a time, so a warp whose threads read 32 elements "
               "waits for 32 answers. The result is right all the same.",
    .faulty = "__constant__ float weights[32];\n__global__ void weigh(float *x) { x[threadIdx.x] *= "
              "weights[threadIdx.x]; }\n",
    .mended = "__device__ float weights[32];\n__global__ void weigh(float *x) { x[threadIdx.x] *= "
              "weights[threadIdx.x]; }\n",
};
