#include "analysis/rules/uses.h"
#include "analysis/source/wording.h"

#include <inttypes.h>

/* __constant__ float strength[1];  ... = strength[1]; */
static void check_symbol_index(Check *check) {
  EACH (copy, check->program->copies)
    EACH_REF (use, copy->uses) {
      Landing landing = use->access->landing;
      const char *name = copy->variable->name;
      if (landing.bound <= 0 || copy->variable->is_invalid ||
          !is_certain(use, REACHED_ON_HOST | REACHED_ON_DEVICE))
        continue;
      Finding *finding =
          report(check, use->access->name, name,
                 "index %" PRId64 " lies outside an array of %s in '%s', so this touches whatever is stored "
                 "beside it; indices run from 0 to %" PRId64,
                 landing.index, count_text(check->arena, landing.bound, "element", "elements"), name,
                 landing.bound - 1);
      add_note(check, finding, principal_span(copy->variable->declarations), "declared here");
    }
}

const Rule rule_symbol_index = {
    .name = "symbol-index",
    .severity = SEVERITY_ERROR,
    .check = check_symbol_index,
    .yields_to = "symbol-address",
    .summary = "A constant index lies outside a device array.",
    .details = "The GPU does not check bounds, so the code reads or writes a neighbouring variable.\n\nIt is "
               "silent for the address one past "
               "the end, in branches that a constant condition rules out, and under a condition that is the "
               "same for all threads, such as `dimensions == 3`.",
    .faulty = "__constant__ float strength[1];\n__global__ void read(float *out) { *out = strength[1]; }\n",
    .mended = "__constant__ float strength[1];\n__global__ void read(float *out) { *out = strength[0]; }\n",
};
