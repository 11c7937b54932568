#include "analysis/edits/arguments.h"
#include "analysis/rules/copies.h"

static Fix pass_the_symbol(Check *check, const Transfer *transfer, const TransferOperand *place) {
  WrittenCall call = written_call(check, transfer);
  const char *offset = offset_text(check, place), *name = operand_name(check, place);
  if (!offset || (*offset && transfer->kind == TRANSFER_QUERY) || transfer->offset.form == FORM_KIND)
    return (Fix){0};
  Fix fix = {
      .title = arena_printf(
          check->arena, *offset ? "Pass '%s' itself, and the offset as an offset" : "Pass '%s' itself", name),
      .is_safe = true};
  fix_replace(check->arena, &fix, transfer->kind == TRANSFER_UPLOAD ? call.destination : call.source, name);
  if (*offset && !call.offset.path)
    fix_insert(check->arena, &fix, call.count.path, call.count.end,
               arena_printf(check->arena, ", %s", offset));
  else if (*offset)
    fix_replace(
        check->arena, &fix, call.offset,
        transfer->offset.value == 0
            ? offset
            : arena_printf(check->arena, "%s + %s", offset,
                           as_factor(check->arena, span_text(check->arena, check->sources, call.offset))));
  return fix;
}

/* cudaMemcpyToSymbol(&scale, ...);  cudaMemcpyToSymbol(taps + 4, ...);  cudaMemcpyToSymbol(camera.width,
 * ...); */
static Finding *judge(Check *check, const Module *module, const Transfer *transfer) {
  const TransferOperand *named = transfer_symbol(transfer);
  if (!named || module->unit->language != LANGUAGE_CUDA)
    return NULL;
  bool is_pointer = symbol_of(module, &transfer->held) != NULL;
  const TransferOperand *place = is_pointer ? &transfer->held : named;
  const Variable *symbol = symbol_of(module, place);
  if (!symbol || (!is_pointer && place->offset <= 0 && !place->is_stepped))
    return NULL;
  Finding *finding =
      report(check, transfer->site.span, symbol->name,
             "%s gets %s '%s' in place of the symbol, so it fails with cudaErrorInvalidSymbol and copies "
             "nothing; pass '%s' itself%s",
             transfer->callee, is_pointer ? "a pointer to" : "a later part of", symbol->name, symbol->name,
             place->offset ? ", and the offset in bytes as its own argument" : "");
  add_note(check, finding, principal_span(symbol->declarations), "'%s' is declared here", symbol->name);
  add_fix(check, finding, pass_the_symbol(check, transfer, place));
  return finding;
}

static void check_symbol_address(Check *check) {
  judge_transfers(check, judge);
}

const Rule rule_symbol_address = {
    .name = "symbol-address",
    .severity = SEVERITY_ERROR,
    .check = check_symbol_address,
    .summary = "A symbol call gets `&symbol`, `symbol + n` or a later member in place of the symbol.",
    .details = "The C++ form of the call takes the symbol by reference, so a pointer is itself taken for the "
               "symbol. The runtime knows a "
               "symbol only by its first byte. The call compiles, returns an error and copies nothing.\n\n"
               "It is silent for `(const void *)&symbol`, which selects the C function; for the first member "
               "or element; and in host units.",
    .faulty = "cudaMemcpyToSymbol(&scale, &value, sizeof value);\ncudaMemcpyToSymbol(taps + 4, upper, sizeof "
              "upper);\n",
    .mended = "cudaMemcpyToSymbol(scale, &value, sizeof value);\ncudaMemcpyToSymbol(taps, upper, sizeof "
              "upper, 4 * sizeof taps[0]);\n",
    .fix = "It passes the symbol, and any offset as the offset argument. It is safe.",
};
