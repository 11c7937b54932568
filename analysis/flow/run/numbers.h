/* The instructions that only calculate, and the marks that they leave on a result. */
#pragma once
#include "analysis/flow/machine/lane.h"

Value run_calculation(Thread *thread, Operation operation, Scalar scalar, Value a, Value b);
Value run_conversion(Thread *thread, Scalar from, Scalar to, Value value);
Value run_element(Thread *thread, const Instruction *instruction, Value start, Value index);
Hash remainder_key(int64_t dividend, int64_t divisor); /* in the machine's `remainders` */
