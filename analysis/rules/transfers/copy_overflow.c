#include "analysis/rules/copies.h"

#include <inttypes.h>

static Finding *judge_symbol(Check *check, const Transfer *transfer, const Variable *symbol, int64_t offset) {
  int64_t size = symbol->type->size, count = transfer->count.value;
  offset = offset == UNKNOWN ? 0 : offset;
  if (size == UNKNOWN || symbol->host_type->size != size || (offset <= size && count <= size - offset))
    return NULL;
  Finding *finding = report(check, transfer->site.span, symbol->name,
                            "this copies %" PRId64 " bytes%s, but '%s' holds %" PRId64
                            ", so the call fails and copies nothing; lower the count or enlarge the symbol",
                            count, offset ? arena_printf(check->arena, " at offset %" PRId64, offset) : "",
                            symbol->name, size);
  add_note(check, finding, principal_span(symbol->declarations), "'%s' holds %" PRId64 " bytes", symbol->name,
           size);
  return finding;
}

static Finding *judge_host_object(Check *check, const Transfer *transfer, const Variable *symbol) {
  const TransferOperand *data = transfer_data(transfer);
  int64_t left = data->size - (data->offset == UNKNOWN ? 0 : data->offset);
  if (data->size == UNKNOWN || transfer->count.value <= left || left < 0)
    return NULL;
  Finding *finding = report(check, transfer->site.span, symbol->name,
                            "this copies %" PRId64 " bytes, but the host's '%s' holds only %" PRId64
                            "%s, so it %s; lower the count or enlarge '%s'",
                            transfer->count.value, data->name, left, left == data->size ? "" : " from there",
                            transfer->kind == TRANSFER_UPLOAD ? "uploads whatever lies behind it"
                                                              : "overwrites whatever lies behind it",
                            data->name);
  add_note(check, finding, data->source, "'%s' holds %" PRId64 " bytes", data->name, data->size);
  return finding;
}

/* __constant__ float w[4];  cudaMemcpyToSymbol(w, src, 32); */
static Finding *judge(Check *check, const Module *module, const Transfer *transfer) {
  if (transfer->count.value == UNKNOWN)
    return NULL;
  const TransferOperand *ends[] = {&transfer->destination, &transfer->source};
  for (size_t i = 0; i < COUNT_OF(ends) && !transfer_symbol(transfer); i++)
    if (ends[i]->origin == OLD_ORIGIN_DEVICE && ends[i]->variable && variable_is_symbol(ends[i]->variable))
      return judge_symbol(check, transfer, ends[i]->variable, ends[i]->offset);
  const Variable *symbol = copied_symbol(module, transfer);
  Finding *finding = symbol ? judge_symbol(check, transfer, symbol, transfer->offset.value) : NULL;
  return finding || !symbol ? finding : judge_host_object(check, transfer, symbol);
}

static void check_copy_overflow(Check *check) {
  judge_transfers(check, judge);
}

const Rule rule_copy_overflow = {
    .name = "copy-overflow",
    .severity = SEVERITY_ERROR,
    .check = check_copy_overflow,
    .yields_to = "copy-direction layout-mismatch declaration-mismatch",
    .summary = "A copy runs past the end of the symbol, or of the host's object.",
    .details = "If offset plus count exceeds the symbol, the runtime returns an error and copies nothing at "
               "all. If the count exceeds the "
               "host's object, or a buffer that the function allocates with a constant size, the copy reads "
               "or overwrites its neighbours.\n\nIt is silent for counts that "
               "are known only at run time or are tested before the call, "
               "and in branches that are dead after instantiation.",
    .faulty = "__constant__ float taps[16];\ncudaMemcpyToSymbol(taps, host, 33 * sizeof(float));\n",
    .mended = "__constant__ float taps[33];\ncudaMemcpyToSymbol(taps, host, 33 * sizeof(float));\n",
};
