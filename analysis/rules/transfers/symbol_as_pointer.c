
#include "analysis/edits/locate.h"
#include "analysis/rules/copies.h"
#include "base/strings.h"

static Fix use_symbol_call(Check *check, Witness witness) {
  const Event *event = witness.event;
  bool is_upload = event->first->storage == STORAGE_STAND_IN;
  const Pointer *place = is_upload ? event->first : event->second;
  const Variable *symbol = symbol_at(witness, place);
  const Amount *kind = event->amounts[AMOUNT_DIRECTION];
  WrittenCall call = written_call(check, witness, place);
  if (!symbol || !is_word_in(event->callee, "cudaMemcpy cudaMemcpyAsync") ||
      is_upload == (event->second->storage == STORAGE_STAND_IN) || amount_is(kind, HOST_TO_HOST) ||
      amount_is(kind, is_upload ? DEVICE_TO_HOST : HOST_TO_DEVICE))
    return (Fix){0};
  WrittenPart part = written_part(
      check, symbol, is_upload ? call.first : call.second,
      place->offset.samples.count == 1 && !event->is_in_loop ? amount_at(&place->offset, 0) : UNKNOWN);
  part.offset = span_equal(part.core, part.mention) ? 0 : part.offset;
  const char *offset = offset_text(check, part);
  const char *callee = arena_printf(check->arena, "cudaMemcpy%sSymbol%s", is_upload ? "To" : "From",
                                    strstr(event->callee, "Async") ? "Async" : "");
  Fix fix = {.title = arena_printf(check->arena, "Use %s", callee)};
  if (!offset)
    return fix;
  fix_replace(check->arena, &fix, call.name, callee);
  fix_replace(check->arena, &fix, is_upload ? call.first : call.second, part_name(check, part));
  fix_insert(check->arena, &fix, call.count.path, call.count.end,
             arena_printf(check->arena, ", %s", *offset ? offset : "0"));
  return fix;
}

static Finding *report_pointer(Check *check, Span span, const Variable *symbol) {
  Finding *finding =
      report(check, span, symbol->name,
             "on the host, the address of '%s' is that of a stand-in, not of its GPU memory, so the copy or "
             "the kernel fails; "
             "use cudaMemcpyToSymbol or cudaMemcpyFromSymbol, or get the address from cudaGetSymbolAddress",
             symbol->name);
  add_note(check, finding, principal_span(symbol->declarations), "'%s' is %s", symbol->name,
           space_keyword(symbol->space));
  return finding;
}

static const Witness *copy_around(const Check *check, const Access *access) {
  for (EventKind kind = EVENT_COPY; kind <= EVENT_DOWNLOAD; kind++)
    EACH_REF (witness, check->program->flow->witnesses[kind])
      if (span_contains(event_span(*witness), access->span))
        return witness;
  return NULL;
}

/* struct View { float *table; } view = {table};  kernel<<<1, 1>>>(view); */
static void judge_sent_pointer(Check *check, Witness witness) {
  const Pointer *pointer = witness.event->first;
  const Variable *symbol = pointer->storage == STORAGE_STAND_IN ? symbol_at(witness, pointer) : NULL;
  Span call = copy_span(witness);
  EACH (finding, check->findings)
    if (finding->rule == check->rule && symbol && string_equal(finding->symbol, symbol->name) &&
        (span_contains(call, finding->span) || span_contains(event_span(witness), finding->span)))
      return;
  if (symbol)
    report_pointer(check, call, symbol)->has_witness = true;
}

/* __device__ float table[4];  cudaMemcpy(table, host, n, cudaMemcpyHostToDevice);  kernel<<<1, 1>>>(table);
 */
static void check_symbol_as_pointer(Check *check) {
  EACH (copy, check->program->copies)
    EACH_REF (use, copy->uses) {
      const Access *access = use->access;
      const Variable *symbol = copy->variable;
      /* A wrapper that can also treat it as a symbol chooses at run time. */
      if (!(use->effects & EFFECT_POINTER) ||
          use->effects & (EFFECT_UPLOAD | EFFECT_DOWNLOAD | EFFECT_LOCATE) ||
          !(use->reach & REACHED_ON_HOST) || symbol->space == SPACE_MANAGED ||
          !(symbol->space_sides & SIDE_HOST) || access->is_dead || access->is_uncertain)
        continue;
      const Witness *copying = copy_around(check, access);
      /* The stand-in of a const symbol holds its initial value, so it can be copied from. */
      if (symbol->is_const && symbol->has_initializer && !access->goes_to_kernel)
        continue;
      Finding *finding = report_pointer(check, copying ? event_span(*copying) : access->span, symbol);
      if (!span_contains(finding->span, access->name))
        add_note(check, finding, access->name, "its address is taken here");
      Fix fix = copying ? use_symbol_call(check, *copying) : (Fix){0};
      add_fix(check, finding, fix.edits.count ? fix : locate_symbol(check, access));
    }
  judge_events(check, EVENT_SENT, judge_sent_pointer);
}

const Rule rule_symbol_as_pointer = {
    .name = "symbol-as-pointer",
    .severity = SEVERITY_ERROR,
    .check = check_symbol_as_pointer,
    .yields_to = "not-a-symbol",
    .summary = "The host hands a symbol's address to `cudaMemcpy`, `cudaMemset` or a kernel.",
    .details = "In host code a symbol's name stands for a placeholder in host memory. Its address means "
               "nothing on the GPU, also as a member of a struct that is uploaded or passed to a kernel, or "
               "in the hands of Thrust, CUB or cuBLAS.\n\n"
               "It is silent for addresses from `cudaGetSymbolAddress`, and for managed symbols.",
    .faulty = "__constant__ float taps[4];\ncudaMemcpy(taps, host, sizeof host, cudaMemcpyHostToDevice);\n",
    .mended = "__constant__ float taps[4];\ncudaMemcpyToSymbol(taps, host, sizeof host, 0, "
              "cudaMemcpyHostToDevice);\n",
    .fix = "A `cudaMemcpy` becomes the symbol form of the call. Another call, or a launch, gets its address "
           "from "
           "`cudaGetSymbolAddress`. It is unsafe, since the call starts to take effect.",
};
