#include "analysis/findings/evidence.h"

/* A header's symbol is wanted as long as one includer uses it. */
static Map used_declarations(Check *check) {
  Map used = {0}, inside = {0};
  EACH (copy, check->program->copies)
    if (is_used_on_device(copy) ||
        (!copy->is_shared && is_unclear_in(check, copy->module->facts, copy->variable->name)))
      map_add(&check->scratch, &used, span_key(principal_span(copy->variable->declarations)));
  EACH (module, check->program->modules)
    map_add(&check->scratch, &inside, POINTER_KEY(module->facts));
  check->looks_elsewhere = true;
  EACH (parsed, check->units)
    if (parsed->facts && !map_get(&inside, POINTER_KEY(parsed->facts)))
      EACH (variable, parsed->facts->variables)
        if (variable->is_used && variable_is_symbol(variable))
          map_add(&check->scratch, &used, span_key(principal_span(variable->declarations)));
  return used;
}

/* __constant__ float legacy_scale;  and no kernel names it */
static void check_unused_symbol(Check *check) {
  Map used = {0};
  bool knows_used = false;
  EACH (copy, check->program->copies) {
    const Variable *symbol = copy->variable;
    Span name = principal_span(symbol->declarations);
    if (is_used_on_device(copy) || symbol->is_const || copy->effects & EFFECT_DOWNLOAD ||
        (symbol->space == SPACE_MANAGED && copy->uses.count) || may_have_unseen_uses(check, copy))
      continue;
    bool is_included = name.path != copy->module->unit->path;
    if (is_included && !knows_used)
      used = used_declarations(check);
    knows_used |= is_included;
    if (!is_included || !map_get(&used, span_key(name)))
      report(check, name, symbol->name, "no device code uses '%s'; remove it%s", symbol->name,
             copy->effects & EFFECT_UPLOAD ? " and its uploads" : "");
  }
}

const Rule rule_unused_symbol = {
    .name = "unused-symbol",
    .severity = SEVERITY_HINT,
    .check = check_unused_symbol,
    .claims_absence = true,
    .summary = "No device code uses a device variable.",
    .details = "It takes memory on the GPU, and its uploads take time.\n\nIt is silent for `const` "
               "variables, whose uses may be folded away, if "
               "the address escapes, and for a header's variable that some other unit uses.",
    .faulty = "__constant__ float legacy_scale;\n__global__ void clear(float *x) { *x = 0; }\n",
    .mended = "__global__ void clear(float *x) { *x = 0; }\n",
};
