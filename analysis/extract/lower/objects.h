/* What is done to whole objects: loads and stores, and the constructors and destructors that go unwritten. */
#pragma once
#include "analysis/extract/lower/builder.h"

Location location_at(Result address, CXType type);
Location location_within(Location whole, int64_t offset, CXType type);
Location unknown_location(Builder *builder, CXType type);
Location new_object(Builder *builder, CXType type, const char *name); /* "" for a temporary */
Location new_temporary(Builder *builder, CXType type);                /* destroyed with its full expression */
Location convert_to_class(Builder *builder, Location object, CXType class); /* a base, or a derived one */

Result address_of(Builder *builder, Location location);
Result emit_load(Builder *builder, Location location, Scalar scalar);
void emit_store(Builder *builder, Location location, Result value);
void emit_fill(Builder *builder, Opcode opcode, Location location); /* OP_CLEAR or OP_FORGET */
/* `source` is read by the copies and moves alone. */
void emit_special(Builder *builder, SpecialRole role, Location target, Location source);

Argument address_argument(Builder *builder, Location location);
/* `slot` is where a struct is returned, and `pointer` what is called; each may be any operand otherwise. */
Result emit_call(Builder *builder, Callee callee, Scalar result, Operand slot, Operand pointer);
Result emit_plain_call(Builder *builder, Callee callee, Scalar result);

void add_cleanup(Builder *builder, Location object);
void emit_cleanups(Builder *builder, uint32_t kept); /* those that came after the first `kept` */

Binding *bind_variable(Builder *builder, CXCursor declaration, Location location);

/* A loop over an array's elements. Lower its body between the two calls. */
typedef struct {
  Label *exit;
  uint32_t start;
  Result counter;
} CountedLoop;
uint32_t begin_loop(Builder *builder, uint8_t flags);
void end_loop(Builder *builder, uint32_t start);
CountedLoop begin_counting(Builder *builder, Result count);
void end_counting(Builder *builder, CountedLoop loop);
Location element_at(Builder *builder, Result start, Result index, CXType element, int64_t bound);
