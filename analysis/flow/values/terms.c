#include "analysis/flow/values/terms.h"

enum { DEEPEST_DISTRIBUTION = 4, DEEPEST_DEFINITION = 200 };

Definition *definition_of(const Terms *terms, Term term) {
  Definition *definition = map_get(&terms->definitions, term);
  ++*terms->lookups;
  return definition || !terms->outer ? definition : definition_of(terms->outer, term);
}

static Value define(Terms *terms, Value value, const Definition *definition) {
  if (value.term && !definition_of(terms, value.term)) {
    Definition *kept = NEW(terms->arena, Definition);
    *kept = *definition;
    kept->addend = value.number;
    map_put(terms->arena, &terms->definitions, value.term, kept);
  }
  return value;
}

Value atom(Terms *terms, Term term, bool is_input) {
  return terms->outer ? opaque(term, 0) : define(terms, opaque(term, 0), &(Definition){.is_input = is_input});
}

Value fresh_atom(Terms *terms, bool is_input) {
  return atom(terms, mix(++terms->count, terms->outer ? terms->outer->count + 1 : 0), is_input);
}

uint64_t atom_bits(Term atom) {
  return UINT64_C(1) << (atom >> 58) | UINT64_C(1) << (atom >> 52 & 63);
}

static uint64_t atoms_within(const Terms *terms, Value value, int depth) {
  Definition *definition = value.term ? definition_of(terms, value.term) : NULL;
  if (!definition && value.term && definition_of(terms, -value.term))
    return atoms_within(terms, flipped(value), depth);
  if (!definition || definition->kind == DEFINED_ATOM || depth == DEEPEST_DEFINITION)
    return !value.term ? 0
                       : atom_bits(value.term) | (value.marks & MARK_BOOLEAN ? atom_bits(-value.term) : 0);
  if (!definition->atoms)
    definition->atoms = atoms_within(terms, definition->a, depth + 1) |
                        atoms_within(terms, definition->b, depth + 1) |
                        atoms_within(terms, definition->condition, depth + 1) |
                        (value.marks & MARK_BOOLEAN && !definition->range.term
                             ? atom_bits(value.term) | atom_bits(-value.term)
                             : 0);
  return definition->atoms;
}

uint64_t atoms_in(const Terms *terms, Value value) {
  return atoms_within(terms, value, 0);
}

Term identity_of(Value value) {
  return mix(value.term + (uint64_t)value.number, value.object ? value.object->serial : 0);
}

static Value as_boolean(Value value) {
  value.marks =
      (value.marks & MARKS_INHERITED & ~(Marks)(MARKS_OF_SIZE | MARK_WRAPPED | MARK_ROUNDED | MARK_PITCH)) |
      MARK_BOOLEAN;
  return value;
}

Value flipped(Value value) {
  return (Value){.term = -value.term, .marks = value.marks | MARK_BOOLEAN};
}

Value negated(Value condition) {
  condition.term = -condition.term;
  condition.number = (int64_t)(1 - (uint64_t)condition.number);
  return condition;
}

static Value sum(Value a, Value b) {
  return (Value){plus(a, b.number).number, a.term + b.term, a.object ? a.object : b.object, 0, 0};
}

static Value difference(Value a, Value b) {
  return (Value){(int64_t)((uint64_t)a.number - (uint64_t)b.number), a.term - b.term,
                 b.object ? NULL : a.object, 0, 0};
}

static Value product(Value a, Value b) {
  uint64_t x = (uint64_t)a.number, y = (uint64_t)b.number;
  return (Value){.number = (int64_t)(x * y), .term = a.term * b.term + a.term * y + b.term * x};
}

Value both(Terms *terms, Value a, Value b) {
  if (is_known(a) || is_known(b) || is_same_value(a, b))
    return is_known(a) ? (a.number ? b : a) : is_known(b) && !b.number ? b : a;
  if (is_same_value(a, negated(b)))
    return as_boolean(known(0));
  return define(terms, as_boolean(inheriting(product(a, b), a, b)),
                &(Definition){.kind = DEFINED_AND, .a = a, .b = b});
}

