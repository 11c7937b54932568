#include "analysis/edits/arguments.h"
#include "analysis/rules/copies.h"
#include "base/strings.h"

static bool starts_with_type(const Type *type, Id id) {
  type = type_innermost(type);
  EACH (member, type->members)
    if (member.bit_offset == 0 && starts_with_type(member.type, id))
      return true;
  return type->id == id;
}

/* The object around a member may itself be a symbol. */
static bool may_lie_in_symbol(const Check *check, const TransferOperand *member) {
  EACH (copy, check->program->copies)
    if (!member->holder || starts_with_type(copy->variable->type, member->holder->id))
      return true;
  return false;
}

/* symbol-string reports that caller. */
static bool is_given_string(const Module *module, const Transfer *wrapped) {
  const Transfer *all = module->facts->transfers.items;
  EACH_REF (transfer, module->facts->transfers)
    if (is_text(&transfer->held) &&
        (transfer == wrapped || (transfer->site.inner && &all[transfer->site.inner - 1] == wrapped)))
      return true;
  return false;
}

static const char *describe(Check *check, const Module *module, const Transfer *transfer,
                            const TransferOperand *named) {
  if (named->origin == OLD_ORIGIN_DEVICE || transfer->held.origin == OLD_ORIGIN_DEVICE)
    return "a pointer to device memory";
  switch (named->origin) {
  case OLD_ORIGIN_VARIABLE:
    if (named->variable->space == SPACE_SHARED)
      return "a __shared__ variable, which exists only while a block runs";
    if (named->variable->space != SPACE_HOST || named->variable->is_invalid ||
        is_given_string(module, transfer))
      return NULL;
    if (module->unit->language == LANGUAGE_CUDA)
      return "a host variable";
    /* A host compiler sees no specifiers, so an external variable may be another unit's symbol. */
    return named->variable->is_external || module->unit->is_guessed
               ? NULL
               : "a plain static variable, since a host compiler builds this file and ignores CUDA's "
                 "specifiers";
  case OLD_ORIGIN_LOCAL:
    return is_given_string(module, transfer) ? NULL : "a local variable";
  case OLD_ORIGIN_MEMBER:
    return may_lie_in_symbol(check, named) ? NULL : "a member";
  case OLD_ORIGIN_TEMPORARY:
    return transfer->held.origin == OLD_ORIGIN_UNKNOWN || is_given_string(module, transfer)
               ? NULL
               : "a host address";
  case OLD_ORIGIN_UNKNOWN:
  case OLD_ORIGIN_STRING:
    return NULL;
  default:
    return "allocated memory";
  }
}

static Fix use_plain_copy(Check *check, const Transfer *transfer) {
  WrittenCall call = written_call(check, transfer);
  Fix fix = {.title = "Use cudaMemcpy"};
  if (!is_word_in(transfer->callee, "cudaMemcpyToSymbol cudaMemcpyFromSymbol") || !call.count.path ||
      transfer->offset.value > 0 || (call.offset.path && transfer->offset.value == UNKNOWN))
    return fix;
  const char *direction = call.direction.path ? span_text(check->arena, check->sources, call.direction)
                          : transfer->kind == TRANSFER_UPLOAD ? "cudaMemcpyHostToDevice"
                                                              : "cudaMemcpyDeviceToHost";
  Span last = call.direction.path ? call.direction : call.offset.path ? call.offset : call.count;
  fix_replace(check->arena, &fix, transfer->site.name, "cudaMemcpy");
  fix_replace(check->arena, &fix, (Span){.path = last.path, .begin = call.count.end, .end = last.end},
              arena_printf(check->arena, ", %s", direction));
  return fix;
}

/* int *data;  cudaMalloc(&data, n);  cudaMemcpyToSymbol(data, ...); */
static Finding *judge(Check *check, const Module *module, const Transfer *transfer) {
  const TransferOperand *named = transfer_symbol(transfer);
  const char *what = named ? describe(check, module, transfer, named) : NULL;
  if (!what)
    return NULL;
  const Variable *other =
      transfer->kind == TRANSFER_QUERY ? NULL : symbol_of(module, transfer_data(transfer));
  const char *remedy =
      other ? arena_printf(check->arena, "the arguments are swapped: '%s' belongs there", other->name)
            : "use cudaMemcpy for memory from cudaMalloc, or declare the variable __constant__ or __device__";
  const char *name = *named->name ? named->name : transfer->held.name;
  Finding *finding = report(check, transfer->site.span,
                            other   ? other->name
                            : *name ? name
                                    : NULL,
                            "%s needs a __constant__ or __device__ variable as its symbol, but gets %s, so "
                            "it fails and copies nothing; %s",
                            transfer->callee, what, remedy);
  if (*named->name)
    add_note(check, finding, named->source, "'%s' is declared here", named->name);
  if (!other && (named->origin == OLD_ORIGIN_DEVICE || transfer->held.origin == OLD_ORIGIN_DEVICE))
    add_fix(check, finding, use_plain_copy(check, transfer));
  return finding;
}

static void check_not_a_symbol(Check *check) {
  judge_transfers(check, judge);
}

const Rule rule_not_a_symbol = {
    .name = "not-a-symbol",
    .severity = SEVERITY_ERROR,
    .check = check_not_a_symbol,
    .yields_to = "symbol-address symbol-string misplaced-symbol name-collision",
    .summary = "A symbol call gets a host variable, a local, a member or an allocated pointer as its symbol.",
    .details = "Only a `__constant__`, `__device__` or `__managed__` variable is a symbol. Anything else "
               "compiles, returns an error and "
               "copies nothing. Swapped arguments are the same fault.\n\nIt is silent for references and "
               "parameters that may be bound to a symbol.",
    .faulty =
        "int *data;\ncudaMalloc(&data, sizeof value);\ncudaMemcpyToSymbol(data, &value, sizeof value);\n",
    .mended = "int *data;\ncudaMalloc(&data, sizeof value);\ncudaMemcpy(data, &value, sizeof value, "
              "cudaMemcpyHostToDevice);\n",
    .fix = "For a pointer from `cudaMalloc`, the call becomes `cudaMemcpy`. It is unsafe, since a symbol may "
           "have been meant.",
};
