#include "analysis/extract/lower/objects.h"
#include "analysis/extract/lower/types.h"

Location location_at(Result address, CXType type) {
  return (Location){.base = address.operand, .type = type};
}

static int64_t lowest_bit(int64_t number) {
  return (int64_t)((uint64_t)number & -(uint64_t)number);
}

Location location_within(Location whole, int64_t offset, CXType type) {
  return (Location){.base = whole.base,
                    .offset = whole.offset + offset,
                    .type = type,
                    .is_whole = true,
                    .alignment = lowest_bit(
                        offset | (whole.alignment > 0 ? whole.alignment : type_alignment(whole.type)) | 16),
                    .is_packed = whole.is_packed || (type_alignment(whole.type) < type_alignment(type)),
                    .element = whole.element};
}

Location unknown_location(Builder *builder, CXType type) {
  return location_at(emit_unknown(builder, SCALAR_POINTER), type);
}

Location new_object(Builder *builder, CXType type, const char *name) {
  int64_t size = size_of(builder, type);
  Result bytes =
      size == UNKNOWN ? emit_unknown(builder, SCALAR_I64) : make_integer(builder, SCALAR_I64, size);
  Instruction local = {.opcode = OP_LOCAL,
                       .scalar = SCALAR_POINTER,
                       .a = bytes.operand,
                       .index = type_index(builder, type),
                       .number = name_index(builder, name)};
  return (Location){.base = emit_result(builder, local).operand, .type = type, .is_whole = true};
}

Location new_temporary(Builder *builder, CXType type) {
  Location temporary = new_object(builder, type, "");
  add_cleanup(builder, temporary);
  return temporary;
}

Result address_of(Builder *builder, Location location) {
  Result base = {location.base, SCALAR_POINTER};
  if (location.is_register && location.base & CONSTANT_OPERAND) {
    Location copy = new_object(builder, location.type, "");
    emit_store(builder, copy, (Result){location.base, scalar_of_type(location.type)});
    return address_of(builder, copy);
  }
  if (location.is_register)
    map_add(builder->arena, builder->in_memory, location.variable);
  return location.offset ? emit_calculation(builder, OPERATION_ADD, base,
                                            make_integer(builder, SCALAR_I64, location.offset))
                         : base;
}

/* Whatever the object holds may change through the address that is lost here. */
static Location lose_track(Builder *builder, Location object, CXType type) {
  Callee unknown = {.kind = CALLS_LIBRARY, .name = "(cast)"};
  PUSH(builder->arena, unknown.arguments,
       (Argument){.value = address_of(builder, object).operand, .is_address = true});
  return location_at(emit_plain_call(builder, unknown, SCALAR_POINTER), type);
}

Location convert_to_class(Builder *builder, Location object, CXType class) {
  if (object.type.kind != CXType_Record || class.kind != CXType_Record)
    return lose_track(builder, object, class);
  int64_t up = base_offset_in(builder_classes(builder), object.type, class);
  int64_t down = up == UNKNOWN ? base_offset_in(builder_classes(builder), class, object.type) : UNKNOWN;
  if (up == UNKNOWN && down == UNKNOWN)
    return lose_track(builder, object, class);
  object.is_whole &= is_same_type(object.type, class);
  object.offset += up == UNKNOWN ? -down : up;
  object.type = class;
  return object;
}

static uint8_t alignment_bits(CXType type) {
  int64_t alignment = type_alignment(type);
  return alignment > 1 ? (uint8_t)__builtin_ctzll((uint64_t)(alignment < 16 ? alignment : 16)) : 0;
}

static void mark_accessed(Builder *builder, Location location) {
  Instruction *element = location.element ? &builder->body.instructions.items[location.element - 1] : NULL;
  if (element && element->opcode == OP_ELEMENT)
    element->flags |= IS_ACCESSED;
}

static Instruction access_to(Builder *builder, Opcode opcode, Location location, Scalar scalar) {
  mark_accessed(builder, location);
  uint8_t flags =
      (clang_isVolatileQualifiedType(location.type) ? IS_VOLATILE : 0) | (location.is_named ? IS_NAMED : 0);
  int64_t needed = location.alignment > scalar_size(scalar) ? location.alignment : scalar_size(scalar);
  uint8_t alignment = location.is_packed ? 0 : (uint8_t)__builtin_ctzll((uint64_t)needed | 16);
  return (Instruction){.opcode = opcode,
                       .scalar = scalar,
                       .flags = flags,
                       .alignment = alignment,
                       .a = location.base,
                       .number = location.offset};
}