Value either_exclusive(Terms *terms, Value a, Value b) {
  if (is_known(a) || is_known(b))
    return is_known(a) ? (a.number ? a : b) : b.number ? b : a;
  Value whole = as_boolean(inheriting(sum(a, b), a, b));
  return definition_of(terms, -whole.term)
             ? whole
             : define(terms, whole, &(Definition){.kind = DEFINED_OR, .a = a, .b = b});
}

const Definition *condition_definition(const Terms *terms, Value condition, bool *is_negated) {
  const Definition *definition = definition_of(terms, condition.term);
  *is_negated = !definition;
  definition = definition ? definition : definition_of(terms, -condition.term);
  bool is_condition =
      definition && (definition->kind >= DEFINED_AND ||
                     (definition->kind == DEFINED_CALCULATION && definition->operation >= OPERATION_EQUAL));
  return is_condition ? definition : NULL;
}

bool choice_arms(const Terms *terms, Value choice, Value *condition, Value *a, Value *b) {
  const Definition *definition = choice.marks & MARK_CHOICE ? definition_of(terms, choice.term) : NULL;
  if (!definition || definition->kind != DEFINED_CHOICE)
    return false;
  *condition = definition->condition;
  *a = plus(definition->a, choice.number);
  *b = plus(definition->b, choice.number);
  if (choice.object)
    a->object = b->object = choice.object;
  return true;
}

int pointer_depth(const Terms *terms, Value value) {
  const Definition *definition =
      value.marks & MARK_CHOICE && !value.object ? definition_of(terms, value.term) : NULL;
  return definition ? definition->pointer_depth : 0;
}

static bool may_be_input(const Terms *terms, Value value, int depth) {
  Value condition, a, b;
  if (depth < DEEPEST_DISTRIBUTION && choice_arms(terms, value, &condition, &a, &b))
    return may_be_input(terms, a, depth + 1) || may_be_input(terms, b, depth + 1);
  const Definition *definition = value.term ? definition_of(terms, value.term) : NULL;
  return definition && definition->is_input;
}

Value condensed(Terms *terms, Value value) {
  enum { MANY_ATOM_BITS = 6 };
  if (!value.term || value.object || !(value.marks & (MARK_CHOICE | MARK_BOOLEAN)) ||
      value.marks & MARK_FLOAT || pointer_depth(terms, value) ||
      __builtin_popcountll(atoms_in(terms, value)) < MANY_ATOM_BITS)
    return value;
  Value one = atom(terms, identity_of(value), may_be_input(terms, value, 0));
  one.marks = value.marks & (MARKS_INHERITED | MARK_BOOLEAN);
  return one;
}

static bool is_truth_value(Value value) {
  return value.marks & MARK_BOOLEAN ||
         (!(value.marks & MARK_FLOAT) && (is_number(value, 0) || is_number(value, 1)));
}

/* Within one arm, a choice by the same condition is made already. */
static Value arm_of(const Terms *terms, Value value, Value condition) {
  Value inner, a, b;
  if (!choice_arms(terms, value, &inner, &a, &b))
    return value;
  return is_same_value(inner, condition) ? a : is_same_value(inner, negated(condition)) ? b : value;
}

