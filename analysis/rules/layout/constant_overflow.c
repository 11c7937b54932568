#include "analysis/findings/syntax.h"
#include "analysis/link/bank.h"
#include "analysis/rules/rule.h"
#include "analysis/source/wording.h"

#include <inttypes.h>

enum { SYMBOLS_NOTED = 4 };

static Fix move_to_global_memory(Check *check, const SymbolCopy *copy) {
  Fix fix = {.title = arena_printf(check->arena, "Make '%s' __device__", copy->variable->name)};
  Map done = {0};
  EACH (declarer, copy->declarers)
    EACH (declaration, declarer.variable->declarations) {
      Tokens statement = variable_statement(&check->scratch, check->sources, declaration);
      const Token *space = find_token(statement, "__constant__");
      if (!space)
        return (Fix){0};
      bool has_device = find_token(statement, "__device__");
      Span span = {.path = declaration.name.path,
                   .begin = space->begin,
                   .end = has_device ? space[1].begin : space->end};
      if (map_add(&check->scratch, &done, span_key(span)))
        fix_replace(check->arena, &fix, span, has_device ? "" : "__device__");
    }
  return fix;
}

static bool is_surely_linked(const Check *check, Bank bank) {
  EACH (copy, bank.copies)
    if (copy->module != bank.copies.items[0]->module &&
        (copy->module->is_doubtful || !(check->program->has_main || copy->module->seat.image)))
      return false;
  return true;
}

/* __constant__ float sines[12000], cosines[6000]; */
static void check_constant_overflow(Check *check) {
  Banks banks = program_banks(&check->scratch, check->program);
  EACH (bank, banks) {
    if (bank.bytes <= CONSTANT_BANK_BYTES || !is_surely_linked(check, bank))
      continue;
    const Variable *largest = bank.copies.items[0]->variable;
    Finding *finding = report(
        check, principal_span(largest->declarations), largest->name,
        "the constants of %s take %" PRId64
        " bytes and the GPU has %d, so the build fails; '%s' is the largest, at %s: make it __device__",
        bank.module->has_rdc
            ? (bank.module->seat.image && bank.module->seat.image->is_shared ? "this library"
                                                                             : "this program")
            : path_display(check->project->root, bank.module->unit->path),
        bank.bytes, CONSTANT_BANK_BYTES, largest->name, bytes_text(check->arena, largest->type->size));
    for (uint32_t i = 1; i < bank.copies.count && i <= SYMBOLS_NOTED; i++) {
      const Variable *other = bank.copies.items[i]->variable;
      add_note(check, finding, principal_span(other->declarations), "'%s' takes %s", other->name,
               bytes_text(check->arena, other->type->size));
    }
    add_fix(check, finding, move_to_global_memory(check, bank.copies.items[0]));
  }
}

const Rule rule_constant_overflow = {
    .name = "constant-overflow",
    .severity = SEVERITY_ERROR,
    .check = check_constant_overflow,
    .summary = "A unit, or under separate compilation a program, has more than 65,536 bytes of "
               "`__constant__` variables.",
    .details = "That is all the constant memory that a GPU module gets. Padding and unused variables "
               "count.\n\nWithout separate "
               "compilation each unit has 64 KiB of its own, so totals across units are not reported.",
    .faulty = "__constant__ float sines[12000];\n__constant__ float cosines[6000];\n",
    .mended = "__device__ float sines[12000];\n__constant__ float cosines[6000];\n",
    .fix =
        "The largest becomes `__device__`. Uploads work as before. It is unsafe, since reads may get slower.",
};
