#include "analysis/code/print.h"
#include <ctype.h>
#include <inttypes.h>

static void print_operand(Buffer *output, const Body *body, Operand operand) {
  static const char *const suffixes[] = {"", "", "", ":size", ":pointer-size", ":container-size", ":length"};
  if (!(operand & CONSTANT_OPERAND)) {
    buffer_printf(output, "r%u", operand);
    return;
  }
  Constant constant = body->constants.items[operand & ~CONSTANT_OPERAND];
  if (constant.kind == CONSTANT_FLOAT)
    buffer_printf(output, "%#g", float_of(constant.number));
  else
    buffer_printf(output, "%" PRId64 "%s", constant.number, suffixes[constant.kind]);
}

static void print_call(Buffer *output, const Body *body, const Instruction *call) {
  static const char *const kinds[] = {"",        "library ", "pointer ", "virtual ",
                                      "kernel ", "assembly", "unread",   ""};
  const Callee *callee = &body->callees.items[call->index];
  buffer_printf(output, " %s%s", kinds[callee->kind], callee->name);
  if (callee->kind == CALLS_POINTER || callee->kind == CALLS_KERNEL) {
    buffer_putc(output, '@');
    print_operand(output, body, call->b);
  }
  buffer_putc(output, '(');
  EACH_REF (argument, callee->arguments) {
    buffer_puts(output, argument == callee->arguments.items ? "" : ", ");
    print_operand(output, body, argument->value);
  }
  buffer_putc(output, ')');
  if (body->types.items[callee->result_type].is_record && call->scalar == SCALAR_NONE) {
    buffer_puts(output, " into ");
    print_operand(output, body, call->a);
  }
}

static void print_operands(Buffer *output, const Body *body, const Instruction *instruction) {
  static const char *const signs[] = {"+",  "-",   "*",   "/",  "%",  "&", "|",  "^", "<<",
                                      ">>", "min", "max", "==", "!=", "<", ">=", ">", "<="};
  unsigned uses = opcode_uses(instruction->opcode);
  bool has_sign = instruction->opcode == OP_CALCULATE || instruction->opcode == OP_BRANCH;
  if (uses & READS_A) {
    buffer_putc(output, ' ');
    print_operand(output, body, instruction->a);
  }
  if ((instruction->opcode == OP_LOAD || instruction->opcode == OP_STORE) && instruction->number)
    buffer_printf(output, "%+" PRId64, instruction->number);
  if (uses & READS_B) {
    buffer_printf(output, has_sign ? " %s " : "%s ", has_sign ? signs[instruction->operation] : ",");
    print_operand(output, body, instruction->b);
  }
}

static void print_details(Buffer *output, const Body *body, const Instruction *instruction) {
  static const char *const figures[] = {"threadIdx", "blockIdx", "blockDim", "gridDim"};
  uint32_t index = instruction->index;
  switch (instruction->opcode) {
  case OP_ELEMENT:
  case OP_COPY:
  case OP_CLEAR:
  case OP_FORGET:
    buffer_printf(output, ", %" PRId64 " bytes", instruction->number);
    break;
  case OP_LOCAL:
  case OP_VIEW:
    buffer_printf(output, " as %s %s", body->types.items[index].name,
                  instruction->opcode == OP_LOCAL ? body->names.items[instruction->number] : "");
    break;
  case OP_GLOBAL:
    buffer_printf(output, " %s", body->globals.items[index].name);
    break;
  case OP_FUNCTION:
  case OP_VTABLE:
    buffer_printf(output, " %s", body->callees.items[index].name);
    break;
  case OP_STRING:
    buffer_printf(output, " \"%s\"", body->names.items[index]);
    break;
  case OP_THREAD:
    buffer_printf(output, " %s.%c", figures[index], "xyz"[instruction->number]);
    break;
  case OP_BRANCH:
  case OP_JUMP:
  case OP_REPEAT:
    buffer_printf(output, " to %u", index);
    break;
  default:
    break;
  }
}

void body_print(Buffer *output, const Body *body) {
#define OPCODE_NAME(name, uses) #name,
  static const char *const opcodes[] = {OPCODES(OPCODE_NAME)};
  static const char *const scalars[] = {"",     ".bool", ".i8",      ".u8",  ".i16", ".u16", ".i32", ".u32",
                                        ".i64", ".u64",  ".pointer", ".f16", ".f32", ".f64", ".wide"};
  for (uint32_t at = 0; at < body->instructions.count; at++) {
    const Instruction *instruction = &body->instructions.items[at];
    buffer_printf(output, "%5u  ", at);
    if (opcode_uses(instruction->opcode) & SETS_RESULT &&
        (instruction->opcode != OP_CALL || instruction->scalar))
      buffer_printf(output, "r%u = ", instruction->result);
    for (const char *letter = opcodes[instruction->opcode]; *letter; letter++)
      buffer_putc(output, (char)tolower(*letter));
    buffer_puts(output, scalars[instruction->scalar]);
    if (instruction->opcode == OP_CALL)
      print_call(output, body, instruction);
    else
      print_operands(output, body, instruction);
    print_details(output, body, instruction);
    while (output->bytes[output->length - 1] == ' ')
      output->length--;
    buffer_putc(output, '\n');
  }
}
