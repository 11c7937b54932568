#include "analysis/project/command.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Arena arena = {0};
  Error error = {0};
  Unit unit = {.path = path_intern("/cudalens-fuzz/a.cu")};
  Strings words = command_split(&arena, arena_strndup(&arena, (const char *)data, size));
  if (command_read(&arena, words_from(&arena, words, (Provenance){0}), "/cudalens-fuzz", &unit, &error))
    EACH (macro, unit.macros)
      if (strncmp(macro, "-D", 2) != 0 && strncmp(macro, "-U", 2) != 0)
        abort(); /* some other option would reach the parser */
  error_release(&error);
  arena_release(&arena);
  return 0;
}
