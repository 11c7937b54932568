#include "analysis/rules/copies.h"

/* The member that a copy of one scalar lands on. */
static const Type *part_at(const Type *type, int64_t offset, int64_t count) {
  type = type_innermost(type);
  if (type->kind == TYPE_STRUCT && type->size > 0 && type->span.path)
    EACH (member, type->members) {
      int64_t inside = offset % type->size - member.bit_offset / 8;
      if (member.bit_offset != UNKNOWN && !member.bit_width && inside >= 0 &&
          count <= member.type->size - inside)
        return part_at(member.type, inside, count);
    }
  return type;
}

static Element as_element(const Type *type) {
  Scalar scalar = type->kind == TYPE_FLOAT                       ? (type->size == 4   ? SCALAR_F32
                                                                    : type->size == 8 ? SCALAR_F64
                                                                                      : SCALAR_F16)
                  : type->kind == TYPE_INTEGER && type->size > 1 ? SCALAR_I32
                                                                 : SCALAR_NONE;
  return (Element){.name = type->name, .size = type->size, .scalar = scalar};
}

/* The kind of number at one end. A buffer's own type counts only if all its elements are copied, since a pool
 * holds many. */
static Element numbers_at(Witness witness, const Pointer *end) {
  const Event *event = witness.event;
  const Amount *count = event->amounts[AMOUNT_COUNT], *offset = event->amounts[AMOUNT_OFFSET];
  bool is_symbol = end == symbol_argument(event);
  const Pointer *other = end == event->first ? event->second : event->first;
  bool is_whole =
      amount_is_known(count) && amount_is_known(&end->size) &&
      (amount_at(count, 0) == amount_at(&end->size, 0) ||
       (end->element.size > 0 &&
        amount_at(count, 0) == amount_at(&end->size, 0) / end->element.size * other->element.size));
  Element element = is_symbol || (is_whole && !end->pointee.size) ? end->element : end->pointee;
  const Type *type = element.is_record ? element_type(witness, end->argument, element) : NULL;
  if (!type || !type->span.path)
    return element;
  if (type->members.count == 1)
    return as_element(type_innermost(type->members.items[0].type));
  return is_symbol && amount_is_known(count) && amount_is_known(offset)
             ? as_element(part_at(type, amount_at(offset, 0), amount_at(count, 0)))
             : (Element){0};
}

static bool is_number(Scalar scalar) {
  return scalar_is_float(scalar) || (scalar_is_integer(scalar) && scalar_size(scalar) > 1);
}

/* The toolkit's 16-bit floats are structs around an integer, which may be copied as one. */
static bool are_misread(Scalar a, Scalar b) {
  return is_number(a) && is_number(b) && a != b &&
         (scalar_is_float(a) == scalar_is_float(b) ? scalar_is_float(a) : a != SCALAR_F16 && b != SCALAR_F16);
}

/* __constant__ float dt;  double step;  cudaMemcpyToSymbol(dt, &step, sizeof(float)); */
static void judge(Check *check, Witness witness) {
  if (witness.event->doubts & DOUBT_FORGOTTEN)
    return;
  const Event *event = witness.event;
  if (event->kind == EVENT_SET || (symbol_argument(event) && !copied_symbol(witness)))
    return;
  Element to = numbers_at(witness, event->first), from = numbers_at(witness, event->second);
  const Pointer *device =
      event->kind == EVENT_DOWNLOAD || is_pageable(event->first->storage) ? event->second : event->first;
  if (are_misread(to.scalar, from.scalar))
    report_story(check, witness, (Story){.span = copy_span(witness), .subject = device},
                 "this copies the bytes of %s values into %s ones with no conversion, so they come out as "
                 "other numbers; use the type that %s has on both sides",
                 from.name, to.name, buffer_label(check, witness, device));
}

static void check_copy_type(Check *check) {
  judge_copies(check, judge);
}

const Rule rule_copy_type = {
    .name = "copy-type",
    .severity = SEVERITY_WARNING,
    .check = check_copy_type,
    .yields_to = "copy-overflow copy-direction copy-size layout-mismatch pointer-address allocation-size",
    .summary = "A copy puts `double` bytes into `float` or `float` into `__half`, or integers into floating "
               "values, or the reverse.",
    .details = "A copy moves bytes and converts nothing.\n\nIt is silent for integers of any width, scalars "
               "into their vectors, and byte buffers. To copy a bit pattern on purpose, cast one pointer to "
               "the other's type.",
    .faulty = "__constant__ float dt;\n"
              "double step = 0.5;\n"
              "cudaMemcpyToSymbol(dt, &step, sizeof(float));\n",
    .mended = "__constant__ float dt;\n"
              "float step = 0.5f;\n"
              "cudaMemcpyToSymbol(dt, &step, sizeof(float));\n",
};
