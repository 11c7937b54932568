#include "analysis/rules/copies.h"
#include "base/strings.h"

static const char *describe(const Module *module, const TransferOperand *target) {
  switch (target->origin) {
  case OLD_ORIGIN_LOCAL:
    return "the host's stack";
  case OLD_ORIGIN_VARIABLE:
    return module->unit->language == LANGUAGE_CUDA && target->variable->space == SPACE_HOST
               ? "a host variable"
               : NULL;
  case OLD_ORIGIN_MALLOC:
    return "memory from malloc";
  case OLD_ORIGIN_NEW:
    return "memory from new";
  case OLD_ORIGIN_VECTOR:
    return "a std::vector or std::string";
  case OLD_ORIGIN_STRING:
    return "a string literal of the host";
  default:
    return NULL;
  }
}

/* We do not trace which memory is registered, or what a replaced allocator hands out. */
static bool may_map_host_memory(const Program *program) {
  EACH (module, program->modules) {
    EACH (transfer, module->facts->transfers)
      if (transfer.kind == TRANSFER_REGISTER)
        return true;
    EACH (function, module->facts->functions)
      if (starts_with(function->qualified_name, "operator new"))
        return true;
  }
  return false;
}

static const Dereference *find_dereference(const Program *program, const Copy *copy, Id member) {
  EACH (declarer, copy->declarers)
    EACH_REF (use, declarer.module->facts->dereferences)
      if ((member ? use->member == member : use->variable == declarer.variable) &&
          reach_at(declarer.module, use->function, SIDE_DEVICE) & REACHED_BY_LAUNCH &&
          (!use->handover.callee ||
           handover_effects(program, declarer.module, use->handover) & (EFFECT_READ | EFFECT_WRITE)))
        return use;
  return NULL;
}

static bool may_be_replaced(const Copy *copy) {
  int writes = 0;
  EACH (use, copy->uses)
    writes += (use.effects & (EFFECT_UPLOAD | EFFECT_WRITE | EFFECT_LOCATE)) != 0;
  return writes > 1;
}

/* float *host = (float *)malloc(n);  cudaMemcpyToSymbol(samples, &host, sizeof host); */
static Finding *judge(Check *check, const Module *module, const Transfer *transfer) {
  const Variable *symbol = transfer->pointers.count ? copied_symbol(module, transfer) : NULL;
  if (!symbol || may_map_host_memory(check->program))
    return NULL;
  const Copy *copy = module->copies[transfer->destination.variable->index];
  EACH (pointer, transfer->pointers) {
    const char *memory = describe(module, &pointer.target);
    /* A struct's pointers are often uploaded as they are, and then patched one by one. */
    const Dereference *use = memory && !(pointer.member && may_be_replaced(copy))
                                 ? find_dereference(check->program, copy, pointer.member)
                                 : NULL;
    if (!use)
      continue;
    Finding *finding = report(
        check, transfer->site.span, symbol->name,
        "'%s%s%s' gets an address in %s, which the GPU cannot reach, so the kernel that follows it crashes; "
        "copy the data to memory from cudaMalloc and upload that pointer",
        symbol->name, pointer.member ? "." : "", pointer.member_name, memory);
    add_note(check, finding, pointer.target.source, "the host memory");
    add_note(check, finding, use->span, "device code follows the pointer here");
    return finding;
  }
  return NULL;
}

static void check_host_pointer(Check *check) {
  judge_transfers(check, judge);
}

const Rule rule_host_pointer = {
    .name = "host-pointer",
    .severity = SEVERITY_WARNING,
    .check = check_host_pointer,
    .summary =
        "A pointer to ordinary host memory is uploaded, alone or as a member, and device code follows it.",
    .details =
        "On most systems the GPU cannot reach the stack, a string literal, or memory from `malloc`, `new`, "
        "`std::vector` or `std::string`.\n\nIt is silent for "
        "pinned, managed, replaced, unknown or never-followed pointers, and in programs that call "
        "`cudaHostRegister`. Turn it off "
        "if your systems share all memory with the GPU (HMM or ATS).",
    .faulty = "float *samples = (float *)malloc(bytes);\ncudaMemcpyToSymbol(d_samples, &samples, sizeof "
              "samples);\n",
    .mended = "float *samples;\ncudaMalloc(&samples, bytes);\ncudaMemcpyToSymbol(d_samples, &samples, sizeof "
              "samples);\n",
};
