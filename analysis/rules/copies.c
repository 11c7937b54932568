#include "analysis/rules/copies.h"

#include "base/strings.h"

static void add_places(Check *check, Finding *finding, const Module *module, const Transfer *transfer) {
  const Transfer *innermost = transfer;
  while (innermost->site.inner)
    innermost = &module->facts->transfers.items[innermost->site.inner - 1];
  if (innermost != transfer)
    add_note(check, finding, innermost->site.span, "the call that it leads to");
}

void judge_transfers(Check *check, Judge *judge) {
  EACH (module, check->program->modules) {
    bool *is_settled = NEW_ARRAY(&check->scratch, bool, module->facts->transfers.count);
    for (uint32_t i = 0; i < module->facts->transfers.count; i++) {
      const Transfer *transfer = &module->facts->transfers.items[i];
      is_settled[i] =
          transfer->site.is_dead || (transfer->site.inner && is_settled[transfer->site.inner - 1]);
      Finding *finding = is_settled[i] ? NULL : judge(check, module, transfer);
      if (finding) {
        is_settled[i] = true;
        add_places(check, finding, module, transfer);
      }
    }
  }
}

const Variable *symbol_of(const Module *module, const TransferOperand *operand) {
  const Copy *copy = operand->origin == OLD_ORIGIN_VARIABLE ? module->copies[operand->variable->index] : NULL;
  return !copy || copy->variable->is_invalid ? NULL : copy->variable;
}

const Variable *copied_symbol(const Module *module, const Transfer *transfer) {
  if (transfer->kind != TRANSFER_UPLOAD && transfer->kind != TRANSFER_DOWNLOAD)
    return NULL;
  return transfer_symbol(transfer)->offset == 0 ? symbol_of(module, transfer_symbol(transfer)) : NULL;
}

bool is_text(const TransferOperand *operand) {
  return operand->origin == OLD_ORIGIN_STRING || (operand->origin == OLD_ORIGIN_VECTOR && operand->type &&
                                                  ends_with(operand->type->name, "char") && !*operand->name);
}

const Type *scalar_of(const Type *type) {
  type = type ? type_innermost(type) : NULL;
  if (type && type->kind == TYPE_STRUCT && !type->span.path && type->members.count &&
      string_equal(type->members.items[0].name, "x"))
    type = type->members.items[0].type;
  return type && type_is_number(type) ? type : NULL;
}
