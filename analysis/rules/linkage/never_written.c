#include "analysis/findings/evidence.h"

/* __constant__ float bias;  __global__ void k(float *out) { *out = bias; }  and no upload anywhere */
static void check_never_written(Check *check) {
  EACH (copy, check->program->copies) {
    const Variable *symbol = copy->variable;
    const Use *read = symbol->space == SPACE_CONSTANT ? read_of_blank_copy(check, copy) : NULL;
    /* An empty struct has no bytes to upload. */
    if (!read || (symbol->type->kind == TYPE_STRUCT && !symbol->type->members.count))
      continue;
    Finding *finding = report(check, principal_span(symbol->declarations), symbol->name,
                              "nothing writes '%s', so kernels read zeros; upload it with cudaMemcpyToSymbol "
                              "or give it an initializer",
                              symbol->name);
    add_note(check, finding, read->access->name, "read here");
  }
}

const Rule rule_never_written = {
    .name = "never-written",
    .severity = SEVERITY_WARNING,
    .check = check_never_written,
    .claims_absence = true,
    .yields_to = "unwritten-copy",
    .summary = "A kernel reads a `__constant__` that nothing writes.",
    .details = "Constant memory with no initializer holds zeros until the host uploads to it.\n\n"
               "It is silent if the symbol's address escapes or no launched kernel reaches the read; for "
               "units built as PTX, cubin or "
               "fatbin; in programs that call `cuModuleGetGlobal` or its kin; and for external symbols of a "
               "separately compiled library.",
    .faulty = "__constant__ float bias;\n__global__ void shift(float *x) { *x += bias; }\n",
    .mended = "__constant__ float bias = 0.5f;\n__global__ void shift(float *x) { *x += bias; }\n",
};
