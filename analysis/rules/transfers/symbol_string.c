
#include "analysis/rules/copies.h"
#include "base/strings.h"

static const Variable *symbol_named(const Module *module, const char *name, Span use) {
  EACH (variable, module->facts->variables) {
    Span declared = variable->declarations.items[0].name;
    if (variable_is_symbol(variable) && !variable->is_template &&
        (declared.path != use.path || declared.begin < use.begin) &&
        (string_equal(variable->name, name) || string_equal(variable->qualified_name, name)))
      return variable;
  }
  return NULL;
}

/* cudaMemcpyToSymbol("seed", ...); */
static void judge(Check *check, Witness witness) {
  const Event *event = witness.event;
  const Pointer *named = symbol_argument(event), *string = is_text(event->held) ? event->held : named;
  const Module *module = site_routine(witness, event->name).module;
  if (!is_text(string) || !module)
    return;
  const Variable *symbol = symbol_named(module, string->name, event_span(witness));
  Finding *finding = report_story(check, witness, (Story){.span = call_span(witness, named->wrappers)},
                                  "%s has not taken a symbol's name as a string since CUDA 5, so it fails "
                                  "and copies nothing; pass the variable itself",
                                  event->callee);
  finding->symbol = symbol ? symbol->name : *string->name ? string->name : NULL;
  WrittenCall call = written_call(check, witness, named);
  Fix fix = {.title = "Drop the quotes", .is_safe = true};
  /* A parameter may bring another name from each caller. */
  if (symbol && (string == named || event->trace.count == 1))
    fix_replace(check->arena, &fix, event->kind == EVENT_UPLOAD ? call.first : call.second,
                symbol->qualified_name);
  add_fix(check, finding, fix);
}

static void check_symbol_string(Check *check) {
  judge_symbol_calls(check, judge);
}

const Rule rule_symbol_string = {
    .name = "symbol-string",
    .severity = SEVERITY_ERROR,
    .check = check_symbol_string,
    .summary = "A symbol call gets the symbol's name as a string.",
    .details = "Old tutorials show this form, which CUDA 5 removed. It still compiles, returns an error and "
               "copies nothing.\n\n"
               "It is silent for a `const char *` that holds an address.",
    .faulty = "cudaMemcpyToSymbol(\"seed\", &value, sizeof value);\n",
    .mended = "cudaMemcpyToSymbol(seed, &value, sizeof value);\n",
    .fix = "It drops the quotes, if the unit declares that symbol. It is safe.",
};
