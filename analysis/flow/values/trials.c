#include "analysis/flow/values/trials.h"
#include <string.h>

enum { MOST_NODES = 400, MOST_TESTS = 64, MOST_REPAIRS = 12, LEVELS = 8, MOST_HINTS = 12 };

/* What a value last came to. It holds while the atoms that it read have the same numbers. */
typedef struct {
  Value value;
  Hash numbers;
  uint64_t lookups;
  uint32_t atoms_read;
  int nodes; /* 0 if there is none yet */
  bool has_overflowed;
} Verdict;

/* A search changes one size at a time, and most parts of its values do not rest on that one. */
typedef struct {
  Arena arena;
  Map by_value;
} Verdicts;

typedef struct {
  const Terms *terms;
  const Trial *trial;
  Verdicts *verdicts; /* may be NULL */
  int nodes;
  uint32_t atoms_read; /* a bit for each of the trial's */
  bool has_overflowed;
} Evaluation;

static Value evaluate_within(Evaluation *evaluation, Value value);

static bool evaluate_calculation(Evaluation *evaluation, const Definition *definition, int64_t *result) {
  Value a = evaluate_within(evaluation, definition->a), b = evaluate_within(evaluation, definition->b);
  int64_t wide;
  if (a.term || b.term || a.object != b.object)
    return false;
  bool is_float = definition->scalar > SCALAR_POINTER;
  /* Terms are sums and products that do not wrap, so a trial in which one would is dropped. */
  if (!scalar_calculate(definition->operation, is_float ? definition->scalar : SCALAR_I64, a.number, b.number,
                        result))
    return false;
  evaluation->has_overflowed |= !is_float && definition->operation == OPERATION_MULTIPLY &&
                                (__builtin_mul_overflow(a.number, b.number, &wide) ||
                                 (scalar_size(definition->scalar) == 4 && wide != (int32_t)wide));
  evaluation->has_overflowed |= !is_float && definition->operation == OPERATION_SUBTRACT && *result < 0 &&
                                !scalar_is_signed(definition->scalar);
  return true;
}

static bool evaluate_logic(Evaluation *evaluation, const Definition *definition, int64_t *result) {
  Value a = evaluate_within(evaluation, definition->a), b = evaluate_within(evaluation, definition->b);
  int64_t decisive = definition->kind == DEFINED_OR;
  *result = is_number(a, decisive) || is_number(b, decisive) ? decisive : !decisive;
  return *result == decisive || (is_known(a) && is_known(b));
}

static bool evaluate_definition(Evaluation *evaluation, const Definition *definition, int64_t *result) {
  if (definition->kind == DEFINED_CALCULATION)
    return evaluate_calculation(evaluation, definition, result);
  if (definition->kind >= DEFINED_AND)
    return evaluate_logic(evaluation, definition, result);
  Value a = definition->kind == DEFINED_ATOM ? opaque(1, 0) : evaluate_within(evaluation, definition->a);
  if (!is_known(a))
    return false;
  return definition->kind == DEFINED_CONVERSION
             ? scalar_convert(definition->from, definition->scalar, a.number, result)
             : scalar_convert(SCALAR_F64, definition->scalar,
                              float_bits(definition->function(float_of(a.number))), result);
}

static Value replace_term(Value value, int64_t number) {
  value = plus(value, number);
  value.term = 0;
  value.marks &= ~(Marks)MARK_CHOICE;
  return value;
}

static Value evaluate_term(Evaluation *evaluation, Value value) {
  for (uint32_t i = 0; i < evaluation->trial->count; i++)
    if (evaluation->trial->atoms[i] == value.term) {
      evaluation->atoms_read |= 1U << i;
      return replace_term(value, evaluation->trial->numbers[i]);
    }
  const Definition *definition = definition_of(evaluation->terms, value.term);
  int64_t result;
  if (!definition) {
    Value condition =
        definition_of(evaluation->terms, -value.term) ? evaluate_within(evaluation, flipped(value)) : value;
    return is_known(condition) ? replace_term(value, -condition.number) : value;
  }
  if (definition->kind == DEFINED_CHOICE) {
    Value condition = evaluate_within(evaluation, definition->condition);
    Value arm =
        is_known(condition) ? plus(condition.number ? definition->a : definition->b, value.number) : value;
    arm.object = value.object ? value.object : arm.object;
    return is_known(condition) ? evaluate_within(evaluation, arm) : value;
  }
  return evaluate_definition(evaluation, definition, &result)
             ? replace_term(value, (int64_t)((uint64_t)result - (uint64_t)definition->addend))
             : value;
}

