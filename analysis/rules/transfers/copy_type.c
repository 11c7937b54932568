#include "analysis/rules/copies.h"
#include "base/strings.h"

/* The member that a copy of one scalar lands on. */
static const Type *part_at(const Type *type, int64_t offset, int64_t count) {
  if (scalar_of(type) || offset == UNKNOWN)
    return type;
  type = type_innermost(type);
  if (type->kind == TYPE_STRUCT && type->size > 0 && count != UNKNOWN)
    EACH (member, type->members) {
      int64_t inside = offset % type->size - member.bit_offset / 8;
      if (member.bit_offset != UNKNOWN && !member.bit_width && inside >= 0 &&
          count <= member.type->size - inside)
        return part_at(member.type, inside, count);
    }
  return NULL;
}

/* The toolkit's 16-bit floats are structs around an integer, which may be copied as one. */
static const Type *half_in(const Type *type) {
  type = type ? type_innermost(type) : NULL;
  return type && !type->span.path &&
                 is_word_in(type->name,
                            "__half half __half2 half2 __nv_bfloat16 nv_bfloat16 __nv_bfloat162 nv_bfloat162")
             ? type
             : NULL;
}

/* __constant__ float dt;  double step;  cudaMemcpyToSymbol(dt, &step, sizeof(float)); */
static Finding *judge(Check *check, const Module *module, const Transfer *transfer) {
  const Variable *symbol = copied_symbol(module, transfer);
  if (!symbol)
    return NULL;
  int64_t offset = transfer->offset.span.path ? transfer->offset.value : 0;
  const Type *whole = symbol->type, *data = transfer_data(transfer)->type;
  /* Table<float> and Table<double>; with more members, layout-mismatch compares them. */
  if (data && data->members.count == 1 && whole->members.count == 1 && whole->span.path &&
      span_equal(whole->span, data->span)) {
    whole = whole->members.items[0].type;
    data = data->members.items[0].type;
  }
  const Type *device = scalar_of(part_at(whole, offset, transfer->count.value)), *host = scalar_of(data);
  if (host && host->kind == TYPE_FLOAT && half_in(symbol->type))
    device = half_in(symbol->type);
  if (!device || !host || device->size == 1 || host->size == 1 ||
      (device->kind == host->kind && (host->kind == TYPE_INTEGER || device->size == host->size)))
    return NULL;
  bool is_upload = transfer->kind == TRANSFER_UPLOAD;
  Finding *finding =
      report(check, transfer->site.span, symbol->name,
             "this copies the bytes of %s values into %s ones with no conversion, so they come out as other "
             "numbers; "
             "use a host variable of the type that '%s' has",
             (is_upload ? host : device)->name, (is_upload ? device : host)->name, symbol->name);
  add_note(check, finding, principal_span(symbol->declarations), "'%s' holds %s", symbol->name, device->name);
  return finding;
}

static void check_copy_type(Check *check) {
  judge_transfers(check, judge);
}

const Rule rule_copy_type = {
    .name = "copy-type",
    .severity = SEVERITY_WARNING,
    .check = check_copy_type,
    .yields_to = "copy-overflow copy-direction copy-size layout-mismatch",
    .summary = "A copy puts `double` bytes into `float` or `float` into `__half`, or integers into floating "
               "values, or the reverse.",
    .details = "A copy moves bytes and converts nothing.\n\nIt is silent for integers of any width, scalars "
               "into their vectors, and byte "
               "buffers. To copy a bit pattern on purpose, cast the host's pointer to the symbol's type.",
    .faulty = "__constant__ float dt;\ndouble step = 0.5;\ncudaMemcpyToSymbol(dt, &step, sizeof(float));\n",
    .mended = "__constant__ float dt;\nfloat step = 0.5f;\ncudaMemcpyToSymbol(dt, &step, sizeof(float));\n",
};