Value choose(Terms *terms, Value condition, Value a, Value b) {
  /* To read a variable that was never set is undefined, so the other arm may stand for both. */
  if (is_known(condition) || a.marks & MARK_UNSET || b.marks & MARK_UNSET)
    return (is_known(condition) ? condition.number != 0 : b.marks & MARK_UNSET) ? a : b;
  a = arm_of(terms, a, condition);
  b = arm_of(terms, b, negated(condition));
  if (is_same_value(a, b))
    return a;
  if (is_truth_value(a) && is_truth_value(b))
    return either_exclusive(terms, both(terms, condition, a), both(terms, negated(condition), b));
  Value choice = opaque(mix(mix(identity_of(condition), identity_of(a)), identity_of(b)),
                        MARK_CHOICE | (condition.marks & (MARKS_VARYING | MARK_LOADED | MARK_REWRITTEN)));
  choice = inheriting(choice, a, b);
  if (!(a.marks & b.marks & MARKS_OF_GARBAGE) && choice.marks & MARKS_OF_GARBAGE) {
    choice.marks &= ~(Marks)MARKS_OF_GARBAGE;
    choice.origin = 0;
  }
  if (condition.marks & MARKS_OF_GARBAGE) {
    choice.marks |= condition.marks & MARKS_OF_GARBAGE;
    choice.origin = condition.origin;
  }
  choice.marks &= (a.marks & b.marks) | ~(Marks)(MARK_WRAPPED | MARK_SKEWED);
  if (a.object)
    a.object->is_kept = true;
  if (b.object)
    b.object->is_kept = true;
  choice.object = a.object == b.object ? a.object : NULL;
  int first = pointer_depth(terms, a), second = pointer_depth(terms, b),
      below = first > second ? first : second;
  uint8_t depth = (uint8_t)(below || a.object || b.object ? below + (below < UINT8_MAX) : 0);
  return define(
      terms, choice,
      &(Definition){.kind = DEFINED_CHOICE, .pointer_depth = depth, .a = a, .b = b, .condition = condition});
}

static Value compare_terms(Terms *terms, Operation comparison, Scalar scalar, Value a, Value b) {
  Value gap = difference(a, b);
  int64_t holds;
  if (!gap.term && scalar_calculate(comparison, SCALAR_I64, gap.number, 0, &holds))
    return as_boolean(inheriting(known(holds), a, b));
  /* Every comparison becomes `term == bound` or `term <= bound`, or the negation of one. */
  bool is_flipped = gap.term > -gap.term, is_equality = comparison <= OPERATION_UNEQUAL;
  Operation first = (Operation)(comparison & ~1U);
  int64_t bound = is_flipped ? gap.number : (int64_t)-(uint64_t)gap.number;
  bool is_below = !is_equality && (first == OPERATION_LESS) != is_flipped;
  Range range = {is_flipped ? -gap.term : gap.term, is_equality ? bound : INT64_MIN,
                 (int64_t)((uint64_t)bound - is_below)};
  Value test =
      as_boolean(inheriting(opaque(mix(mix(range.term, is_equality), (uint64_t)range.high), 0), a, b));
  bool is_first = is_equality || is_below;
  define(terms, test,
         &(Definition){.kind = DEFINED_CALCULATION,
                       .operation = (uint8_t)(is_first ? first : opposite(first)),
                       .scalar = scalar,
                       .a = a,
                       .b = b,
                       .range = range});
  return is_first == (comparison == first) ? test : negated(test);
}

static Value compare_opaque(Terms *terms, Operation comparison, Scalar scalar, Value a, Value b) {
  Operation first = (Operation)(comparison & ~1U);
  Value test = as_boolean(inheriting(opaque(mix(mix(identity_of(a), identity_of(b)), first), 0), a, b));
  if (!terms->outer)
    define(terms, test,
           &(Definition){
               .kind = DEFINED_CALCULATION, .operation = (uint8_t)first, .scalar = scalar, .a = a, .b = b});
  return comparison == first ? test : negated(test);
}

static Value compare(Terms *terms, Operation comparison, Scalar scalar, Value a, Value b, int depth) {
  Value condition, first, second;
  int64_t holds;
  if (is_known(a) && is_known(b) && scalar_calculate(comparison, scalar, a.number, b.number, &holds))
    return as_boolean(inheriting(known(holds), a, b));
  if (is_known(b) && depth < DEEPEST_DISTRIBUTION && choice_arms(terms, a, &condition, &first, &second) &&
      (!first.term || !second.term))
    return as_boolean(choose(terms, condition, compare(terms, comparison, scalar, first, b, depth + 1),
                             compare(terms, comparison, scalar, second, b, depth + 1)));
  bool is_equality = comparison <= OPERATION_UNEQUAL;
  if (a.marks & MARK_BOOLEAN && is_equality && (is_number(b, 0) || is_number(b, 1)))
    return (b.number == 1) == (comparison == OPERATION_EQUAL) ? a : negated(a);
  if (scalar > SCALAR_POINTER)
    return compare_opaque(terms, comparison, scalar, a, b);
  if (a.object == b.object)
    return compare_terms(terms, comparison, scalar, a, b);
  bool is_a_sure = a.object ? !is_foreign(a.object) : !a.term,
       is_b_sure = b.object ? !is_foreign(b.object) : !b.term;
  return is_equality && is_a_sure && is_b_sure ? as_boolean(known(comparison == OPERATION_UNEQUAL))
                                               : compare_opaque(terms, comparison, scalar, a, b);
}