static Hash numbers_of(const Trial *trial, uint32_t atoms) {
  Hash sum = 0;
  for (; atoms; atoms &= atoms - 1)
    sum += mix((uint64_t)__builtin_ctz(atoms), (uint64_t)trial->numbers[__builtin_ctz(atoms)]);
  return sum;
}

/* A verdict is charged for each time, in nodes and lookups, so that all goes as it would without. */
static Value evaluate_once(Evaluation *evaluation, Value value) {
  Verdicts *known = evaluation->verdicts;
  uint64_t *lookups = evaluation->terms->lookups, lookups_before = *lookups;
  Hash key = mix(value.term + POINTER_KEY(value.object), (uint64_t)value.number) + value.marks;
  Verdict *verdict = map_get(&known->by_value, key);
  if (!verdict)
    map_put(&known->arena, &known->by_value, key, verdict = NEW(&known->arena, Verdict));
  if (verdict->nodes && evaluation->nodes + verdict->nodes - 1 <= MOST_NODES &&
      verdict->numbers == numbers_of(evaluation->trial, verdict->atoms_read)) {
    evaluation->nodes += verdict->nodes - 1;
    evaluation->atoms_read |= verdict->atoms_read;
    evaluation->has_overflowed |= verdict->has_overflowed;
    *lookups += verdict->lookups;
    return verdict->value;
  }
  Evaluation inner = {evaluation->terms, evaluation->trial, known, .nodes = evaluation->nodes};
  value = evaluate_term(&inner, value);
  if (inner.nodes <= MOST_NODES)
    *verdict = (Verdict){value,
                         numbers_of(inner.trial, inner.atoms_read),
                         *lookups - lookups_before,
                         inner.atoms_read,
                         inner.nodes - evaluation->nodes + 1,
                         inner.has_overflowed};
  evaluation->nodes = inner.nodes;
  evaluation->atoms_read |= inner.atoms_read;
  evaluation->has_overflowed |= inner.has_overflowed;
  return value;
}

static Value evaluate_within(Evaluation *evaluation, Value value) {
  if (!value.term || ++evaluation->nodes > MOST_NODES)
    return value;
  return evaluation->verdicts ? evaluate_once(evaluation, value) : evaluate_term(evaluation, value);
}

Value evaluate(const Terms *terms, const Trial *trial, Value value) {
  return trial && trial->count ? evaluate_within(&(Evaluation){.terms = terms, .trial = trial}, value)
                               : value;
}

typedef struct {
  const Terms *terms;
  Verdicts *verdicts;
  TrialValues values;
  Trial trial;
  bool is_odd[MOST_TRIAL_ATOMS], is_flag[MOST_TRIAL_ATOMS];
  const Guard *guard;
  const Guard *tests[MOST_TESTS];
  uint32_t test_count;
  int64_t hints[MOST_HINTS]; /* numbers that the tests name */
  uint32_t hint_count;
  Term seen[MOST_NODES];
  int nodes;
  bool is_too_large;
} Search;

typedef enum { IN_SIZE, IN_ROUNDED_SIZE, IN_CONDITION } Position;

static void add_atom(Search *search, Term term, bool is_input, Position position, bool is_boolean) {
  uint32_t i = 0;
  while (i < search->trial.count && search->trial.atoms[i] != term)
    i++;
  search->is_too_large |= i == MOST_TRIAL_ATOMS;
  if (i == MOST_TRIAL_ATOMS)
    return;
  search->trial.atoms[i] = term;
  search->trial.count += i == search->trial.count;
  search->is_odd[i] |= is_input && position == IN_ROUNDED_SIZE;
  search->is_flag[i] |= is_boolean;
}

/* (n + 255) / 256, (n - 1) / 256 + 1, n / 256 + 1 and ceil(n / 256.0) all say that n may be anything. */
static bool rounds_up(const Definition *definition, Value value) {
  if (definition->kind == DEFINED_FUNCTION)
    return definition->function(0.5) == 1;
  return definition->kind == DEFINED_CALCULATION && definition->operation == OPERATION_DIVIDE &&
         definition->scalar <= SCALAR_POINTER && (definition->a.number || value.number > 0);
}

