#include "analysis/code/code.h"

unsigned opcode_uses(Opcode opcode) {
#define OPCODE_USES(name, uses) uses,
  static const uint8_t uses[] = {OPCODES(OPCODE_USES)};
  return uses[opcode];
}

/* Sizes stay far from overflow, whatever is multiplied by them later. */
#define LARGEST_SIZE (INT64_C(1) << 48)

static void codec_size(Codec *codec, int64_t *size) {
  codec_signed(codec, size);
  codec->failed |= *size < -LARGEST_SIZE || *size > LARGEST_SIZE;
}

static void codec_index(Codec *codec, uint32_t *index, uint32_t count) {
  CODEC_U32(codec, *index);
  codec->failed |= *index >= count;
}

static void codec_operand(Codec *codec, const Body *body, Operand *operand) {
  /* The flag goes to the lowest bit, which keeps most operands to a byte. */
  uint32_t folded = (uint32_t)(*operand & ~CONSTANT_OPERAND) << 1 | *operand >> 15;
  CODEC_UPTO(codec, folded, UINT16_MAX);
  *operand = (Operand)(folded >> 1 | (folded & 1) << 15);
  codec->failed |= folded >> 1 >= (folded & 1 ? body->constants.count : body->registers);
}

void codec_place(Codec *codec, Place *place) {
  int64_t begin = place->begin, length = ((int64_t)place->end - place->begin) * 2 + place->in_macro;
  codec_size(codec, &begin);
  codec_size(codec, &length);
  *place = (Place){(int32_t)begin, (int32_t)(begin + length / 2), length & 1};
}

static void codec_code_type(Codec *codec, CodeType *type, uint32_t place) {
  type->table = type - place;
  codec_string(codec, &type->name);
  codec_size(codec, &type->size);
  codec_size(codec, &type->alignment);
  codec_size(codec, &type->count);
  CODEC_UPTO(codec, type->scalar, SCALAR_WIDE);
  codec_index(codec, &type->element, place ? place : 1);
  CODEC_BITS(codec, &type->is_array, &type->is_record, &type->is_enum, &type->is_library, &type->is_trivial);
  if (!type->is_record)
    return;
  codec_hash(codec, &type->id);
  codec_index(codec, &type->policy, place ? place : 1);
  type->destructor = codec_unsigned(codec, type->destructor, UINT64_MAX);
  type->call = codec_unsigned(codec, type->call, UINT64_MAX);
}

static void codec_global(Codec *codec, const Body *body, Global *global) {
  codec_hash(codec, &global->id);
  codec_string(codec, &global->name);
  CODEC_UPTO(codec, global->space, SPACE_SHARED);
  codec_index(codec, &global->type, body->types.count);
  codec_size(codec, &global->alignment);
  CODEC_BITS(codec, &global->is_external, &global->is_const, &global->is_library, &global->is_in_function,
             &global->is_static_local);
}

static void codec_callee(Codec *codec, const Body *body, Callee *callee) {
  CODEC_UPTO(codec, callee->kind, NAMES_CLASS);
  callee->id = codec_unsigned(codec, callee->id, UINT64_MAX);
  codec_string(codec, &callee->name);
  codec_index(codec, &callee->result_type, body->types.count);
  codec_index(codec, &callee->owner_type, body->types.count);
  codec_strings(codec, &callee->virtual_names);
  CODEC_BOOL(codec, callee->is_method);
  codec_place(codec, &callee->name_place);
  CODEC_LENGTH(codec, callee->arguments);
  EACH_REF (argument, callee->arguments) {
    codec_operand(codec, body, &argument->value);
    codec_index(codec, &argument->type, body->types.count);
    codec_index(codec, &argument->parameter, body->parameters.count + 1);
    codec_size(codec, &argument->extent);
    CODEC_BITS(codec, &argument->is_address, &argument->is_reference, &argument->is_record,
               &argument->is_read_only);
    codec_place(codec, &argument->place);
  }
  codec->failed |= callee->arguments.count <
                   (callee->kind == CALLS_KERNEL ? LAUNCH_ARGUMENTS : callee->kind == CALLS_VIRTUAL);
}

