#include "analysis/facts/facts.h"
#include "analysis/facts/index.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Path root = path_intern("/cudalens-fuzz");
  Facts *facts = facts_decode((const char *)data, size, root);
  if (!facts)
    return 0;
  EACH (file, facts->files)
    file_index_decode(&facts->arena, file.index, root);
  Buffer again = {0};
  facts_encode(facts, root, &again);
  Facts *twin = facts_decode(again.bytes, again.length, root);
  if (!twin || twin->accesses.count != facts->accesses.count)
    abort(); /* what was accepted once must be accepted again */
  facts_free(twin);
  facts_free(facts);
  buffer_release(&again);
  return 0;
}