Result emit_load(Builder *builder, Location location, Scalar scalar) {
  if (location.is_register)
    return (Result){location.base, scalar};
  if (location.is_bit_field || !scalar)
    return emit_unknown(builder, scalar);
  Instruction load = access_to(builder, OP_LOAD, location, scalar);
  load.index = name_index(builder, location.member);
  return emit_result(builder, load);
}

void emit_store(Builder *builder, Location location, Result value) {
  if (location.is_register) {
    Binding *binding = map_get(&builder->bindings, location.variable);
    if (binding)
      binding->is_unchanged_parameter = false;
    if (!(location.base & CONSTANT_OPERAND))
      emit_move(builder, location.base, value, IS_NAMED);
  } else if (location.is_bit_field || !value.scalar) {
    emit(builder,
         (Instruction){.opcode = OP_FORGET, .a = address_of(builder, location).operand, .number = 1});
  } else {
    Instruction store = access_to(builder, OP_STORE, location, value.scalar);
    store.b = value.operand;
    emit(builder, store);
  }
}

void emit_fill(Builder *builder, Opcode opcode, Location location) {
  Scalar scalar = scalar_of_type(location.type);
  int64_t size = size_of(builder, location.type);
  if (scalar || location.is_register)
    emit_store(builder, location,
               opcode == OP_CLEAR ? make_integer(builder, scalar, 0) : emit_unknown(builder, scalar));
  else if (size == UNKNOWN)
    lose_track(builder, location, location.type);
  else
    emit(builder,
         (Instruction){.opcode = opcode, .a = address_of(builder, location).operand, .number = size});
}

Argument address_argument(Builder *builder, Location location) {
  int64_t size =
      location.is_whole || location.type.kind == CXType_Record ? size_of(builder, location.type) : 0;
  return (Argument){.value = address_of(builder, location).operand,
                    .type = type_index(builder, location.type),
                    .extent = size > 0 ? size : 0,
                    .is_address = true,
                    .is_reference = true,
                    .place = builder->place};
}

Result emit_call(Builder *builder, Callee callee, Scalar result, Operand slot, Operand pointer) {
  if (builder->is_reachable)
    PUSH(builder->arena, builder->body.callees, callee);
  return emit_result(builder, (Instruction){.opcode = OP_CALL,
                                            .scalar = result,
                                            .a = slot,
                                            .b = pointer,
                                            .index = builder->body.callees.count - 1});
}

Result emit_plain_call(Builder *builder, Callee callee, Scalar result) {
  callee.name_place = builder->place;
  return emit_call(builder, callee, result, RESULT_REGISTER, RESULT_REGISTER);
}

uint32_t begin_loop(Builder *builder, uint8_t flags) {
  uint32_t start = builder->is_reachable ? builder->body.instructions.count : UINT32_MAX;
  emit(builder, (Instruction){.opcode = OP_LOOP, .flags = flags, .number = builder->registers});
  return start;
}

void end_loop(Builder *builder, uint32_t start) {
  if (start == UINT32_MAX) {
    builder->is_unreadable |= builder->is_reachable; /* a jump led into its middle */
    return;
  }
  builder->body.instructions.items[start].index = builder->body.instructions.count;
  builder->is_reachable = true;
  emit(builder, (Instruction){.opcode = OP_REPEAT, .index = start});
  builder->is_reachable = false;
}

CountedLoop begin_counting(Builder *builder, Result count) {
  CountedLoop loop = {.counter = {new_register(builder), SCALAR_I64}};
  emit_move(builder, loop.counter.operand, make_integer(builder, SCALAR_I64, 0), 0);
  loop.exit = new_label(builder);
  loop.start = begin_loop(builder, STEPS_EVENLY);
  emit_branch(builder, OPERATION_AT_LEAST, loop.counter, count, loop.exit, IS_LOOP_TEST);
  return loop;
}

void end_counting(Builder *builder, CountedLoop loop) {
  emit_move(builder, loop.counter.operand,
            emit_calculation(builder, OPERATION_ADD, loop.counter, make_integer(builder, SCALAR_I64, 1)), 0);
  end_loop(builder, loop.start);
  place_label(builder, loop.exit);
}

