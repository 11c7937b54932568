#include "analysis/flow/checks/patterns.h"
#include "analysis/flow/machine/record.h"

enum { BANKS = 32, BANK_BYTES = 4, SECTOR_BYTES = 32, MOST_PATTERNS = 512 };

typedef struct Pattern {
  Spot spot;
  Object *object;
  int64_t size, offsets[WARP_SIZE];
  uint32_t lanes;
  bool is_in_loop;
} Pattern;

void note_pattern(Lane *lane, Value address, int64_t size) {
  Thread *thread = &lane->thread;
  Launch *launch = lane->launch;
  const Object *object = address.object;
  if (!lane->block->keeps_patterns || lane->number >= WARP_SIZE || thread->blind || address.term ||
      address.number < 0 || address.marks & MARK_LOADED || object->storage == STORAGE_PRIVATE ||
      (object->global && object->global->space == SPACE_CONSTANT))
    return;
  Hash key = mix(spot_key(spot_of(thread)), address.object->serial);
  EACH_REF (loop, thread->loops)
    key = mix(key, loop->turn * 4 + loop->stage);
  Pattern *pattern = map_get(&launch->patterns, key);
  if (!pattern && launch->pattern_list.count < MOST_PATTERNS) {
    map_put(&launch->realm.arena, &launch->patterns, key, pattern = NEW(&launch->realm.arena, Pattern));
    *pattern = (Pattern){.spot = spot_of(thread),
                         .object = address.object,
                         .size = size,
                         .is_in_loop = thread->loops.count > 0};
    PUSH(&launch->realm.arena, launch->pattern_list, pattern);
  }
  if (pattern) {
    pattern->offsets[lane->number] = address.number;
    pattern->lanes |= 1U << lane->number;
  }
}

/* Whether an earlier lane touches the same piece. */
static bool is_repeat(const Pattern *pattern, int lane, int64_t piece) {
  for (int earlier = 0; earlier < lane; earlier++)
    if (pattern->lanes >> earlier & 1 && pattern->offsets[earlier] / piece == pattern->offsets[lane] / piece)
      return true;
  return false;
}

/* A wide access takes several passes in any case, and those do not count. */
static int64_t passes_of(const Pattern *pattern) {
  int64_t words[BANKS] = {0}, most = 0, width = pattern->size > BANK_BYTES ? pattern->size / BANK_BYTES : 1;
  for (int lane = 0; lane < WARP_SIZE; lane++)
    if (pattern->lanes >> lane & 1 && !is_repeat(pattern, lane, BANK_BYTES)) {
      int64_t count = ++words[pattern->offsets[lane] / BANK_BYTES % BANKS];
      most = count > most ? count : most;
    }
  return (most + width - 1) / width;
}

static int64_t sectors_of(const Pattern *pattern, int64_t *needed) {
  int64_t sectors = 0, bytes = 0;
  for (int lane = 0; lane < WARP_SIZE; lane++)
    if (pattern->lanes >> lane & 1) {
      sectors +=
          is_repeat(pattern, lane, SECTOR_BYTES) ? 0 : (pattern->size + SECTOR_BYTES - 1) / SECTOR_BYTES;
      bytes += is_repeat(pattern, lane, 1) ? 0 : pattern->size;
    }
  *needed = (bytes + SECTOR_BYTES - 1) / SECTOR_BYTES;
  return sectors;
}

typedef struct {
  const Pattern *pattern;
  int64_t taken, needed;
} Figure;

static void report_figure(Thread *thread, Figure figure) {
  const Pattern *pattern = figure.pattern;
  Draft draft;
  if (!begin_event_at(&draft, thread, pattern->spot, EVENT_PATTERN, 0))
    return;
  int first = __builtin_ctz(pattern->lanes),
      second = pattern->lanes & (pattern->lanes - 1) ? __builtin_ctz(pattern->lanes & (pattern->lanes - 1))
                                                     : first;
  draft.event->first = describe_pointer(&draft, address_in(pattern->object, pattern->offsets[first]));
  draft.event->is_in_loop = pattern->is_in_loop;
  add_amount(&draft, AMOUNT_VALUE, known(figure.taken));
  add_amount(&draft, AMOUNT_LIMIT, known(figure.needed));
  add_amount(&draft, AMOUNT_OFFSET, known(pattern->offsets[second] - pattern->offsets[first]));
  finish_event(&draft);
}

void report_patterns(Block *block) {
  Launch *launch = block->launch;
  Lane lane = {.thread = {.machine = launch->machine, .realm = &launch->realm, .lane = &lane},
               .launch = launch,
               .block = block};
  Thread *thread = &lane.thread;
  Arena *arena = &launch->realm.arena;
  Map worst = {0};
  LIST(Figure *) figures = {0};
  bool has_plain[2] = {false, false};
  EACH (pattern, launch->pattern_list) {
    Figure figure = {pattern, 0, 1};
    figure.taken =
        is_shared_memory(pattern->object->storage) ? passes_of(pattern) : sectors_of(pattern, &figure.needed);
    Figure *known_figure = map_get(&worst, spot_key(pattern->spot));
    if (!known_figure) {
      map_put(arena, &worst, spot_key(pattern->spot), known_figure = NEW(arena, Figure));
      PUSH(arena, figures, known_figure);
    }
    if (!known_figure->pattern || figure.taken * known_figure->needed > known_figure->taken * figure.needed)
      *known_figure = figure;
  }
  /* Of those that are as good as can be, one of each kind is enough for the hover. */
  EACH (figure, figures) {
    bool *has_one = &has_plain[is_shared_memory(figure->pattern->object->storage)],
         is_plain = figure->taken < 2 * figure->needed;
    if (!is_plain || !*has_one)
      report_figure(thread, *figure);
    *has_one |= is_plain;
  }
}
