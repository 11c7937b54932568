#include "analysis/flow/checks/races.h"
#include "analysis/flow/machine/record.h"

enum { MOST_TOUCHES = 12 };

Actor actor_of_touch(const Launch *launch, const Touch *touch) {
  uint32_t width = (uint32_t)launch->block[0].number, height = (uint32_t)launch->block[1].number,
           number = touch->thread;
  const uint32_t *block = touch->block->index;
  return (Actor){{number % width, number / width % height, number / width / height},
                 {block[0], block[1], block[2]},
                 true,
                 false,
                 touch->kind != READS,
                 touch->kind == UPDATES_ATOMICALLY,
                 {0}};
}

static bool is_same_block(const Touch *a, const Touch *b) {
  return a->block->serial == b->block->serial;
}

static bool is_same_warp(const Touch *a, const Touch *b) {
  return is_same_block(a, b) && a->thread / WARP_SIZE == b->thread / WARP_SIZE;
}

static bool is_ordered(const Launch *launch, const Touch *a, const Touch *b) {
  if (a->grid_phase != b->grid_phase)
    return true;
  if (!is_same_block(a, b))
    return false;
  /* A thread that runs alone does not count barriers as its block does. */
  if (a->thread == b->thread || (launch->cooperates && (a->is_alone || b->is_alone)))
    return true;
  return a->block->is_unsure || a->phase.block != b->phase.block ||
         (is_same_warp(a, b) && a->phase.warp != b->phase.warp);
}

static bool tests_alike(const Guard *test, const Guard *guard, const Guard *base) {
  for (; guard != base && guard; guard = guard->outer)
    if (guard->test.term == test->test.term || (test->range.term && guard->range.term == test->range.term))
      return true;
  return false;
}

/* `thread < n` holds for both threads if n is large enough. */
static bool only_asks_for_room(const Guard *test) {
  return test->range.term && test->range.low == INT64_MIN &&
         !(test->test.marks & (MARK_LOADED | MARK_FORGOTTEN | MARK_ADDRESS));
}

/* In a buffer both must write, as graph kernels read words that the data never lets their owners change. */
static bool clash_once_tested(const Touch *a, const Touch *b) {
  return is_shared_memory(a->name->storage) ? a->kind != UPDATES_ATOMICALLY && b->kind != UPDATES_ATOMICALLY
                                            : a->kind == WRITES && b->kind == WRITES;
}

/* An unknown condition must be the same for both threads, or be about the raced word itself. */
static bool are_tests_shared(Thread *thread, const Touch *own, const Touch *other, uint32_t word,
                             bool *tests_word) {
  Marks differs = is_same_block(own, other) ? MARK_THREAD | MARK_LANE : MARKS_VARYING;
  for (const Guard *test = own->guard; test && test != thread->base_guard; test = test->outer) {
    bool is_about_word = test->test.origin == word && clash_once_tested(own, other);
    *tests_word |= is_about_word;
    if (test->test.origin == word && !is_about_word)
      return false;
    if (!is_about_word && ((test->test.marks & differs && !only_asks_for_room(test) &&
                            !tests_alike(test, other->guard, thread->base_guard)) ||
                           decide(reasoner_of(thread), other->guard, test->test) == IS_FALSE))
      return false;
  }
  return true;
}

/* Whether `other` has passed each test of `own` that all threads make alike. */
static bool takes_same_way(Thread *thread, const Touch *own, const Touch *other, uint32_t word) {
  for (const Guard *test = own->guard; test && test != thread->base_guard; test = test->outer)
    if (test->test.origin != word && !(test->test.marks & MARKS_VARYING) &&
        decide(reasoner_of(thread), other->guard, test->test) != IS_TRUE)
      return false;
  return true;
}

static bool can_both_happen(Thread *thread, const Touch *a, const Touch *b, uint32_t word, bool *tests_word) {
  if (a->guard == b->guard)
    return true;
  Reasoner reasoner = reasoner_of(thread);
  if (!are_tests_shared(thread, a, b, word, tests_word) || !are_tests_shared(thread, b, a, word, tests_word))
    return false;
  return *tests_word ? takes_same_way(thread, a, b, word) || takes_same_way(thread, b, a, word)
                     : implies(reasoner, a->guard, b->guard) || implies(reasoner, b->guard, a->guard);
}

/* Since the last barrier, an access above it in the text is one of the loop's next turn. */
static bool is_in_next_turn(const Touch *touch, const Block *block) {
  return block->last_barrier.context && compare_spots(touch->spot, block->last_barrier) < 0;
}

static bool comes_later(const Touch *a, const Touch *b, const Block *block) {
  bool is_a_next = is_in_next_turn(a, block), is_b_next = is_in_next_turn(b, block);
  return is_a_next != is_b_next && is_same_block(a, b) ? is_a_next : compare_spots(a->spot, b->spot) >= 0;
}

