#include "analysis/code/scalar.h"
#include <math.h>
#include <string.h>

bool scalar_is_signed(Scalar scalar) {
  return scalar == SCALAR_I8 || scalar == SCALAR_I16 || scalar == SCALAR_I32 || scalar == SCALAR_I64;
}

int64_t scalar_wrap(Scalar scalar, int64_t number) {
  switch (scalar) {
  case SCALAR_BOOL:
    return number != 0;
  case SCALAR_I8:
    return (int8_t)number;
  case SCALAR_U8:
    return (uint8_t)number;
  case SCALAR_I16:
    return (int16_t)number;
  case SCALAR_U16:
    return (uint16_t)number;
  case SCALAR_I32:
    return (int32_t)number;
  case SCALAR_U32:
    return (uint32_t)number;
  default:
    return number;
  }
}

int64_t float_bits(double number) {
  int64_t bits;
  memcpy(&bits, &number, sizeof bits);
  return bits;
}

double float_of(int64_t bits) {
  double number;
  memcpy(&number, &bits, sizeof number);
  return number;
}

static bool holds(Operation comparison, bool is_less, bool is_equal) {
  bool first = comparison <= OPERATION_UNEQUAL    ? is_equal
               : comparison <= OPERATION_AT_LEAST ? is_less
                                                  : !is_less && !is_equal;
  return first != (comparison & 1);
}

static bool finish_float(Scalar scalar, double number, int64_t *result) {
  number = scalar == SCALAR_F32 ? (float)number : number;
  *result = float_bits(number);
  return !isnan(number);
}

static bool calculate_floats(Operation operation, Scalar scalar, double a, double b, int64_t *result) {
  switch (operation) {
  case OPERATION_ADD:
    return finish_float(scalar, a + b, result);
  case OPERATION_SUBTRACT:
    return finish_float(scalar, a - b, result);
  case OPERATION_MULTIPLY:
    return finish_float(scalar, a * b, result);
  case OPERATION_DIVIDE:
    return b != 0 && finish_float(scalar, a / b, result);
  case OPERATION_MINIMUM:
  case OPERATION_MAXIMUM:
    return finish_float(scalar, (a < b) == (operation == OPERATION_MINIMUM) ? a : b, result);
  default:
    *result = holds(operation, a < b, a == b);
    return operation >= OPERATION_EQUAL;
  }
}

bool scalar_calculate(Operation operation, Scalar scalar, int64_t a, int64_t b, int64_t *result) {
  if (scalar > SCALAR_POINTER)
    return scalar != SCALAR_WIDE && calculate_floats(operation, scalar, float_of(a), float_of(b), result);
  uint64_t left = (uint64_t)a, right = (uint64_t)b, bits;
  bool is_signed = scalar != SCALAR_U64, is_less = is_signed ? a < b : left < right;
  switch (operation) {
  case OPERATION_ADD:
    bits = left + right;
    break;
  case OPERATION_SUBTRACT:
    bits = left - right;
    break;
  case OPERATION_MULTIPLY:
    bits = left * right;
    break;
  case OPERATION_DIVIDE:
  case OPERATION_REMAINDER:
    if (!b || (is_signed && a == INT64_MIN && b == -1))
      return false;
    if (operation == OPERATION_DIVIDE)
      bits = is_signed ? (uint64_t)(a / b) : left / right;
    else
      bits = is_signed ? (uint64_t)(a % b) : left % right;
    break;
  case OPERATION_AND:
    bits = left & right;
    break;
  case OPERATION_OR:
    bits = left | right;
    break;
  case OPERATION_XOR:
    bits = left ^ right;
    break;
  case OPERATION_SHIFT_LEFT:
  case OPERATION_SHIFT_RIGHT:
    if (right >= (uint64_t)scalar_size(scalar) * 8)
      return false;
    bits = operation == OPERATION_SHIFT_LEFT ? left << right : is_signed ? (uint64_t)(a >> b) : left >> right;
    break;
  case OPERATION_MINIMUM:
  case OPERATION_MAXIMUM:
    bits = is_less == (operation == OPERATION_MINIMUM) ? left : right;
    break;
  default:
    *result = holds(operation, is_less, a == b);
    return true;
  }
  *result = scalar_wrap(scalar, (int64_t)bits);
  return true;
}

bool scalar_convert(Scalar from, Scalar to, int64_t number, int64_t *result) {
  if (from == SCALAR_WIDE || to == SCALAR_WIDE)
    return false;
  if (!scalar_is_float(from) && !scalar_is_float(to)) {
    *result = scalar_wrap(to, number);
    return true;
  }
  double real = scalar_is_float(from) ? float_of(number)
                : from == SCALAR_U64  ? (double)(uint64_t)number
                                      : (double)number;
  if (scalar_is_float(to))
    return finish_float(to, real, result);
  if (!(real > -0x1p63 && real < 0x1p63))
    return false;
  *result = to == SCALAR_BOOL ? real != 0 : (int64_t)real;
  return scalar_wrap(to, *result) == *result;
}
