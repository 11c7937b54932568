#include "analysis/link/bank.h"

#include <string.h>

int64_t constant_bytes(const Program *program, const Module *module) {
  int64_t total = 0;
  EACH (copy, program->copies) {
    const Variable *variable = copy->variable;
    if (!share_a_bank(module, copy->module) || variable->space != SPACE_CONSTANT ||
        variable->type->size == UNKNOWN || !definition_in(variable->declarations))
      continue;
    int64_t alignment = variable->alignment > 0 ? variable->alignment : 1;
    total = (total + alignment - 1) / alignment * alignment + variable->type->size;
  }
  return total;
}

static int largest_first(const void *a, const void *b) {
  const Variable *first = (*(const SymbolCopy *const *)a)->variable,
                 *second = (*(const SymbolCopy *const *)b)->variable;
  int order = ORDER(second->type->size, first->type->size);
  return order ? order : strcmp(first->qualified_name, second->qualified_name);
}

Bank constant_bank(Arena *arena, const Program *program, const Module *module) {
  Bank bank = {.program = program, .module = module, .bytes = constant_bytes(program, module)};
  EACH (copy, program->copies)
    if (share_a_bank(module, copy->module) && copy->variable->space == SPACE_CONSTANT &&
        copy->variable->type->size != UNKNOWN && definition_in(copy->variable->declarations))
      PUSH(arena, bank.copies, copy);
  SORT(bank.copies, largest_first);
  return bank;
}

Banks program_banks(Arena *arena, const Program *program) {
  Banks banks = {0};
  Map done = {0};
  EACH (copy, program->copies) {
    const Module *module = copy->module;
    if (copy->variable->space != SPACE_CONSTANT ||
        !map_add(arena, &done, module->has_rdc ? POINTER_KEY(module->seat.device_link) : POINTER_KEY(module)))
      continue;
    Bank bank = constant_bank(arena, program, module);
    if (bank.copies.count)
      PUSH(arena, banks, bank);
  }
  return banks;
}
