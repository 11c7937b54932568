/* A cache entry's code, decoded and run; and what comes of it, decoded again. */
#include "analysis/facts/facts.h"
#include "analysis/flow/run/interpret.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Facts *facts = facts_decode((const char *)data, size, path_intern("/cudalens-fuzz"));
  if (!facts)
    return 0;
  Arena arena = {0};
  FlowUnit unit = {.key = 1, .code = facts->code};
  Runs runs = interpret(&arena, &(FlowInput){.units = {&unit, 1, 0}, .is_whole = true});
  EACH_REF (run, runs.list)
    run_events(&arena, run);
  arena_release(&arena);
  facts_free(facts);
  return 0;
}
