#include "analysis/edits/apply.h"
#include "analysis/edits/cmake.h"
#include "tests/unit/check.h"

static const char *edited(const char *before, const char *target, CmakeOutcome expected) {
  Fix fix = {0};
  Path path = path_intern("/absent/CMakeLists.txt");
  const Text *text = text_create(&arena, before, strlen(before));
  assert_int_equal(cmake_enable_rdc(&arena, &fix, path, text, target, "a.cu"), expected);
  return fix_apply(&arena, &fix, path, text).bytes;
}

static void the_property_follows_its_target_in_the_files_own_form(void **state) {
  assert_string_equal(
      edited("if(X)\r\n  add_executable(app a.cu # )\r\n    b.cu)\r\nendif()\r\n", "app", CMAKE_EDITED),
      "if(X)\r\n  add_executable(app a.cu # )\r\n    b.cu)\r\n"
      "  set_target_properties(app PROPERTIES CUDA_SEPARABLE_COMPILATION ON)\r\nendif()\r\n");
}

static void a_target_is_found_by_its_source(void **state) {
  assert_non_null(
      strstr(edited("add_library(one b.cu)\nadd_library(two a.cu)", NULL, CMAKE_EDITED), "(two PROPERTIES"));
}

static void a_second_edit_changes_nothing(void **state) {
  const char *once =
      edited("add_executable(app a.cu)\nset_property(TARGET app PROPERTY CUDA_SEPARABLE_COMPILATION OFF)\n",
             "app", CMAKE_EDITED);
  assert_null(strstr(once, "OFF"));
  assert_string_equal(edited(once, "app", CMAKE_ALREADY_ON), once);
}

static void comments_hold_no_targets(void **state) {
  edited("# add_executable(app a.cu)\n#[[\nadd_executable(app a.cu)\n]]\n", "app", CMAKE_NO_TARGET);
}

RUN(TEST(the_property_follows_its_target_in_the_files_own_form), TEST(a_target_is_found_by_its_source),
    TEST(a_second_edit_changes_nothing), TEST(comments_hold_no_targets))