static void codec_instruction(Codec *codec, const Body *body, Instruction *instruction) {
  CODEC_UPTO(codec, instruction->opcode, OPCODE_COUNT - 1);
  CODEC_UPTO(codec, instruction->scalar, SCALAR_WIDE);
  CODEC_UPTO(codec, instruction->flags, UINT8_MAX);
  CODEC_UPTO(codec, instruction->operation,
             instruction->opcode == OP_CONVERT ? SCALAR_WIDE : OPERATION_AT_MOST);
  unsigned uses = opcode_uses(instruction->opcode);
  if (uses & SETS_RESULT)
    codec_operand(codec, body, &instruction->result);
  if (uses & READS_A)
    codec_operand(codec, body, &instruction->a);
  if (uses & READS_B)
    codec_operand(codec, body, &instruction->b);
  codec->failed |= instruction->result >= CONSTANT_OPERAND;
  CODEC_U32(codec, instruction->index);
  codec_size(codec, &instruction->number);
  codec_place(codec, &instruction->place);
}

static void codec_body(Codec *codec, Body *body) {
  CODEC_UPTO(codec, body->registers, CONSTANT_OPERAND - 1);
  codec_strings(codec, &body->names);
  CODEC_LENGTH(codec, body->constants);
  EACH_REF (constant, body->constants) {
    codec_signed(codec, &constant->number);
    CODEC_UPTO(codec, constant->kind, CONSTANT_LENGTH);
    CODEC_UPTO(codec, constant->unit, INT32_MAX);
  }
  CODEC_LENGTH(codec, body->types);
  for (uint32_t i = 0; i < body->types.count; i++)
    codec_code_type(codec, &body->types.items[i], i);
  CODEC_LENGTH(codec, body->globals);
  EACH_REF (global, body->globals)
    codec_global(codec, body, global);
  CODEC_LENGTH(codec, body->parameters);
  EACH_REF (parameter, body->parameters) {
    codec_string(codec, &parameter->name);
    CODEC_UPTO(codec, parameter->scalar, SCALAR_WIDE);
    codec_index(codec, &parameter->type, body->types.count);
    codec_place(codec, &parameter->place);
  }
  CODEC_LENGTH(codec, body->callees);
  EACH_REF (callee, body->callees)
    codec_callee(codec, body, callee);
  CODEC_LENGTH(codec, body->instructions);
  EACH_REF (instruction, body->instructions)
    codec_instruction(codec, body, instruction);
}

void body_encode(Body *body, Buffer *output) {
  Codec codec = codec_encoder(output, NULL);
  codec_body(&codec, body);
  codec_finish(&codec);
}

static bool leads_to(const Body *body, uint32_t target, Opcode opcode) {
  return target < body->instructions.count && body->instructions.items[target].opcode == opcode;
}

static bool is_in_range(const Body *body, const Instruction *instruction, uint32_t at) {
  uint32_t index = instruction->index;
  bool counts_registers = instruction->number >= 0 && instruction->number <= body->registers;
  switch (instruction->opcode) {
  case OP_LOCAL:
    return index < body->types.count && instruction->number >= 0 && instruction->number < body->names.count;
  case OP_VIEW:
    return index < body->types.count;
  case OP_GLOBAL:
    return index < body->globals.count;
  case OP_FUNCTION:
  case OP_VTABLE:
  case OP_CALL:
    return index < body->callees.count;
  case OP_STRING:
  case OP_LOAD:
    return index < body->names.count;
  case OP_THREAD:
    return index <= GRID_EXTENT && instruction->number >= 0 && instruction->number < 3;
  case OP_COPY:
  case OP_CLEAR:
  case OP_FORGET:
    return instruction->number >= 0;
  case OP_BRANCH:
    return index > at && leads_to(body, index, OP_LABEL) && instruction->operation >= OPERATION_EQUAL;
  case OP_JUMP:
    return index > at && leads_to(body, index, OP_LABEL);
  case OP_LABEL:
    return counts_registers;
  case OP_LOOP:
    return counts_registers && index > at && leads_to(body, index, OP_REPEAT) &&
           body->instructions.items[index].index == at;
  case OP_REPEAT:
    return index < at && leads_to(body, index, OP_LOOP) && body->instructions.items[index].index == at;
  default:
    return true;
  }
}

static bool is_sound(const Body *body) {
  for (uint32_t at = 0; at < body->instructions.count; at++)
    if (!is_in_range(body, &body->instructions.items[at], at) ||
        (body->instructions.items[at].opcode == OP_RETURN) != (at + 1 == body->instructions.count))
      return false;
  return body->instructions.count && body->types.count && body->names.count &&
         body->registers > body->parameters.count;
}

Body *body_decode(Arena *arena, Bytes encoded) {
  Body *body = NEW(arena, Body);
  Codec codec = codec_decoder(arena, encoded.bytes, encoded.length, NULL);
  codec_body(&codec, body);
  return codec_finish(&codec) && is_sound(body) ? body : NULL;
}
