/* Calls, launches, constructions, `new` and `delete`. */
#pragma once
#include "analysis/extract/lower/builder.h"

/* A struct goes to `slot`; with NULL, to a temporary. For that, or a reference, the result is an address. */
Result lower_call(Builder *builder, Syntax *call, const Location *slot);
Result lower_function_address(Builder *builder, CXCursor function);
Result lower_new(Builder *builder, Syntax *made);
void lower_delete(Builder *builder, Syntax *deletion);
Argument lower_argument(Builder *builder, Syntax *argument, CXType parameter); /* an invalid type for `...` */
