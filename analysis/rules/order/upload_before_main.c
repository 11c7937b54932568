#include "analysis/rules/copies.h"

/* static Tables tables;  whose constructor calls cudaMemcpyToSymbol */
static void judge(Check *check, Witness witness) {
  const Event *event = witness.event;
  const SymbolCopy *copy = event->is_before_main ? instance_at(witness, event->first) : NULL;
  const Module *starter = site_routine(witness, LAST(event->trace)).module;
  if (copy && starter && (copy->module != starter || starter->has_rdc))
    report_story(check, witness, (Story){.span = copy_span(witness), .subject = event->first},
                 "this upload runs in a static initializer, when '%s' may not be registered with the runtime "
                 "yet, so it may fail with cudaErrorInvalidSymbol; upload it from main",
                 copy->variable->name);
}

static void check_upload_before_main(Check *check) {
  judge_events(check, EVENT_UPLOAD, judge);
}

const Rule rule_upload_before_main = {
    .name = "upload-before-main",
    .severity = SEVERITY_WARNING,
    .check = check_upload_before_main,
    .summary = "A static initializer uploads to a symbol that may not be registered yet.",
    .details =
        "Each unit registers its symbols in a static initializer of its own, and with separate compilation "
        "the device link does. The order of initializers among objects depends on the link line.\n\nIt is "
        "silent for a symbol of the initializer's own unit, without separate compilation.",
    .faulty = "struct Tables {\n"
              "  Tables() { cudaMemcpyToSymbol(table, values, sizeof values); }\n"
              "} tables;\n",
    .mended = "int main() {\n"
              "  cudaMemcpyToSymbol(table, values, sizeof values);\n"
              "}\n",
};
