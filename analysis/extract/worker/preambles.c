#include "analysis/extract/worker/preambles.h"

#include "analysis/extract/parse/precompiled.h"
#include "analysis/extract/parse/trace.h"
#include "analysis/extract/worker/replies.h"
#include "base/platform.h"
#include "base/strings.h"

#include <inttypes.h>

/* Less text than this is parsed sooner than a preamble is loaded, or is not worth building one for. */
enum { LIGHTEST_FOR_OPEN_FILE = 8 << 10, LIGHTEST_TO_SHARE = 48 << 10, FEWEST_SHARERS = 3 };

/* What this worker has seen. */
static struct {
  Arena arena;
  Map sharers;    /* a preamble's key -> how many units could have used it */
  Map counted;    /* a set: key and unit */
  Map refusals;   /* key and unit -> how often in a row it did not serve */
  Map unhollowed; /* a set: the units that hollow kernels did not serve */
  Map two_passes; /* a unit's path -> whether its own text last needed the device pass */
} seen;

void preambles_release(void) {
  arena_release(&seen.arena);
  seen = (__typeof__(seen)){0};
}

static uint32_t *counter(Map *map, Hash key) {
  uint32_t *count = map_get(map, key);
  if (!count)
    map_put(&seen.arena, map, key, count = NEW(&seen.arena, uint32_t));
  return count;
}

bool is_worth_hollowing(const Job *job) {
  return job->cache_folder && job->unit.language == LANGUAGE_CUDA &&
         !map_get(&seen.unhollowed, POINTER_KEY(job->unit.path));
}

void give_up_hollowing(const Job *job) {
  map_add(&seen.arena, &seen.unhollowed, POINTER_KEY(job->unit.path));
}

/* An error can swallow the text after it, and an instance that is made early lacks what the unit declares. */
static bool ends_cleanly(const Preamble *preamble) {
  EACH_REF (problem, preamble->facts->problems) {
    if (!problem->span.path || problem->span.path == preamble->source ||
        (problem_is_syntax(problem) && !problem->is_dialect))
      return false;
    EACH (note, problem->notes)
      if (note.span.path == preamble->source ||
          (note.kind == PROBLEM_INSTANTIATED_HERE && !problem->is_dialect))
        return false;
  }
  return true;
}

static void build(Preamble *preamble, CXIndex index, const Job *job, Way way) {
  Arena *arena = &preamble->arena;
  int64_t start = file_clock();
  Job ahead = *job;
  ahead.unit.path = preamble->source =
      file_resolve(arena_printf(arena, "%s/%016" PRIx64 ".h", job->cache_folder, preamble->key));
  ahead.unsaved.capacity = 0;
  PUSH(arena, ahead.unsaved,
       (UnsavedFile){preamble->source, {preamble->stretch.text, strlen(preamble->stretch.text)}});
  way.built = preamble;
  preamble->is_usable = run_passes(index, &ahead, &way) && ends_cleanly(preamble);
  if (preamble->facts->files.count) {
    preamble->facts->files.items++;
    preamble->facts->files.count--;
    preamble_store(preamble, job, start);
  }
  trace_step(job, preamble->is_usable ? "preamble built" : "preamble not usable");
  preamble_release(preamble);
  release_free_memory();
}

static bool is_worth_building(const Job *job, const Preamble *preamble, size_t gain, size_t whole) {
  const char *lightest = getenv("CUDALENS_PREAMBLE_BYTES");
  if (lightest)
    return gain >= strtoull(lightest, NULL, 10);
  if (job->preambles != PREAMBLES_SHARE)
    return gain >= LIGHTEST_FOR_OPEN_FILE;
  /* One that leaves most headers to the rest often has the wrong number of passes for them. */
  return gain >= LIGHTEST_TO_SHARE && preamble->stretch.weight * 3 >= whole &&
         *counter(&seen.sharers, preamble->key) >= FEWEST_SHARERS;
}

/* Loads the longest that exists, unless a longer one is worth building. False if there is none. */
static bool choose(Preamble *chosen, CXIndex index, const Job *job, Way way, Stretches stretches) {
  const Precompiled *base = precompiled_headers(index, job, SIDE_HOST, way.headers);
  Arena scratch = {0};
  LIST(Preamble) missing = {0};
  bool is_loaded = false;
  for (uint32_t i = stretches.count; base && i-- > 0 && !is_loaded;) {
    *chosen = preamble_for(job, base, stretches.items[i], way.has_two_passes);
    *counter(&seen.sharers, chosen->key) +=
        map_add(&seen.arena, &seen.counted, hash_combine(chosen->key, POINTER_KEY(job->unit.path)));
    if (!preamble_load(chosen, job))
      PUSH(&scratch, missing, *chosen);
    else if (!(is_loaded = chosen->is_usable))
      preamble_release(chosen);
  }
  Preamble *better = NULL;
  EACH_REF (each, missing)
    if (!better &&
        is_worth_building(job, each, each->stretch.weight - (is_loaded ? chosen->stretch.weight : 0),
                          LAST(stretches).weight))
      better = each;
  if (better && job->preambles == PREAMBLES_USE) {
    send_notice(REPLY_UNPREPARED);
  } else if (better) {
    build(better, index, job, way);
    if (preamble_load(better, job) && better->is_usable) {
      preamble_release(chosen);
      *chosen = *better;
      is_loaded = true;
    } else {
      preamble_release(better);
    }
  }
  arena_release(&scratch);
  return is_loaded;
}

static Facts *attempt(CXIndex index, const Job *job, Way *way, Stretches stretches) {
  enum { MOST_REFUSALS = 2, TRIES_LEFT_OUT = 16 };
  Preamble preamble = {0};
  if (!choose(&preamble, index, job, *way, stretches))
    return NULL;
  uint32_t *refusals = counter(&seen.refusals, hash_combine(preamble.key, POINTER_KEY(job->unit.path)));
  way->resumed = &preamble;
  Facts *facts =
      *refusals < MOST_REFUSALS || *refusals % TRIES_LEFT_OUT == 0 ? run_passes(index, job, way) : NULL;
  way->resumed = NULL;
  if (facts)
    *refusals = 0;
  else if (!way->wants_two_passes && !way->wants_one_pass &&
           (way->is_preamble_at_fault || *refusals >= MOST_REFUSALS))
    ++*refusals;
  preamble_release(&preamble);
  return facts;
}

Facts *extract_on_preamble(CXIndex index, const Job *job, HeaderSet headers) {
  Arena scratch = {0};
  Stretches stretches = leading_stretches(&scratch, job);
  uint32_t *needs_two_passes = counter(&seen.two_passes, POINTER_KEY(job->unit.path));
  Way way = {.headers = headers, .has_two_passes = *needs_two_passes || job->hollowed.count};
  Facts *facts = stretches.count ? attempt(index, job, &way, stretches) : NULL;
  if (way.wants_two_passes || way.wants_one_pass) {
    *needs_two_passes = way.wants_two_passes;
    facts = attempt(index, job, &(Way){.headers = headers, .has_two_passes = *needs_two_passes}, stretches);
  }
  arena_release(&scratch);
  return facts;
}
