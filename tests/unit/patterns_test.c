#include "analysis/project/patterns.h"
#include "tests/unit/check.h"

static void patterns_match_as_in_gitignore(void **state) {
  assert_true(path_matches("a/b/c.cu", "*.cu"));
  assert_true(path_matches("a/vendor/x/c.cu", "vendor"));
  assert_true(path_matches("a/b/c/d.cu", "a/**/d.cu"));
  assert_false(path_matches("x/src/a.cu", "src/*.cu"));
  assert_false(path_matches("vendored/a.cu", "vendor"));
}

RUN(TEST(patterns_match_as_in_gitignore))
