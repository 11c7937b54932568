#include "analysis/flow/run/numbers.h"
#include "analysis/flow/checks/access.h"

Hash remainder_key(int64_t dividend, int64_t divisor) {
  return mix((uint64_t)dividend, (uint64_t)divisor);
}

static Value with_cause(Thread *thread, Value value, Marks mark, OriginKind kind, int64_t number,
                        int64_t divisor) {
  value.marks |= mark;
  value.origin = add_cause(thread, kind, thread->lane ? 0 : remainder_key(number, divisor),
                           (Cause){.spot = spot_of(thread), .number = number, .divisor = divisor});
  return value;
}

/* An unsigned -1 is a way to write a difference, so both operands count as signed. */
static Value mark_wrapping(Thread *thread, Operation operation, Scalar scalar, Value a, Value b,
                           Value result) {
  int64_t x = (int32_t)a.number, y = (int32_t)b.number;
  int64_t wide = operation == OPERATION_ADD        ? x + y
                 : operation == OPERATION_MULTIPLY ? x * y
                                                   : x * (INT64_C(1) << (y & 31));
  bool wraps = x >= 0 && y >= 0 && wide > (scalar == SCALAR_I32 ? INT32_MAX : UINT32_MAX);
  return wraps && !(result.marks & MARK_WRAPPED)
             ? with_cause(thread, result, MARK_WRAPPED, ORIGIN_WRAPPING, wide, 0)
             : result;
}

static void note_remainder(Thread *thread, int64_t dividend, int64_t divisor) {
  map_add(&thread->machine->host.arena, &thread->machine->remainders, remainder_key(dividend, divisor));
}

static Value mark_rounding(Thread *thread, Operation operation, Value a, Value b, Value result) {
  const Cause *rounding =
      (a.marks | b.marks) & MARK_ROUNDED ? cause_of(thread->machine, a.marks & MARK_ROUNDED ? a : b) : NULL;
  int64_t divisor = operation == OPERATION_SHIFT_RIGHT ? INT64_C(1) << (b.number & 31) : b.number;
  if (operation == OPERATION_REMAINDER || operation == OPERATION_AND)
    note_remainder(thread, a.number, (int64_t)((uint64_t)b.number + (operation == OPERATION_AND)));
  else if (rounding && operation == OPERATION_MULTIPLY &&
           (a.number == rounding->divisor || b.number == rounding->divisor))
    note_remainder(thread, rounding->number, rounding->divisor);
  else if ((operation == OPERATION_DIVIDE || operation == OPERATION_SHIFT_RIGHT) && divisor > 1 &&
           a.number % divisor)
    return with_cause(thread, result, MARK_ROUNDED, ORIGIN_ROUNDING, a.number, divisor);
  return result;
}

Value run_calculation(Thread *thread, Operation operation, Scalar scalar, Value a, Value b) {
  Value result = {0};
  bool are_integers = is_known(a) && is_known(b) && scalar <= SCALAR_U64 && operation < OPERATION_EQUAL;
  if (!are_integers || !scalar_calculate(operation, scalar, a.number, b.number, &result.number)) {
    result = calculate(terms_of(thread), operation, scalar, settled(thread, a), settled(thread, b));
  } else {
    result = inheriting(result, a, b);
    if (!thread->lane)
      result = mark_rounding(thread, operation, a, b, result);
    if ((uint64_t)(a.number | b.number) > INT16_MAX && scalar_size(scalar) == 4 &&
        (operation == OPERATION_ADD || operation == OPERATION_MULTIPLY))
      return mark_wrapping(thread, operation, scalar, a, b, result);
  }
  if (operation <= OPERATION_MULTIPLY)
    return result;
  /* A hash wraps on purpose, and is then cut down. */
  result.marks &= ~(Marks)MARK_WRAPPED;
  bool gives_warp = is_known(b) && (operation == OPERATION_DIVIDE ? b.number % WARP_SIZE == 0
                                    : operation == OPERATION_SHIFT_RIGHT
                                        ? b.number >= 5
                                        : operation == OPERATION_AND && !(b.number & (WARP_SIZE - 1)));
  result.marks &= gives_warp ? ~(Marks)MARK_LANE : ~(Marks)0;
  return result;
}

Value run_conversion(Thread *thread, Scalar from, Scalar to, Value value) {
  enum { LARGEST_DIFFERENCE = 1 << 24 };
  Value result = convert(terms_of(thread), from, to, settled(thread, value));
  bool turns_negative = to == SCALAR_I32 && scalar_is_integer(from) && is_known(value) &&
                        value.number > INT32_MAX && value.number < UINT32_MAX - LARGEST_DIFFERENCE;
  return turns_negative && !(value.marks & MARK_WRAPPED)
             ? with_cause(thread, result, MARK_WRAPPED, ORIGIN_WRAPPING, value.number, 0)
             : result;
}

Value run_element(Thread *thread, const Instruction *instruction, Value start, Value index) {
  int64_t step = instruction->number;
  start = settled(thread, start);
  if (thread->lane)
    thread->lane->last_index = spot_of(thread);
  index = index.term ? settle_fully(reasoner_of(thread), thread->guard, index) : index;
  if (instruction->index && instruction->flags & IS_ACCESSED && is_known(index) &&
      (uint64_t)index.number >= instruction->index)
    check_index(thread, start, index, instruction->index);
  if (is_known(index) && !(start.marks & MARK_CHOICE))
    return inheriting(plus(start, (int64_t)((uint64_t)index.number * (uint64_t)step)), start, index);
  Terms *terms = terms_of(thread);
  Value address = calculate(terms, OPERATION_ADD, SCALAR_POINTER, start,
                            calculate(terms, OPERATION_MULTIPLY, SCALAR_I64, index, known(step)));
  int64_t stride = (int64_t)(((uint64_t)step | 16) & -((uint64_t)step | 16));
  address.marks = !start.term && start.number % stride ? address.marks | MARK_SKEWED
                                                       : address.marks & ~(Marks)MARK_SKEWED;
  return address;
}
