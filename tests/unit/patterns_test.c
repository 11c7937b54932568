#include "analysis/project/patterns.h"
#include "tests/unit/check.h"

static void patterns_match_as_in_gitignore(void **state) {
  assert_true(path_matches("/w", "/w/a/b/c.cu", "*.cu"));
  assert_true(path_matches("/w", "/w/a/vendor/x/c.cu", "vendor"));
  assert_true(path_matches("/w", "/w/a/b/c/d.cu", "a/**/d.cu"));
  assert_false(path_matches("/w", "/w/x/src/a.cu", "src/*.cu"));
  assert_false(path_matches("/w", "/w/vendored/a.cu", "vendor"));
}

static void patterns_may_be_written_as_on_windows(void **state) {
  assert_true(path_matches("/w", "/w/third_party/old/a.cu", "Third_Party\\OLD"));
  assert_true(path_matches("/w", "/w/src/MAIN.CU", "src\\*.cu"));
  assert_true(path_matches("/w", "/w/a[1].cu", "a\\[1\\].cu"));
  assert_false(path_matches("/w", "/w/x/src/a.cu", "src\\*.cu"));
}

RUN(TEST(patterns_match_as_in_gitignore), TEST(patterns_may_be_written_as_on_windows))
