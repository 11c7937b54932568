#include "analysis/extract/lower/builder.h"

enum { MOST_OPERANDS = CONSTANT_OPERAND - 2, MOST_INSTRUCTIONS = 200000 };

Pass *builder_pass(const Builder *builder) {
  return builder->lowering->collector->pass;
}

Classes *builder_classes(const Builder *builder) {
  return &builder->lowering->classes;
}

Span syntax_span(Builder *builder, Syntax *syntax) {
  if (!syntax->has_span)
    syntax->span = locate_extent(&builder_pass(builder)->locator, syntax->cursor);
  syntax->has_span = true;
  return syntax->span;
}

Place place_of_span(const Builder *builder, Span span) {
  if (builder->is_place_fixed || !span.path || span.path != builder->anchor.path)
    return builder->place;
  return (Place){(int32_t)(span.begin - builder->anchor.begin), (int32_t)(span.end - builder->anchor.begin),
                 span.in_macro};
}

Place place_of(Builder *builder, Syntax *syntax) {
  return builder->is_place_fixed ? builder->place : place_of_span(builder, syntax_span(builder, syntax));
}

void stand_at(Builder *builder, Syntax *syntax) {
  builder->place = place_of(builder, syntax);
}

void mark_dead(Builder *builder, const Syntax *syntax) {
  map_add(&builder_pass(builder)->scratch, &builder->lowering->dead, POINTER_KEY(syntax->cursor.data[1]));
}

void want_routine(Builder *builder, Id id, Wanted wanted) {
  Arena *arena = &builder_pass(builder)->scratch;
  if (map_add(arena, &builder->lowering->done, id))
    PUSH(arena, builder->lowering->wanted, wanted);
}

Operand new_register(Builder *builder) {
  builder->is_unreadable |= builder->registers == MOST_OPERANDS;
  builder->registers += builder->registers < MOST_OPERANDS;
  if (builder->registers > builder->body.registers)
    builder->body.registers = builder->registers;
  return (Operand)(builder->registers - 1);
}

void emit(Builder *builder, Instruction instruction) {
  /* Most instructions are never pointed at, and a place would be half of their bytes. */
  bool has_place = instruction.opcode != OP_LABEL && instruction.opcode != OP_JUMP &&
                   instruction.opcode != OP_THREAD && (instruction.opcode != OP_VIEW || instruction.flags);
  instruction.place = has_place ? builder->place : (Place){0};
  builder->is_unreadable |= builder->body.instructions.count > MOST_INSTRUCTIONS;
  if (builder->is_reachable)
    PUSH(builder->arena, builder->body.instructions, instruction);
}

Result emit_result(Builder *builder, Instruction instruction) {
  instruction.result = new_register(builder);
  emit(builder, instruction);
  return (Result){instruction.result, instruction.scalar};
}

void emit_move(Builder *builder, Operand target, Result value, uint8_t flags) {
  emit(builder,
       (Instruction){
           .opcode = OP_MOVE, .scalar = value.scalar, .flags = flags, .result = target, .a = value.operand});
}

Result emit_unknown(Builder *builder, Scalar scalar) {
  return emit_result(builder, (Instruction){.opcode = OP_UNKNOWN, .scalar = scalar});
}

uint32_t name_index(Builder *builder, const char *name) {
  if (!name || !*name)
    return 0;
  PUSH(builder->arena, builder->body.names, name);
  return builder->body.names.count - 1;
}

Result make_constant(Builder *builder, Scalar scalar, Constant constant) {
  constant.kind = scalar_is_float(scalar)           ? CONSTANT_FLOAT
                  : constant.kind == CONSTANT_FLOAT ? CONSTANT_PLAIN
                                                    : constant.kind;
  Hash key = hash_combine((uint64_t)constant.number, (uint64_t)constant.unit << 8 | constant.kind);
  Operand *operand = map_get(&builder->constants, key);
  if (!operand && builder->body.constants.count == MOST_OPERANDS)
    return emit_unknown(builder, scalar);
  if (!operand) {
    map_put(builder->arena, &builder->constants, key, operand = NEW(builder->arena, Operand));
    *operand = (Operand)(CONSTANT_OPERAND | builder->body.constants.count);
    PUSH(builder->arena, builder->body.constants, constant);
  }
  return (Result){*operand, scalar};
}

Result make_integer(Builder *builder, Scalar scalar, int64_t number) {
  return make_constant(builder, scalar,
                       (Constant){.number = scalar_is_float(scalar) ? float_bits((double)number) : number});
}

const Constant *constant_of(const Builder *builder, Result value) {
  return value.operand & CONSTANT_OPERAND ? &builder->body.constants.items[value.operand & ~CONSTANT_OPERAND]
                                          : NULL;
}

