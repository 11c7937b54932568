#include "analysis/edits/apply.h"
#include "analysis/edits/cmake.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Arena arena = {0};
  Fix fix = {0};
  Path path = path_intern("/cudalens-fuzz/CMakeLists.txt");
  const Text *text = text_create(&arena, (const char *)data, size);
  CmakeOutcome outcome = cmake_enable_rdc(&arena, &fix, path, text, size % 2 ? "app" : NULL, "a.cu");
  EACH (edit, fix.edits)
    if (outcome != CMAKE_EDITED || edit.span.begin > edit.span.end || edit.span.end > size)
      abort();
  fix_apply(&arena, &fix, path, text);
  arena_release(&arena);
  return 0;
}
