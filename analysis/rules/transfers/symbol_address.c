#include "analysis/rules/copies.h"

static Fix pass_the_symbol(Check *check, Witness witness, const Variable *symbol, const Pointer *place) {
  const Event *event = witness.event;
  WrittenCall call = written_call(check, witness, symbol_argument(event));
  Span argument = event->kind == EVENT_UPLOAD ? call.first : call.second;
  WrittenPart part = written_part(
      check, symbol, argument,
      place->offset.samples.count == 1 && !event->is_in_loop ? amount_at(&place->offset, 0) : UNKNOWN);
  part.offset = span_equal(part.core, part.mention) ? 0 : part.offset;
  const char *offset = offset_text(check, part), *name = part_name(check, part);
  if (!offset || (*offset && event->kind == EVENT_QUERY) || event->amounts[AMOUNT_OFFSET]->is_copy_kind ||
      (!part.mention.path && event->trace.count > 1))
    return (Fix){0};
  Fix fix = {
      .title = arena_printf(
          check->arena, *offset ? "Pass '%s' itself, and the offset as an offset" : "Pass '%s' itself", name),
      .is_safe = true};
  fix_replace(check->arena, &fix, argument, name);
  if (*offset && !call.offset.path)
    fix_insert(check->arena, &fix, call.count.path, call.count.end,
               arena_printf(check->arena, ", %s", offset));
  else if (*offset)
    fix_replace(
        check->arena, &fix, call.offset,
        event->amounts[AMOUNT_OFFSET]->is_literal && amount_is(event->amounts[AMOUNT_OFFSET], 0)
            ? offset
            : arena_printf(check->arena, "%s + %s", offset,
                           as_factor(check->arena, span_text(check->arena, check->sources, call.offset))));
  return fix;
}

/* cudaMemcpyToSymbol(&scale, ...);  cudaMemcpyToSymbol(taps + 4, ...);  cudaMemcpyToSymbol(camera.width,
 * ...); */
static void judge(Check *check, Witness witness) {
  const Event *event = witness.event;
  const Pointer *named = symbol_argument(event);
  const Module *module = site_routine(witness, event->name).module;
  bool is_pointer = symbol_at(witness, event->held) != NULL;
  const Pointer *place = is_pointer ? event->held : named;
  const Variable *symbol = symbol_at(witness, place);
  if (!symbol || !module || module->unit->language != LANGUAGE_CUDA ||
      (!is_pointer && (place->offset.samples.count != 1 || amount_is(&place->offset, 0))))
    return;
  Finding *finding =
      report_story(check, witness, (Story){.span = call_span(witness, named->wrappers), .subject = place},
                   "%s gets %s '%s' in place of the symbol, so it fails with cudaErrorInvalidSymbol and "
                   "copies nothing; pass '%s' itself%s",
                   event->callee, is_pointer ? "a pointer to" : "a later part of", symbol->name, symbol->name,
                   amount_is(&place->offset, 0) ? "" : ", and the offset in bytes as its own argument");
  add_fix(check, finding, pass_the_symbol(check, witness, symbol, place));
}

static void check_symbol_address(Check *check) {
  judge_symbol_calls(check, judge);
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