/* A count that a sizeof has gone into stays one of bytes, unless another sizeof divides it out again. */
static Constant kind_after(Operation operation, Constant a, Constant b) {
  bool is_size = a.kind >= CONSTANT_SIZE && a.kind <= CONSTANT_CONTAINER_SIZE;
  bool by_size = b.kind >= CONSTANT_SIZE && b.kind <= CONSTANT_CONTAINER_SIZE;
  if (operation >= OPERATION_EQUAL || (operation == OPERATION_DIVIDE && by_size))
    return (Constant){.kind = operation == OPERATION_DIVIDE && is_size ? CONSTANT_LENGTH : CONSTANT_PLAIN};
  if (is_size || by_size)
    return is_size && by_size && a.unit != b.unit ? (Constant){.kind = CONSTANT_SIZE} : is_size ? a : b;
  return (Constant){.kind = a.kind == CONSTANT_LITERAL && b.kind == CONSTANT_LITERAL ? CONSTANT_LITERAL
                                                                                     : CONSTANT_PLAIN};
}

Result emit_calculation(Builder *builder, Operation operation, Result a, Result b) {
  Scalar scalar = operation >= OPERATION_EQUAL ? SCALAR_BOOL : a.scalar;
  const Constant *left = constant_of(builder, a), *right = constant_of(builder, b);
  int64_t number, exact;
  /* What wraps or rounds down is left to the interpreter, which keeps the place where that happened. */
  bool is_lossy = left && right && scalar_is_integer(a.scalar) &&
                  ((operation == OPERATION_DIVIDE && right->number > 1 && left->number > right->number &&
                    left->number % right->number) ||
                   (operation == OPERATION_MULTIPLY && a.scalar == SCALAR_I32 &&
                    !__builtin_mul_overflow(left->number, right->number, &exact) && exact != (int32_t)exact));
  if (left && right && !is_lossy &&
      scalar_calculate(operation, a.scalar, left->number, right->number, &number)) {
    Constant folded = kind_after(operation, *left, *right);
    folded.number = number;
    return make_constant(builder, scalar, folded);
  }
  Instruction instruction = {
      .opcode = OP_CALCULATE, .scalar = a.scalar, .operation = operation, .a = a.operand, .b = b.operand};
  return (Result){emit_result(builder, instruction).operand, scalar};
}

static bool keeps_bits(Scalar from, Scalar to) {
  if (from == to || !from || !to)
    return true;
  if (from > SCALAR_POINTER || to > SCALAR_POINTER || to == SCALAR_BOOL || to == SCALAR_POINTER)
    return false;
  return from == SCALAR_BOOL || scalar_size(to) == 8 ||
         (scalar_size(to) > scalar_size(from) && scalar_is_signed(to) >= scalar_is_signed(from));
}

Result emit_conversion(Builder *builder, Result value, Scalar to) {
  const Constant *constant = constant_of(builder, value);
  Constant converted = constant ? *constant : (Constant){0};
  if (keeps_bits(value.scalar, to))
    return (Result){value.operand, to};
  if (constant && scalar_convert(value.scalar, to, constant->number, &converted.number))
    return make_constant(builder, to, converted);
  return emit_result(
      builder, (Instruction){.opcode = OP_CONVERT, .scalar = to, .from = value.scalar, .a = value.operand});
}

Label *new_label(Builder *builder) {
  Label *label = NEW(builder->arena, Label);
  *label = (Label){.registers = builder->registers, .cleanups = builder->cleanups.count};
  return label;
}

void place_label(Builder *builder, Label *label) {
  label->is_placed = true;
  if (!label->jumps.count)
    return;
  EACH (jump, label->jumps)
    builder->body.instructions.items[jump].index = builder->body.instructions.count;
  builder->is_reachable = true;
  emit(builder, (Instruction){.opcode = OP_LABEL, .number = label->registers});
}

static void emit_toward(Builder *builder, Instruction jump, Label *label) {
  builder->is_unreadable |= label->is_placed;
  if (builder->is_reachable)
    PUSH(builder->arena, label->jumps, builder->body.instructions.count);
  emit(builder, jump);
}

void emit_jump(Builder *builder, Label *label) {
  emit_toward(builder, (Instruction){.opcode = OP_JUMP}, label);
  builder->is_reachable = false;
}

void emit_branch(Builder *builder, Operation comparison, Result a, Result b, Label *label, uint8_t flags) {
  const Constant *left = constant_of(builder, a), *right = constant_of(builder, b);
  int64_t holds;
  if (!left || !right || !scalar_calculate(comparison, a.scalar, left->number, right->number, &holds))
    emit_toward(builder,
                (Instruction){.opcode = OP_BRANCH,
                              .scalar = a.scalar,
                              .flags = flags,
                              .operation = comparison,
                              .a = a.operand,
                              .b = b.operand},
                label);
  else if (holds)
    emit_jump(builder, label);
}

void emit_stop(Builder *builder) {
  emit(builder, (Instruction){.opcode = OP_STOP});
  builder->is_reachable = false;
}
