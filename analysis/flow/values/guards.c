#include "analysis/flow/values/guards.h"

enum { DEEPEST_CONDITION = 6, DEEPEST_CHOICE = 24 };

static uint32_t depth_of(const Guard *guard) {
  return guard ? guard->depth : 0;
}

static Guard describe(const Terms *terms, Value condition) {
  Guard test = {.test = condition};
  const Definition *definition = condition_definition(terms, condition, &test.is_outside);
  test.range = definition ? definition->range : (Range){0};
  return test;
}

static const Guard *add_test(Terms *terms, const Guard *guard, Value condition, int depth) {
  bool is_negated;
  const Definition *definition = condition_definition(terms, condition, &is_negated);
  /* The product of the parts is the whole, so the guard still adds up when its paths meet. */
  if (definition && definition->kind == DEFINED_AND && !is_negated && depth < DEEPEST_CONDITION)
    return add_test(terms, add_test(terms, guard, definition->a, depth + 1), definition->b, depth + 1);
  Guard *inner = NEW(terms->arena, Guard);
  *inner =
      (Guard){guard, condition, definition ? definition->range : (Range){0}, is_negated, depth_of(guard) + 1,
              0,     NULL};
  return inner;
}

const Guard *guard_with(Terms *terms, const Guard *guard, Value condition) {
  return is_known(condition) ? guard : add_test(terms, guard, condition, 0);
}

const Guard *common_guard(const Guard *a, const Guard *b) {
  while (a != b)
    if (depth_of(a) > depth_of(b))
      a = a->outer;
    else
      b = b->outer;
  return a;
}

bool extends(const Guard *guard, const Guard *outer) {
  while (guard && guard->depth > depth_of(outer))
    guard = guard->outer;
  return guard == outer;
}

static Value tests_between(Terms *terms, const Guard *guard, const Guard *outer) {
  if (guard == outer)
    return (Value){.number = 1, .marks = MARK_BOOLEAN};
  Value whole = both(terms, tests_between(terms, guard->outer, outer), guard->test);
  Definition *definition = guard->outer != outer ? map_get(&terms->definitions, whole.term) : NULL;
  if (definition && definition->kind == DEFINED_AND)
    definition->whole_of = guard;
  return whole;
}

Value guard_since(Terms *terms, const Guard *guard, const Guard *outer) {
  return tests_between(terms, guard, common_guard(guard, outer));
}

const Guard *join_guards(Terms *terms, const Guard *a, const Guard *b) {
  const Guard *common = common_guard(a, b);
  if (common == a || common == b)
    return common;
  return guard_with(
      terms, common,
      either_exclusive(terms, tests_between(terms, a, common), tests_between(terms, b, common)));
}

static Term subject_of(const Guard *test) {
  return test->range.term                     ? test->range.term
         : test->test.term < -test->test.term ? test->test.term
                                              : -test->test.term;
}

static void assume(Reasoner reasoner, Value condition, const Guard *under, int depth) {
  Arena *arena = reasoner.terms->arena;
  bool is_negated;
  const Definition *definition = condition_definition(reasoner.terms, condition, &is_negated);
  if (definition && definition->kind == (is_negated ? DEFINED_OR : DEFINED_AND) &&
      depth < DEEPEST_CONDITION) {
    assume(reasoner, is_negated ? negated(definition->a) : definition->a, under, depth + 1);
    assume(reasoner, is_negated ? negated(definition->b) : definition->b, under, depth + 1);
  }
  Guard *assumption = NEW(arena, Guard);
  *assumption = describe(reasoner.terms, condition);
  assumption->outer = under;
  assumption->atoms = atoms_in(reasoner.terms, condition);
  assumption->next = map_get(&reasoner.assumptions->by_term, subject_of(assumption));
  map_put(arena, &reasoner.assumptions->by_term, subject_of(assumption), assumption);
  PUSH(arena, reasoner.assumptions->all, assumption);
}

void assume_since(Reasoner reasoner, const Guard *guard, const Guard *outer) {
  for (; guard != outer; guard = guard->outer)
    assume(reasoner, guard->test, outer, 0);
}

static Truth truth_of(bool holds) {
  return holds ? IS_TRUE : IS_FALSE;
}

/* The numbers that a test leaves, if they lie side by side. */
static bool range_left_by(const Guard *test, Range *range) {
  *range = test->range;
  if (test->is_outside && range->low == INT64_MIN && range->high < INT64_MAX)
    *range = (Range){range->term, range->high + 1, INT64_MAX};
  return !test->is_outside || test->range.low == INT64_MIN;
}