static void find_atoms(Search *search, Value value, Position position) {
  if (!value.term || search->is_too_large)
    return;
  Term visit = value.term + position + (value.number > 0 ? IN_CONDITION + 1 : 0);
  for (int i = 0; i < search->nodes; i++)
    if (search->seen[i] == visit)
      return;
  search->seen[search->nodes++] = visit;
  search->is_too_large = search->nodes == MOST_NODES;
  const Definition *definition = definition_of(search->terms, value.term);
  if (!definition && definition_of(search->terms, -value.term)) {
    find_atoms(search, flipped(value), position);
  } else if (!definition || definition->kind == DEFINED_ATOM) {
    search->is_too_large |= value.marks & MARK_FLOAT && position != IN_CONDITION;
    add_atom(search, value.term, definition && definition->is_input, position, value.marks & MARK_BOOLEAN);
  } else if (value.marks & MARK_BOOLEAN && definition->kind == DEFINED_CALCULATION &&
             !definition->range.term) {
    add_atom(search, value.term, false, position, true); /* of floats or pointers */
  } else {
    position = position == IN_SIZE && rounds_up(definition, value) ? IN_ROUNDED_SIZE : position;
    find_atoms(search, definition->condition, IN_CONDITION);
    find_atoms(search, definition->a, position);
    find_atoms(search, definition->b,
               definition->operation == OPERATION_DIVIDE && position == IN_ROUNDED_SIZE ? IN_SIZE : position);
  }
}

static bool may_be_about_trial(const Search *search, const Guard *test) {
  uint64_t atoms = test->atoms ? test->atoms : atoms_in(search->terms, test->test);
  for (uint32_t i = 0; i < search->trial.count; i++)
    if (!(atom_bits(search->trial.atoms[i]) & ~atoms))
      return true;
  return false;
}

static void consider_test(Search *search, const Guard *test) {
  if (!may_be_about_trial(search, test))
    return;
  Evaluation evaluation = {.terms = search->terms, .trial = &search->trial};
  Value verdict = evaluate_within(&evaluation, test->test);
  if (!evaluation.atoms_read)
    return;
  /* It ties our sizes to something else, so nothing says that they can be odd. */
  for (uint32_t i = 0; i < search->trial.count && verdict.term; i++)
    search->is_odd[i] = false;
  search->is_too_large |= search->test_count == MOST_TESTS;
  if (search->test_count < MOST_TESTS)
    search->tests[search->test_count++] = test;
  if (test->range.term && test->range.high > INT32_MIN && test->range.high < INT32_MAX &&
      search->hint_count < MOST_HINTS)
    search->hints[search->hint_count++] =
        test->range.high < 0 ? -test->range.high - (test->range.low != test->range.high) : test->range.high;
}

/* A test on the way that rests on the trial's sizes and on others could not refuse a trial without those. */
static void adopt_atoms(Search *search, const Guard *test) {
  enum { MOST_ADOPTED = 3 };
  Evaluation evaluation = {.terms = search->terms, .trial = &search->trial};
  if (!may_be_about_trial(search, test) || !evaluate_within(&evaluation, test->test).term ||
      !evaluation.atoms_read || search->is_too_large)
    return;
  uint32_t count = search->trial.count;
  int nodes = search->nodes;
  find_atoms(search, test->test, IN_CONDITION);
  if (search->is_too_large || search->trial.count > count + MOST_ADOPTED) {
    search->trial.count = count;
    search->nodes = nodes;
    search->is_too_large = false;
    memset(search->is_flag + count, 0, MOST_TRIAL_ATOMS - count);
  }
}

static bool comes_to(const Search *search, const Trial *trial, const Guard *test, int64_t truth) {
  Evaluation evaluation = {.terms = search->terms, .trial = trial, .verdicts = search->verdicts};
  return is_number(evaluate_within(&evaluation, test->test), truth);
}

/* What was assumed on another path binds a trial that takes that path. */
static bool fails(const Search *search, const Trial *trial, const Guard *test) {
  if (!comes_to(search, trial, test, 0))
    return false;
  for (const Guard *outer = test->outer; !extends(search->guard, outer); outer = outer->outer)
    if (!comes_to(search, trial, outer, 1))
      return false;
  return true;
}

typedef struct {
  uint32_t count;
  Value first; /* the value or the test */
} Misfits;

static Misfits misfits_of(const Search *search, const Trial *trial, uint32_t enough) {
  Misfits misfits = {0};
  for (uint32_t i = 0; i < search->values.count && misfits.count < enough; i++) {
    TrialValue wanted = search->values.items[i];
    if (!wanted.value.term)
      continue;
    Evaluation evaluation = {.terms = search->terms, .trial = trial, .verdicts = search->verdicts};
    Value value = evaluate_within(&evaluation, wanted.value);
    if (value.term || evaluation.has_overflowed || value.number < wanted.least || value.number > wanted.most)
      misfits.first = misfits.count++ ? misfits.first : wanted.value;
  }
  for (uint32_t i = 0; i < search->test_count && misfits.count < enough; i++)
    if (fails(search, trial, search->tests[i]))
      misfits.first = misfits.count++ ? misfits.first : search->tests[i]->test;
  return misfits;
}

