/* What the interpreter computes with: a known number, plus perhaps an unknown term, plus perhaps the address
 * of an object. A term is a 64-bit stand-in for the unknown's value, and sums and products of terms are taken
 * as those of numbers. So `(n + 1) * 4` and `4 * n + 4` are equal with no algebra, and two different ones all
 * but never. */
#pragma once
#include "analysis/flow/events.h"

typedef uint64_t Term;
typedef struct Object Object;
typedef struct Guard Guard;

/* One more thing that a value remembers. Of its operands' origins, a result keeps the greater. */
typedef enum {
  ORIGIN_NONE,
  ORIGIN_UNIT,     /* the bytes of a sizeof */
  ORIGIN_CELL,     /* a hash of the element that it was read from */
  ORIGIN_ROUNDING, /* from here on, a place in the machine's `causes` */
  ORIGIN_WRAPPING,
  ORIGIN_GARBAGE,
} OriginKind;
enum { ORIGIN_BITS = 28, ORIGIN_PAYLOAD = (1 << ORIGIN_BITS) - 1 };

typedef struct {
  int64_t number; /* with an object, the offset into it */
  Term term;      /* 0 if there is none */
  Object *object;
  Marks marks;
  uint32_t origin;
} Value;

/* A routine as one chain of calls reaches it, and an instruction there. */
typedef struct Context Context;
typedef struct {
  Context *context; /* NULL for nowhere */
  uint32_t at;
} Spot;

static inline Value known(int64_t number) {
  return (Value){.number = number};
}

static inline Value address_in(Object *object, int64_t offset) {
  return (Value){.number = offset, .object = object};
}

static inline bool is_known(Value value) {
  return !value.term && !value.object;
}

static inline bool is_number(Value value, int64_t number) {
  return is_known(value) && value.number == number;
}

static inline bool is_same_value(Value a, Value b) {
  return a.number == b.number && a.term == b.term && a.object == b.object;
}

static inline Value plus(Value value, int64_t number) {
  value.number = (int64_t)((uint64_t)value.number + (uint64_t)number);
  return value;
}

static inline uint32_t make_origin(OriginKind kind, uint64_t payload) {
  return (uint32_t)kind << ORIGIN_BITS | (uint32_t)(payload & ORIGIN_PAYLOAD);
}

static inline OriginKind origin_kind(Value value) {
  return (OriginKind)(value.origin >> ORIGIN_BITS);
}

static inline Value inheriting(Value result, Value a, Value b) {
  result.marks |= (a.marks | b.marks) & MARKS_INHERITED;
  result.origin = a.origin > b.origin ? a.origin : b.origin;
  return result;
}

/* Never 0. Cheaper than hash_combine, which would be most of a kernel's time. */
static inline Term mix(uint64_t a, uint64_t b) {
  uint64_t mixed = (a ^ 0x9E3779B97F4A7C15U) * 0xBF58476D1CE4E5B9U;
  mixed = ((mixed ^ mixed >> 31) + b) * 0x94D049BB133111EBU;
  return (mixed ^ mixed >> 29) * 0xD6E8FEB86659FD93U | 1;
}

static inline Value opaque(Term term, Marks marks) {
  return (Value){.term = term, .marks = marks};
}

static inline bool is_same_spot(Spot a, Spot b) {
  return a.context == b.context && a.at == b.at;
}
