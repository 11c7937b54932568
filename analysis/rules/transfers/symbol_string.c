#include "analysis/edits/arguments.h"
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
static Finding *judge(Check *check, const Module *module, const Transfer *transfer) {
  const TransferOperand *named = transfer_symbol(transfer);
  const TransferOperand *string = is_text(&transfer->held) ? &transfer->held : named;
  if (!named || !is_text(string))
    return NULL;
  const Variable *symbol = symbol_named(module, string->name, transfer->site.span);
  Finding *finding = report(check, transfer->site.span,
                            symbol          ? symbol->name
                            : *string->name ? string->name
                                            : NULL,
                            "%s has not taken a symbol's name as a string since CUDA 5, so it fails and "
                            "copies nothing; pass the variable itself",
                            transfer->callee);
  if (symbol) {
    WrittenCall call = written_call(check, transfer);
    Fix fix = {.title = "Drop the quotes", .is_safe = true};
    fix_replace(check->arena, &fix, transfer->kind == TRANSFER_UPLOAD ? call.destination : call.source,
                symbol->qualified_name);
    add_fix(check, finding, fix);
  }
  return finding;
}

static void check_symbol_string(Check *check) {
  judge_transfers(check, judge);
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
