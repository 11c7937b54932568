/* Numbers as the machine has them. An integer is held widened to 64 bits, and a float as a double's bits. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

typedef enum {
  SCALAR_NONE,
  SCALAR_BOOL,
  SCALAR_I8,
  SCALAR_U8,
  SCALAR_I16,
  SCALAR_U16,
  SCALAR_I32,
  SCALAR_U32,
  SCALAR_I64,
  SCALAR_U64,
  SCALAR_POINTER,
  SCALAR_F16, /* only as what a type is made of */
  SCALAR_F32,
  SCALAR_F64,
  SCALAR_WIDE, /* 16 bytes that nothing is known of */
} Scalar;

typedef enum {
  OPERATION_ADD,
  OPERATION_SUBTRACT,
  OPERATION_MULTIPLY,
  OPERATION_DIVIDE,
  OPERATION_REMAINDER,
  OPERATION_AND,
  OPERATION_OR,
  OPERATION_XOR,
  OPERATION_SHIFT_LEFT,
  OPERATION_SHIFT_RIGHT,
  OPERATION_MINIMUM,
  OPERATION_MAXIMUM,
  OPERATION_EQUAL, /* from here on the result is a bool */
  OPERATION_UNEQUAL,
  OPERATION_LESS,
  OPERATION_AT_LEAST,
  OPERATION_GREATER,
  OPERATION_AT_MOST,
} Operation;

/* Comparisons come in pairs. */
static inline Operation opposite(Operation comparison) {
  return (Operation)(comparison ^ 1);
}

static inline bool scalar_is_integer(Scalar scalar) {
  return scalar >= SCALAR_BOOL && scalar <= SCALAR_U64;
}

static inline bool scalar_is_float(Scalar scalar) {
  return scalar >= SCALAR_F16 && scalar <= SCALAR_F64;
}

static inline int64_t scalar_size(Scalar scalar) {
  static const uint8_t sizes[] = {0, 1, 1, 1, 2, 2, 4, 4, 8, 8, 8, 2, 4, 8, 16};
  return sizes[scalar];
}

bool scalar_is_signed(Scalar scalar);
int64_t scalar_wrap(Scalar scalar, int64_t number);
int64_t float_bits(double number);
double float_of(int64_t bits);

/* These two are false where C leaves the result undefined, as for a division by zero. */
bool scalar_calculate(Operation operation, Scalar scalar, int64_t a, int64_t b, int64_t *result);
bool scalar_convert(Scalar from, Scalar to, int64_t number, int64_t *result);
