#include "analysis/edits/arguments.h"
#include "analysis/edits/locate.h"
#include "analysis/rules/copies.h"
#include "base/strings.h"

static Fix use_symbol_call(Check *check, const Module *module, const Transfer *transfer) {
  bool is_upload = symbol_of(module, &transfer->destination) != NULL;
  const TransferOperand *place = is_upload ? &transfer->destination : &transfer->source;
  WrittenCall call = written_call(check, transfer);
  int64_t kind = transfer->direction.value;
  if (transfer->kind != TRANSFER_COPY || is_upload == (symbol_of(module, &transfer->source) != NULL) ||
      !offset_text(check, place) || kind == HOST_TO_HOST ||
      kind == (is_upload ? DEVICE_TO_HOST : HOST_TO_DEVICE))
    return (Fix){0};
  const char *offset = offset_text(check, place);
  const char *callee = arena_printf(check->arena, "cudaMemcpy%sSymbol%s", is_upload ? "To" : "From",
                                    strstr(transfer->callee, "Async") ? "Async" : "");
  Fix fix = {.title = arena_printf(check->arena, "Use %s", callee)};
  fix_replace(check->arena, &fix, transfer->site.name, callee);
  fix_replace(check->arena, &fix, is_upload ? call.destination : call.source, operand_name(check, place));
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

static const Transfer *transfer_around(const Use *use) {
  EACH_REF (transfer, use->module->facts->transfers)
    if (transfer->destination.span.path && (span_contains(transfer->destination.span, use->access->span) ||
                                            span_contains(transfer->source.span, use->access->span)))
      return transfer;
  return NULL;
}

/* The stand-in of a const symbol holds its initial value, so it can be copied from. */
static bool is_readable_stand_in(const Use *use, const Variable *symbol) {
  const Transfer *transfer = transfer_around(use);
  bool goes_to_kernel = !transfer && !use->access->handover.callee;
  return symbol->is_const && symbol->has_initializer && !goes_to_kernel;
}

static Finding *judge_pointers(Check *check, const Module *module, Span call, SentPointers pointers) {
  EACH (pointer, pointers) {
    const Variable *symbol = symbol_of(module, &pointer.target);
    if (symbol && symbol->space != SPACE_MANAGED)
      return report_pointer(check, call, symbol);
  }
  return NULL;
}

static Finding *judge_uploaded_pointers(Check *check, const Module *module, const Transfer *transfer) {
  return judge_pointers(check, module, transfer->site.span, transfer->pointers);
}

static void judge_launches(Check *check) {
  EACH (module, check->program->modules)
    EACH_REF (launch, module->facts->launches)
      if (!launch->site.is_dead &&
          !(reach_at(module, launch->site.function, launch->site.sides) & REACHED_ON_DEVICE))
        judge_pointers(check, module, launch->site.span, launch->members);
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
          !(symbol->space_sides & SIDE_HOST) || access->is_dead || access->is_uncertain ||
          is_readable_stand_in(use, symbol))
        continue;
      const Transfer *transfer = transfer_around(use);
      Finding *finding = report_pointer(check, transfer ? transfer->site.span : access->span, symbol);
      if (!span_contains(finding->span, access->name))
        add_note(check, finding, access->name, "its address is taken here");
      Fix fix = transfer ? use_symbol_call(check, use->module, transfer) : (Fix){0};
      add_fix(check, finding, fix.edits.count ? fix : locate_symbol(check, access));
    }
  judge_transfers(check, judge_uploaded_pointers);
  judge_launches(check);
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
