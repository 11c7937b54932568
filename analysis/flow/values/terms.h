/* Arithmetic on values that are not known. A term says only what it is equal to. Its definition says how it
 * came about, and is kept where that is asked later: for conditions and choices, and on the host for sizes
 * too. */
#pragma once
#include "analysis/flow/values/object.h"

typedef enum {
  DEFINED_ATOM,
  DEFINED_CALCULATION,
  DEFINED_CONVERSION,
  DEFINED_FUNCTION,
  DEFINED_CHOICE,
  DEFINED_AND,
  DEFINED_OR
} DefinitionKind;

/* That a term lies between two numbers. */
typedef struct {
  Term term;
  int64_t low, high;
} Range;

typedef struct {
  DefinitionKind kind;
  uint8_t operation, scalar, from;
  bool is_input;         /* of an atom: it comes from outside the program, and could be anything */
  uint8_t pointer_depth; /* of a choice: how far down its last address lies, or 0 */
  int64_t addend;        /* the number that the defined value has beside its term */
  Value a, b, condition;
  uint64_t atoms;        /* see atoms_in; 0 until it is asked for */
  Range range;           /* what a comparison of integers says */
  const Guard *whole_of; /* of an AND: a guard that implies it */
  double (*function)(double);
  Site name; /* of an atom: the first variable that held it */
} Definition;

typedef struct Terms {
  Arena *arena;
  Map definitions;
  const struct Terms *outer; /* the host's, in a kernel */
  uint64_t count;
  uint64_t *lookups; /* counts them, since reasoning can cost far more than running */
} Terms;

Definition *definition_of(const Terms *terms, Term term); /* NULL if none was kept */
Value atom(Terms *terms, Term term, bool is_input);
Value fresh_atom(Terms *terms, bool is_input);
/* A filter: it has the bits of atom_bits for each atom that the value rests on. */
uint64_t atoms_in(const Terms *terms, Value value);
/* One atom in place of a choice or a condition that rests on many. */
Value condensed(Terms *terms, Value value);
uint64_t atom_bits(Term atom);
Term identity_of(Value value);

/* For operands of which one is not a known number, or whose result is undefined. */
Value calculate(Terms *terms, Operation operation, Scalar scalar, Value a, Value b);
Value convert(Terms *terms, Scalar from, Scalar to, Value value);
Value apply_function(Terms *terms, double (*function)(double), Scalar scalar, Value value);

/* A condition is 1 or 0. So `not` is a difference, `and` a product, and `or` of two that exclude each other a
 * sum. */
Value as_condition(Terms *terms, Value value);
Value negated(Value condition);
Value flipped(Value value); /* the condition whose negation a value adds a number to */
Value both(Terms *terms, Value a, Value b);
Value either_exclusive(Terms *terms, Value a, Value b);
/* The definition of a condition or of its negation, whichever has one. */
const Definition *condition_definition(const Terms *terms, Value condition, bool *is_negated);

Value choose(Terms *terms, Value condition, Value a, Value b);
int pointer_depth(const Terms *terms, Value value); /* 0 unless it is a choice among objects */
/* False unless it is a choice. */
bool choice_arms(const Terms *terms, Value choice, Value *condition, Value *a, Value *b);