static bool fits(const Search *search, const Trial *trial) {
  return !misfits_of(search, trial, 1).count;
}

/* The odd ones are multiples of 8, since code that reads four floats at once relies on that much. */
static int64_t at_level(const Search *search, uint32_t atom, uint32_t level) {
  static const int64_t round[] = {1024, 256, 64, 32, 16, 4, 2, 1}, odd[] = {1000, 200, 40, 24, 8, 4, 2, 1};
  return search->is_flag[atom] ? level < 4 : (search->is_odd[atom] ? odd : round)[level % COUNT_OF(round)];
}

/* A size that must lie in a narrow range starts there. */
static void keep_within_bounds(Search *search) {
  EACH (wanted, search->values)
    for (uint32_t i = 0; i < search->trial.count; i++)
      if (search->trial.atoms[i] == wanted.value.term && !wanted.value.number &&
          search->trial.numbers[i] > wanted.most)
        search->trial.numbers[i] = wanted.most;
}

static bool fits_at_level(Search *search, uint32_t level) {
  Trial *trial = &search->trial;
  for (uint32_t i = 0; i < trial->count; i++)
    trial->numbers[i] = at_level(search, i, level);
  keep_within_bounds(search);
  if (fits(search, trial))
    return true;
  /* The program may ask for a multiple, in which case the same level will do. */
  for (uint32_t i = 0; i < trial->count; i++)
    if (search->is_odd[i] && trial->numbers[i] > 2)
      trial->numbers[i] = INT64_C(1) << (64 - __builtin_clzll((uint64_t)trial->numbers[i] - 1));
  return fits(search, trial);
}

/* Changes the one size that leaves the fewest misfits, of those that the first rests on. */
static bool repair(Search *search, Misfits *misfits, bool may_empty) {
  static const int64_t usual[] = {1024, 256, 64, 32, 16, 16384, 1 << 20, 4, 2, 1, 0};
  uint64_t atoms = atoms_in(search->terms, misfits->first);
  uint32_t before = misfits->count;
  Trial best = search->trial;
  for (uint32_t i = 0; i < best.count && misfits->count; i++)
    for (uint32_t j = 0;
         j < COUNT_OF(usual) + (size_t)2 * search->hint_count && !(atom_bits(best.atoms[i]) & ~atoms); j++) {
      Trial changed = search->trial;
      uint32_t hint = j - (uint32_t)COUNT_OF(usual);
      changed.numbers[i] = j < COUNT_OF(usual) ? usual[j] : search->hints[hint / 2] + hint % 2;
      if (search->is_flag[i] ? (uint64_t)changed.numbers[i] > 1
                             : j < COUNT_OF(usual) && !usual[j] && !may_empty)
        continue;
      Misfits left = misfits_of(search, &changed, misfits->count);
      if (left.count < misfits->count) {
        *misfits = left;
        best = changed;
      }
    }
  search->trial = best;
  return misfits->count < before;
}

static bool fits_once_repaired(Search *search, uint32_t level, bool may_empty) {
  fits_at_level(search, level);
  Misfits misfits = misfits_of(search, &search->trial, MOST_REPAIRS);
  while (misfits.count && repair(search, &misfits, may_empty))
    continue;
  return !misfits.count;
}

static bool find_ordinary_trial(Search *search) {
  for (uint32_t level = 0; level < LEVELS; level++)
    if ((level == LEVELS - 3 &&
         (fits_once_repaired(search, 1, false) || fits_once_repaired(search, 3, false))) ||
        fits_at_level(search, level))
      return true;
  /* A size of 0 passes many tests, and is seldom what the program is given. */
  return fits_once_repaired(search, 1, true);
}

/* Programs rely on sizes not being tiny, so each is made as large as its tests let it be. */
static void raise_tiny_sizes(Search *search) {
  enum { USUAL_LEVEL = 2, LOWEST_LEVEL = 4 };
  for (uint32_t i = 0; i < search->trial.count; i++)
    for (uint32_t level = USUAL_LEVEL; level <= LOWEST_LEVEL && !search->is_flag[i] &&
                                       search->trial.numbers[i] < at_level(search, i, LOWEST_LEVEL);
         level++) {
      Trial raised = search->trial;
      raised.numbers[i] = at_level(search, i, level);
      search->trial = fits(search, &raised) ? raised : search->trial;
    }
}