Value as_condition(Terms *terms, Value value) {
  return compare(terms, OPERATION_UNEQUAL, value.marks & MARK_FLOAT ? SCALAR_F64 : SCALAR_I64, value,
                 known(0), 0);
}

/* p % 16, p & 15 and p & ~15 are known as far as the object's own alignment goes. */
static Value mask_address(Operation operation, Value pointer, Value mask) {
  uint64_t bits = operation == OPERATION_REMAINDER ? (uint64_t)mask.number - 1 : (uint64_t)mask.number;
  bool keeps_high = (int64_t)bits < 0;
  uint64_t low = keeps_high ? ~bits : bits;
  Value unknown = opaque(mix(identity_of(pointer), bits), MARK_ADDRESS | (pointer.marks & MARKS_VARYING));
  if (!pointer.term && (int64_t)low < pointer.object->alignment && !(low & (low + 1)))
    return (Value){(int64_t)((uint64_t)pointer.number & bits), 0, keeps_high ? pointer.object : NULL,
                   pointer.marks & MARKS_VARYING, 0};
  unknown.object = keeps_high ? pointer.object : NULL;
  return unknown;
}

static Value calculate_pointer(Terms *terms, Operation operation, Value a, Value b) {
  if (operation == OPERATION_SUBTRACT && (a.object == b.object || !b.object))
    return inheriting(difference(a, b), a, b);
  if (operation == OPERATION_ADD && !(a.object && b.object))
    return inheriting(sum(a, b), a, b);
  if (a.object && is_known(b) && b.number && (operation == OPERATION_AND || operation == OPERATION_REMAINDER))
    return mask_address(operation, a, b);
  return inheriting(opaque(mix(mix(identity_of(a), identity_of(b)), operation), MARK_ADDRESS), a, b);
}

static Value calculate_integers(Terms *terms, Operation operation, Scalar scalar, Value a, Value b) {
  Value condition, first, second;
  int depth = operation <= OPERATION_SUBTRACT && !b.object ? pointer_depth(terms, a) : 0;
  if (depth && depth <= 2 * DEEPEST_DISTRIBUTION && choice_arms(terms, a, &condition, &first, &second))
    return choose(terms, condition, calculate(terms, operation, scalar, first, b),
                  calculate(terms, operation, scalar, second, b));
  if (operation == OPERATION_ADD)
    return sum(a, b);
  if (operation == OPERATION_SUBTRACT)
    return difference(a, b);
  if (operation == OPERATION_MULTIPLY)
    return product(a, b);
  if (operation == OPERATION_SHIFT_LEFT && is_known(b) && b.number >= 0 && b.number < 32)
    return product(a, known(INT64_C(1) << b.number));
  if (a.marks & b.marks & MARK_BOOLEAN && (operation == OPERATION_AND || operation == OPERATION_OR))
    return operation == OPERATION_AND ? both(terms, a, b) : negated(both(terms, negated(a), negated(b)));
  if ((operation == OPERATION_DIVIDE && is_number(b, 1)) ||
      ((operation == OPERATION_MINIMUM || operation == OPERATION_MAXIMUM) && is_same_value(a, b)))
    return a;
  return opaque(mix(mix(identity_of(a), identity_of(b)), operation), 0);
}