static Truth decide_by(const Guard *fact, const Guard *question) {
  Range left;
  if (fact->test.term == question->test.term || fact->test.term == -question->test.term)
    return truth_of(fact->test.term == question->test.term);
  if (!fact->range.term || fact->range.term != question->range.term || !range_left_by(fact, &left))
    return IS_OPEN;
  if (left.low >= question->range.low && left.high <= question->range.high)
    return truth_of(!question->is_outside);
  return left.high < question->range.low || left.low > question->range.high ? truth_of(question->is_outside)
                                                                            : IS_OPEN;
}

static Truth decide_within(Reasoner reasoner, const Guard *guard, Value condition, int depth) {
  if (is_known(condition))
    return truth_of(condition.number);
  if (!guard && !reasoner.assumptions->all.count)
    return IS_OPEN;
  Guard question = {.test = condition};
  const Definition *definition = condition_definition(reasoner.terms, condition, &question.is_outside);
  question.range = definition ? definition->range : (Range){0};
  Truth truth = IS_OPEN;
  for (const Guard *fact = guard; fact && truth == IS_OPEN; fact = fact->outer)
    truth = decide_by(fact, &question);
  int tries = DEEPEST_CHOICE;
  for (const Guard *fact = map_get(&reasoner.assumptions->by_term, subject_of(&question));
       fact && truth == IS_OPEN && tries--; fact = fact->next)
    truth = extends(guard, fact->outer) ? decide_by(fact, &question) : IS_OPEN;
  if (truth != IS_OPEN || !definition || definition->kind < DEFINED_AND)
    return truth;
  if (definition->whole_of && extends(guard, definition->whole_of))
    return truth_of(!question.is_outside);
  Truth decisive = truth_of(definition->kind == DEFINED_OR);
  Truth second =
      depth < DEEPEST_CONDITION ? decide_within(reasoner, guard, definition->b, depth + 1) : IS_OPEN;
  Truth first = depth < DEEPEST_CONDITION && second != decisive
                    ? decide_within(reasoner, guard, definition->a, depth + 1)
                    : IS_OPEN;
  truth = first == decisive || second == decisive ? decisive : first == second ? first : IS_OPEN;
  return truth == IS_OPEN ? truth : truth_of((truth == IS_TRUE) != question.is_outside);
}

Truth decide(Reasoner reasoner, const Guard *guard, Value condition) {
  return decide_within(reasoner, guard, condition, 0);
}

bool implies(Reasoner reasoner, const Guard *guard, const Guard *other) {
  for (const Guard *common = common_guard(guard, other); other != common; other = other->outer)
    if (decide(reasoner, guard, other->test) != IS_TRUE)
      return false;
  return true;
}

Value settle(Reasoner reasoner, const Guard *guard, Value value) {
  Value condition, a, b;
  for (int depth = 0; depth < DEEPEST_CHOICE && choice_arms(reasoner.terms, value, &condition, &a, &b);
       depth++) {
    Truth truth = decide(reasoner, guard, condition);
    if (truth == IS_OPEN)
      break;
    value = truth == IS_TRUE ? a : b;
  }
  return value;
}

static bool pins(const Guard *fact, Value *value) {
  bool is_equality = fact->range.term && !fact->is_outside && fact->range.low == fact->range.high;
  if (!is_equality || (fact->range.term != value->term && fact->range.term != -value->term))
    return false;
  *value =
      plus(*value, fact->range.term == value->term ? fact->range.low : (int64_t)-(uint64_t)fact->range.low);
  value->term = 0;
  value->marks &= MARKS_INHERITED;
  return true;
}

Value settle_fully(Reasoner reasoner, const Guard *guard, Value value) {
  value = settle(reasoner, guard, value);
  Truth truth = value.marks & MARK_BOOLEAN ? decide(reasoner, guard, value) : IS_OPEN;
  if (truth != IS_OPEN)
    return (Value){.number = truth == IS_TRUE, .marks = value.marks};
  for (const Guard *fact = guard; fact && value.term; fact = fact->outer)
    pins(fact, &value);
  const Guard *fact = value.term ? map_get(&reasoner.assumptions->by_term,
                                           value.term < -value.term ? value.term : -value.term)
                                 : NULL;
  while (fact && !(extends(guard, fact->outer) && pins(fact, &value)))
    fact = fact->next;
  return value;
}