static bool is_one_update(const Touch *a, const Touch *b) {
  Place x = instruction_at(a->spot)->place, y = instruction_at(b->spot)->place;
  return a->spot.context == b->spot.context && a->kind != b->kind && x.begin == y.begin && x.end == y.end;
}

static void report_race(Lane *lane, const Touch *touch, const Touch *other, Value address, bool tests_word) {
  Thread *thread = &lane->thread;
  const Touch *later = comes_later(touch, other, lane->block) ? touch : other,
              *earlier = later == touch ? other : touch;
  bool is_within_warp = is_same_warp(touch, other);
  Draft draft;
  address.object->usage->is_raced = true;
  if (!begin_event_at(&draft, thread, later->spot, EVENT_RACE, mix(spot_key(earlier->spot), is_within_warp)))
    return;
  Event *event = draft.event;
  event->first = describe_pointer(&draft, address_in((Object *)later->name, address.number));
  if (earlier->name != later->name)
    event->second = describe_pointer(&draft, address_in((Object *)earlier->name, address.number));
  event->other = trace_of(thread->machine, earlier->spot);
  event->actor = actor_of_touch(lane->launch, later);
  event->rival = actor_of_touch(lane->launch, earlier);
  event->forks = lane->launch->forks;
  event->is_within_warp = is_within_warp;
  event->is_update = tests_word || is_one_update(touch, other);
  event->is_across_turns = compare_spots(later->spot, earlier->spot) < 0;
  finish_event(&draft);
}

/* Blocks that never ask which they are all do the same work. */
static bool are_twins(const Launch *launch, const Touch *a, const Touch *b) {
  const bool *asks = launch->reads_figure[BLOCK_INDEX];
  return !asks[0] && !asks[1] && !asks[2] && a->thread == b->thread && is_same_spot(a->spot, b->spot);
}

static bool is_harmless(const Lane *lane, const Touch *touch, const Touch *other, const Object *object) {
  if (touch->kind == other->kind && touch->kind != WRITES)
    return true;
  if ((touch->is_anywhere || other->is_anywhere) &&
      (!(touch->is_in_sweep || other->is_in_sweep) || is_same_warp(touch, other)))
    return true;
  if ((touch->is_swap && other->kind == READS) || (other->is_swap && touch->kind == READS))
    return true;
  /* All write one value, or write what was there. */
  if (touch->kind == WRITES && other->kind != UPDATES_ATOMICALLY && touch->value == other->value)
    return true;
  if (touch->kind == READS && touch->reads_own_write && touch->value == other->value)
    return true;
  if (touch->kind == WRITES && other->kind == WRITES && are_twins(lane->launch, touch, other))
    return true;
  /* If another block writes something else there, the two writes race already. */
  if (!is_same_block(touch, other) && (touch->reads_blocks_write || other->reads_blocks_write))
    return true;
  bool is_shared = is_shared_memory(object->storage);
  /* Threads that read one index most often work on one item, and so write one result. */
  if (!is_shared && touch->has_loaded_index && touch->kind == other->kind)
    return true;
  if (!is_shared && touch->is_volatile && other->is_volatile && is_same_warp(touch, other))
    return true;
  return is_ordered(lane->launch, touch, other);
}

void check_for_races(Lane *lane, Touch **touches, const Touch *touch, Value address, uint32_t word) {
  Touch *outdated = NULL, *oldest = *touches;
  int count = 0, in_warp = 0, in_block = 0, elsewhere = 0;
  bool is_known_already = false;
  for (Touch *other = *touches; other; other = other->next, count++) {
    bool tests_word = false;
    if (other->bytes & touch->bytes && !is_harmless(lane, touch, other, address.object) &&
        can_both_happen(&lane->thread, touch, other, word, &tests_word))
      report_race(lane, touch, other, address, tests_word);
    if (is_same_block(touch, other) && other->phase.block < touch->phase.block)
      oldest = other;
    if (!is_same_spot(other->spot, touch->spot) || other->bytes != touch->bytes)
      continue;
    if (is_same_block(touch, other) &&
        (other->phase.block != touch->phase.block || other->is_alone != touch->is_alone ||
         (is_same_warp(touch, other) && other->phase.warp != touch->phase.warp))) {
      outdated = other;
      continue;
    }
    is_known_already |= is_same_block(touch, other) && other->thread == touch->thread;
    in_warp += is_same_warp(touch, other);
    in_block += is_same_block(touch, other) && !is_same_warp(touch, other);
    elsewhere += !is_same_block(touch, other);
  }
  if (is_known_already || in_warp >= 2 - (in_block > 0) || (!in_warp && in_block >= 3) ||
      (elsewhere >= 3 && in_warp + in_block))
    return;
  Touch *kept = outdated ? outdated : count < MOST_TOUCHES ? NEW(&lane->thread.realm->arena, Touch) : oldest;
  Touch *next = kept->spot.context ? kept->next : *touches;
  *touches = kept->spot.context ? *touches : kept;
  *kept = *touch;
  kept->next = next;
}