/* `bytes / sizeof(T)` is the count again, if a product gave the bytes. */
static bool divide_exactly(const Terms *terms, Value dividend, int64_t divisor, Value *quotient) {
  const Definition *made =
      divisor > 1 && dividend.number % divisor == 0 ? definition_of(terms, dividend.term) : NULL;
  if (!made || made->kind != DEFINED_CALCULATION || made->operation != OPERATION_MULTIPLY)
    return false;
  Value factor = is_number(made->b, divisor) ? made->a : made->b;
  *quotient = (Value){.number = dividend.number / divisor, .term = factor.term};
  return factor.term * (uint64_t)divisor == dividend.term;
}

Value calculate(Terms *terms, Operation operation, Scalar scalar, Value a, Value b) {
  if (operation >= OPERATION_EQUAL)
    return compare(terms, operation, scalar, a, b, 0);
  Value result = {0};
  if (is_known(a) && is_known(b) && scalar_calculate(operation, scalar, a.number, b.number, &result.number))
    result.marks = scalar_is_float(scalar) ? MARK_FLOAT : 0;
  else if (scalar > SCALAR_POINTER)
    result = opaque(mix(mix(identity_of(a), identity_of(b)), operation), MARK_FLOAT);
  else if (a.object || b.object)
    result = calculate_pointer(terms, operation, a, b);
  else if (operation != OPERATION_DIVIDE || !is_known(b) || terms->outer ||
           !divide_exactly(terms, a, b.number, &result))
    result = calculate_integers(terms, operation, scalar, a, b);
  if (!result.term || result.term != a.term || result.marks & MARK_CHOICE)
    result = inheriting(result, a, b);
  else
    result = inheriting((Value){result.number, result.term, result.object, a.marks & MARK_CHOICE, 0}, a, b);
  /* beta * out[i] with a beta of 0 makes no use of out[i]. */
  if (operation == OPERATION_MULTIPLY && (is_number(a, 0) || is_number(b, 0)))
    result.marks &= ~(Marks)MARKS_OF_GARBAGE;
  /* A condition's negation has no definition, and `flag + 1` must not give it one. */
  bool is_of_condition = (a.marks & MARK_BOOLEAN && result.term == -a.term) ||
                         (b.marks & MARK_BOOLEAN && result.term == -b.term);
  if (terms->outer || result.marks & MARK_BOOLEAN || is_of_condition || result.term == a.term ||
      result.term == b.term)
    return result;
  Definition made = {
      .kind = DEFINED_CALCULATION, .operation = (uint8_t)operation, .scalar = scalar, .a = a, .b = b};
  made.a.object = made.b.object = NULL;
  return define(terms, result, result.marks & MARK_ADDRESS ? &(Definition){0} : &made);
}

Value convert(Terms *terms, Scalar from, Scalar to, Value value) {
  Value result = {0};
  if (is_known(value) && scalar_convert(from, to, value.number, &result.number)) {
    result.marks = scalar_is_float(to) ? MARK_FLOAT : value.marks & MARK_LENGTH;
    return inheriting(result, value, value);
  }
  if (to == SCALAR_BOOL)
    return as_condition(terms, value);
  /* A size is taken to fit in 32 bits. */
  if (from <= SCALAR_POINTER && to <= SCALAR_POINTER &&
      (value.marks & MARK_BOOLEAN || scalar_size(to) >= (value.object ? 8 : 4)))
    return value;
  result = inheriting(opaque(mix(identity_of(value), to), scalar_is_float(to) ? MARK_FLOAT
                                                          : value.object      ? MARK_ADDRESS
                                                                              : 0),
                      value, value);
  return terms->outer
             ? result
             : define(terms, result,
                      &(Definition){.kind = DEFINED_CONVERSION, .scalar = to, .from = from, .a = value});
}

Value apply_function(Terms *terms, double (*function)(double), Scalar scalar, Value value) {
  Value result = inheriting((Value){.marks = MARK_FLOAT}, value, value);
  if (is_known(value) &&
      scalar_convert(SCALAR_F64, scalar, float_bits(function(float_of(value.number))), &result.number))
    return result;
  result.number = 0;
  result.term = mix(identity_of(value), (uint64_t)float_bits(function(2.7)));
  return terms->outer
             ? result
             : define(terms, result,
                      &(Definition){
                          .kind = DEFINED_FUNCTION, .scalar = scalar, .a = value, .function = function});
}
