#include "analysis/rules/rule.h"

/* It needs nvcc's figures, so analysis/ide/costs reports it. */
static void check_nothing(Check *check) {}

const Rule rule_register_spill = {
    .name = "register-spill",
    .severity = SEVERITY_HINT,
    .check = check_nothing,
    .summary = "A kernel needs more registers than it may use.",
    .details = "What does not fit is kept in local memory, which is far slower. The usual causes are a tight "
               "`__launch_bounds__` or `-maxrregcount`, "
               "and a large array or a long unrolled loop. The result is right all the same. Only nvcc can "
               "tell, so the hint comes from "
               "[measuring the kernels](../kernels.md): in an editor, and in `cudalens check --select "
               "register-spill --severity hint`.",
    .faulty = "__global__ void __launch_bounds__(1024, 2) reverse(float *x) {\n  float kept[64];\n  for (int "
              "i = 0; i < 64; i++) kept[i] = x[i];\n  __syncthreads();\n"
              "  for (int i = 0; i < 64; i++) x[i] = kept[63 - i];\n}\n",
    .mended = "__global__ void __launch_bounds__(256) reverse(float *x) {\n  float kept[64];\n  for (int i = "
              "0; i < 64; i++) kept[i] = x[i];\n  __syncthreads();\n"
              "  for (int i = 0; i < 64; i++) x[i] = kept[63 - i];\n}\n",
};