Location element_at(Builder *builder, Result start, Result index, CXType element, int64_t bound) {
  int64_t size = element.kind == CXType_Void ? 1 : size_of(builder, element);
  if (size == UNKNOWN)
    index = emit_unknown(builder, SCALAR_I64);
  Instruction step = {.opcode = OP_ELEMENT,
                      .scalar = SCALAR_POINTER,
                      .a = start.operand,
                      .b = index.operand,
                      .number = size == UNKNOWN ? 1 : size,
                      .index = bound > 0 && bound < INT32_MAX ? (uint32_t)bound : 0};
  Location location = location_at(emit_result(builder, step), element);
  location.element = builder->is_reachable ? builder->body.instructions.count : 0;
  return location;
}

static void emit_bytes_copy(Builder *builder, Location target, Location source) {
  int64_t size = size_of(builder, target.type);
  Scalar scalar = scalar_of_type(target.type);
  if (scalar) {
    emit_store(builder, target, emit_load(builder, source, scalar));
  } else if (size == UNKNOWN) {
    lose_track(builder, source, source.type);
    lose_track(builder, target, target.type);
  } else {
    mark_accessed(builder, target);
    mark_accessed(builder, source);
    Operand to = address_of(builder, target).operand, from = address_of(builder, source).operand;
    emit(builder,
         (Instruction){.opcode = OP_COPY,
                       .alignment = target.is_packed || source.is_packed ? 0 : alignment_bits(target.type),
                       .a = to,
                       .b = from,
                       .number = size});
  }
}

static void emit_special_for_each(Builder *builder, SpecialRole role, Location target, Location source) {
  CXType element = type_target(target.type);
  int64_t count = clang_getArraySize(target.type);
  Result to = address_of(builder, target), from = address_of(builder, source);
  CountedLoop loop = begin_counting(builder, count < 0 ? emit_unknown(builder, SCALAR_I64)
                                                       : make_integer(builder, SCALAR_I64, count));
  Location each = element_at(builder, to, loop.counter, element, 0);
  emit_special(builder, role, each, element_at(builder, from, loop.counter, element, 0));
  end_counting(builder, loop);
}

void emit_special(Builder *builder, SpecialRole role, Location target, Location source) {
  static const char *const names[] = {"(construct)", "(copy)",        "(move)",
                                      "(assign)",    "(move-assign)", "(destroy)"};
  bool has_source = role != ROLE_CONSTRUCT && role != ROLE_DESTROY;
  if (is_trivial(builder_classes(builder), target.type, role)) {
    if (has_source)
      emit_bytes_copy(builder, target, source);
    return;
  }
  if (type_is_array(target.type)) {
    emit_special_for_each(builder, role, target, has_source ? source : target);
    return;
  }
  const Class *class = class_of(builder_classes(builder), target.type);
  Callee callee = {.kind = class->is_library ? CALLS_LIBRARY : CALLS_ROUTINE,
                   .id = class->is_library ? 0 : special_routine(builder, class, role),
                   .name = arena_printf(builder->arena, "%s::%s", class->family, names[role]),
                   .is_method = true};
  PUSH(builder->arena, callee.arguments, address_argument(builder, target));
  if (has_source) {
    PUSH(builder->arena, callee.arguments, address_argument(builder, source));
    LAST(callee.arguments).is_read_only = role == ROLE_COPY || role == ROLE_ASSIGN;
  }
  emit_plain_call(builder, callee, SCALAR_NONE);
}

void add_cleanup(Builder *builder, Location object) {
  if (!is_trivial(builder_classes(builder), object.type, ROLE_DESTROY))
    PUSH(builder->arena, builder->cleanups, (Cleanup){object.base, object.type});
}

void emit_cleanups(Builder *builder, uint32_t kept) {
  for (uint32_t i = builder->cleanups.count; i > kept && builder->is_reachable; i--) {
    Location object = {.base = builder->cleanups.items[i - 1].address,
                       .type = builder->cleanups.items[i - 1].type};
    emit_special(builder, ROLE_DESTROY, object, object);
  }
}

Binding *bind_variable(Builder *builder, CXCursor declaration, Location location) {
  Binding *binding = NEW(builder->arena, Binding);
  location.variable = declaration_key(declaration);
  location.is_named = true;
  *binding = (Binding){.key = location.variable, .declaration = declaration, .location = location};
  map_put(builder->arena, &builder->bindings, binding->key, binding);
  PUSH(builder->arena, builder->scope, binding);
  return binding;
}
