#include "analysis/flow/library/numbers.h"
#include "analysis/flow/checks/access.h"
#include "analysis/flow/library/unknown.h"
#include "analysis/flow/machine/memory.h"
#include <math.h>

static bool is_plain_number(const CodeType *type) {
  return type->scalar && type->scalar != SCALAR_POINTER && !type->is_record && !type->is_array;
}

static Value number_as(Call *call, uint32_t position, Scalar scalar) {
  Value value = number_at(call, position);
  return scalar_is_float(scalar) && !(value.marks & MARK_FLOAT)
             ? convert(terms_of(call->thread), SCALAR_I64, scalar, value)
             : value;
}

static void calculate_with_two(Call *call) {
  const CodeType *result = &call->body->types.items[call->callee->result_type];
  if (call->callee->arguments.count != 2 || !is_plain_number(result)) {
    call_unknown_library(call);
    return;
  }
  Scalar scalar = result->scalar;
  call->result = calculate(terms_of(call->thread), (Operation)call->row->variant, scalar,
                           number_as(call, 0, scalar), number_as(call, 1, scalar));
  if (call->row->variant != OPERATION_MULTIPLY)
    call->result.marks &= ~(Marks)(MARK_WRAPPED | MARK_LENGTH);
  /* std::min gives a reference. */
  if (call->scalar == SCALAR_POINTER) {
    Value place =
        address_in(new_object_of(call->thread, call->thread->lane ? STORAGE_PRIVATE : STORAGE_TEMPORARY,
                                 known(result->size), CELL_UNSET),
                   0);
    write_cell(call->thread, place, result->size, call->result);
    call->result = place;
  }
}

static double (*const functions[])(double) = {ceil, floor, round, sqrt, log2, fabs};

static void apply(Call *call) {
  Terms *terms = terms_of(call->thread);
  if (call->callee->arguments.count != 1 || !call->scalar || call->scalar == SCALAR_POINTER) {
    call_unknown_library(call);
    return;
  }
  Scalar scalar = scalar_is_float(call->scalar) ? call->scalar : SCALAR_F64;
  call->result =
      convert(terms, scalar, call->scalar,
              apply_function(terms, functions[call->row->variant], scalar, number_as(call, 0, scalar)));
}

static void raise_to_power(Call *call) {
  Value base = number_as(call, 0, SCALAR_F64), exponent = number_as(call, 1, SCALAR_F64);
  if (is_known(base) && is_known(exponent) && scalar_is_float(call->scalar))
    call->result = (Value){.number = float_bits(pow(float_of(base.number), float_of(exponent.number))),
                           .marks = MARK_FLOAT | ((base.marks | exponent.marks) & MARKS_VARYING)};
  else
    call_unknown_library(call);
}

typedef enum { BITS_SET, BITS_LEADING, BITS_FIRST } BitCount;

static void count_bits(Call *call) {
  Value value = number_at(call, 0);
  uint32_t bits = (uint32_t)value.number;
  if (!is_known(value)) {
    call_unknown_library(call);
    return;
  }
  int count = call->row->variant == BITS_SET     ? __builtin_popcount(bits)
              : call->row->variant == BITS_FIRST ? __builtin_ffs((int)bits)
              : bits                             ? __builtin_clz(bits)
                                                 : 32;
  call->result = inheriting(known(count), value, value);
}

static void construct_extent(Call *call) {
  uint32_t count = call->callee->arguments.count;
  if (count == 2 && call->callee->arguments.items[1].is_address) {
    copy_between(call->thread, call->values[0], call->values[1], 3 * scalar_size(SCALAR_U32), 1);
    return;
  }
  for (uint32_t axis = 0; axis < 3 && count; axis++)
    store_scalar(call->thread, plus(call->values[0], axis * scalar_size(SCALAR_U32)), SCALAR_U32,
                 axis + 1 < count ? call->values[axis + 1] : known(1));
}

static void make_vector(Call *call) {
  const CodeType *type = &call->body->types.items[call->callee->result_type];
  uint32_t count = call->callee->arguments.count;
  if (!type->is_record || !type->scalar || count * scalar_size(type->scalar) != type->size) {
    call_unknown_library(call);
    return;
  }
  for (uint32_t i = 0; i < count; i++)
    store_scalar(call->thread, plus(call->slot, i * scalar_size(type->scalar)), type->scalar,
                 call->values[i]);
}

const LibraryRow number_rows[] = {
    {"std:: cuda::std:: thrust:: ", "min umin llmin ullmin fmin fminf", calculate_with_two, "",
     OPERATION_MINIMUM},
    {"std:: cuda::std:: thrust:: ", "max umax llmax ullmax fmax fmaxf", calculate_with_two, "",
     OPERATION_MAXIMUM},
    {"", "__mul24 __umul24", calculate_with_two, "", OPERATION_MULTIPLY},
    {"std:: ", "ceil ceilf", apply, "", 0},
    {"std:: ", "floor floorf", apply, "", 1},
    {"std:: ", "round roundf", apply, "", 2},
    {"std:: ", "sqrt sqrtf", apply, "", 3},
    {"std:: ", "log2 log2f", apply, "", 4},
    {"std:: ", "abs labs fabs fabsf", apply, "", 5},
    {"std:: ", "pow powf", raise_to_power, "", 0},
    {"", "__popc __builtin_popcount", count_bits, "", BITS_SET},
    {"", "__clz __builtin_clz", count_bits, "", BITS_LEADING},
    {"", "__ffs __builtin_ffs", count_bits, "", BITS_FIRST},
    {"dim3::", "(construct)", construct_extent, "", 0},
    {"make_", "int* uint* float* double* char* uchar* short* ushort* long* ulong*", make_vector, "", 0},
    {0},
};
