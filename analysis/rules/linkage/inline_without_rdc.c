#include "analysis/edits/move.h"

/* inline __device__ int cells[4];  in a unit that is built with plain -c */
static void check_inline_without_rdc(Check *check) {
  EACH (copy, check->program->copies) {
    const Variable *symbol = copy->variable;
    const Declaration *definition = definition_in(symbol->declarations);
    if (copy->module->unit->rdc != RDC_OFF || !definition || !symbol->is_inline || !symbol->is_external ||
        symbol->is_template || !copy->module->unit->is_built_by_nvcc)
      continue;
    Finding *finding = report(check, definition->name, symbol->name,
                              "nvcc rejects the inline %s variable '%s' without separate compilation; make "
                              "it static, or build with -rdc=true",
                              space_keyword(symbol->space), symbol->name);
    Fix fix = {.title = "Add static"};
    fix_add_specifier(check, &fix, *definition, "static");
    add_fix(check, finding, fix);
  }
}

const Rule rule_inline_without_rdc = {
    .name = "inline-without-rdc",
    .severity = SEVERITY_ERROR,
    .check = check_inline_without_rdc,
    .summary = "An external `inline` device variable is built without separate compilation.",
    .details = "`inline` promises one variable for the whole program, which takes a device linker, so nvcc "
               "refuses it.\n\n"
               "It is silent for variable templates, and for units that clang builds.",
    .faulty = "inline __device__ int cells[4];\n",
    .mended = "static inline __device__ int cells[4];\n",
    .fix = "It adds `static`. That is unsafe, since each unit then has a copy of its own.",
};
