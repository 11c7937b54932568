#include "analysis/rules/copies.h"
#include "base/strings.h"

static const char *describe_variable(Witness witness, const Pointer *named) {
  VariableIn in = pointer_variable(witness, named);
  if (!in.variable || in.variable->space != SPACE_HOST || in.variable->is_invalid)
    return NULL;
  if (in.module->unit->language == LANGUAGE_CUDA)
    return "a host variable";
  /* A host compiler sees no specifiers, so an external variable may be another unit's symbol. */
  return in.variable->is_external || in.module->unit->is_guessed
             ? NULL
             : "a plain static variable, since a host compiler builds this file and ignores CUDA's "
               "specifiers";
}

static bool is_device_buffer(const Pointer *pointer) {
  return pointer->storage == STORAGE_DEVICE || pointer->storage == STORAGE_DEVICE_VECTOR;
}

static const char *describe(Witness witness, const Pointer *named) {
  const Pointer *held = witness.event->held;
  if (is_device_buffer(named) || is_device_buffer(held))
    return "a pointer to device memory";
  if (is_text(named) || is_text(held))
    return NULL;
  switch (named->storage) {
  case STORAGE_SHARED:
    return "a __shared__ variable, which exists only while a block runs";
  case STORAGE_GLOBAL:
    return describe_variable(witness, named);
  case STORAGE_LOCAL:
    return "a local variable";
  case STORAGE_TEMPORARY:
    return is_pageable(held->storage) ? "a host address" : NULL;
  default:
    return *named->maker ? "allocated memory" : NULL;
  }
}

static Fix use_plain_copy(Check *check, Witness witness) {
  const Event *event = witness.event;
  WrittenCall call = written_call(check, witness, symbol_argument(event));
  Fix fix = {.title = "Use cudaMemcpy"};
  if (!is_word_in(event->callee, "cudaMemcpyToSymbol cudaMemcpyFromSymbol") || !call.count.path ||
      !amount_is(event->amounts[AMOUNT_OFFSET], 0))
    return fix;
  const char *direction = call.direction.path ? span_text(check->arena, check->sources, call.direction)
                          : event->kind == EVENT_UPLOAD ? "cudaMemcpyHostToDevice"
                                                        : "cudaMemcpyDeviceToHost";
  Span last = call.direction.path ? call.direction : call.offset.path ? call.offset : call.count;
  fix_replace(check->arena, &fix, call.name, "cudaMemcpy");
  fix_replace(check->arena, &fix, (Span){.path = last.path, .begin = call.count.end, .end = last.end},
              arena_printf(check->arena, ", %s", direction));
  return fix;
}

/* int *data;  cudaMalloc(&data, n);  cudaMemcpyToSymbol(data, ...); */
static void judge(Check *check, Witness witness) {
  const Event *event = witness.event;
  const Pointer *named = symbol_argument(event);
  const char *what = describe(witness, named);
  if (!what)
    return;
  const Variable *other = event->kind == EVENT_QUERY ? NULL : symbol_at(witness, data_argument(event));
  const char *remedy =
      other ? arena_printf(check->arena, "the arguments are swapped: '%s' belongs there", other->name)
            : "use cudaMemcpy for memory from cudaMalloc, or declare the variable __constant__ or __device__";
  Finding *finding =
      report_story(check, witness,
                   (Story){.span = call_span(witness, named->wrappers),
                           .subject = named->storage == STORAGE_TEMPORARY ? event->held : named},
                   "%s needs a __constant__ or __device__ variable as its symbol, but gets %s, so it fails "
                   "and copies nothing; %s",
                   event->callee, what, remedy);
  finding->symbol = other ? other->name : finding->symbol;
  if (!other && (is_device_buffer(named) || is_device_buffer(event->held)))
    add_fix(check, finding, use_plain_copy(check, witness));
}

static void check_not_a_symbol(Check *check) {
  judge_symbol_calls(check, judge);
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