static bool add_if_fit(Arena *arena, const Search *search, Trial trial, Trials *trials) {
  if (!fits(search, &trial))
    return false;
  PUSH(arena, *trials, trial);
  return true;
}

/* Past that a kernel's index may wrap, and the trial would then show another fault in place of the first. */
static bool stays_within_int(const Search *search, const Trial *trial) {
  EACH (wanted, search->values)
    if (wanted.value.term && evaluate(search->terms, trial, wanted.value).number > INT32_MAX)
      return false;
  return true;
}

static void add_variations(Arena *arena, const Search *search, uint32_t atom, Trials *trials) {
  Trial large = search->trial, small = search->trial;
  int64_t usual = search->trial.numbers[atom], odd_part = usual % 32;
  for (uint32_t i = 0; i < large.count; i++) {
    Trial lowered = large;
    lowered.numbers[i] = large.numbers[i] > 40 ? 32 + large.numbers[i] % 32 : large.numbers[i];
    large = fits(search, &lowered) ? lowered : large;
  }
  bool is_added = search->is_flag[atom];
  for (int shift = 28; shift > 6 && !is_added; shift -= 4) {
    large.numbers[atom] = (INT64_C(1) << shift) + odd_part;
    is_added = (shift <= 20 || stays_within_int(search, &large)) && add_if_fit(arena, search, large, trials);
  }
  small.is_small = true;
  small.numbers[atom] = search->is_flag[atom] ? !usual : search->is_odd[atom] ? 8 : 0;
  for (int tries = 0; tries < 8 && small.numbers[atom] != usual &&
                      !add_if_fit(arena, search, small, trials) && !search->is_flag[atom];
       tries++)
    small.numbers[atom] = small.numbers[atom] ? small.numbers[atom] * 2 : 1;
}

/* A kernel may be written for one block size, which its callers know and a trial does not. */
static void add_other_blocks(Arena *arena, const Search *search, uint32_t atom, Trials *trials) {
  Trial other = search->trial;
  other.changes_block = true;
  for (other.numbers[atom] = 8; other.numbers[atom] <= 1024 && !search->is_flag[atom];
       other.numbers[atom] *= 2) {
    bool is_changed = false;
    EACH (wanted, search->values)
      is_changed |= wanted.is_block && !is_same_value(evaluate(search->terms, &other, wanted.value),
                                                      evaluate(search->terms, &search->trial, wanted.value));
    Misfits misfits = is_changed ? misfits_of(search, &other, 2) : (Misfits){2, {0}};
    /* The limit on threads that steers the first trial does not bind these. */
    bool is_only_large = false;
    EACH (wanted, search->values)
      is_only_large |= wanted.is_block && misfits.count == 1 && is_same_value(misfits.first, wanted.value);
    if (!misfits.count || is_only_large)
      PUSH(arena, *trials, other);
  }
}

Trials make_trials(Arena *arena, Reasoner reasoner, const Guard *guard, TrialValues values, bool varies) {
  Search search = {
      .terms = reasoner.terms, .verdicts = NEW(arena, Verdicts), .values = values, .guard = guard};
  Trials trials = {0};
  EACH (wanted, values)
    find_atoms(&search, wanted.value, IN_SIZE);
  for (uint32_t i = 0; i < search.trial.count; i++)
    search.trial.numbers[i] = at_level(&search, i, 0);
  for (const Guard *test = guard; test && search.trial.count; test = test->outer)
    consider_test(&search, test);
  for (const Guard *test = guard; test && search.trial.count; test = test->outer)
    adopt_atoms(&search, test);
  if (search.trial.count)
    EACH (assumption, reasoner.assumptions->all)
      if (search.test_count < MOST_TESTS / 2 || extends(guard, assumption->outer))
        consider_test(&search, assumption);
  if (!search.is_too_large && (!search.trial.count || find_ordinary_trial(&search))) {
    raise_tiny_sizes(&search);
    PUSH(arena, trials, search.trial);
    for (uint32_t i = 0; varies && i < search.trial.count; i++)
      add_variations(arena, &search, i, &trials);
    for (uint32_t i = 0; varies && i < search.trial.count; i++)
      add_other_blocks(arena, &search, i, &trials);
  }
  arena_release(&search.verdicts->arena);
  return trials;
}
