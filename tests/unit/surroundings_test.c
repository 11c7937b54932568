#include "analysis/source/surroundings.h"
#include "tests/unit/check.h"

static Surroundings at_end(const char *source) {
  return surroundings_at(&arena, text_create(&arena, source, strlen(source)), (uint32_t)strlen(source));
}

static void assert_call(const char *source, const char *callee, uint32_t argument, bool is_in_launch) {
  Surroundings around = at_end(source);
  assert_non_null(around.callee);
  assert_string_equal(token_text(&arena, *around.callee), callee);
  assert_int_equal(around.argument, argument);
  assert_int_equal(around.is_in_launch, is_in_launch);
}

static void the_innermost_call_is_found(void **state) {
  assert_call("void f() { g(a, h(b, c), \",\", ", "g", 3, false);
  assert_call("void f() { g(a, (b + ", "g", 1, false);
  assert_call("void f() { k<int, 2><<<g(1, 2), ", "k", 1, true);
  assert_call("void f() { k<int> << <1, 2 >> > (a, ", "k", 1, false);
  assert_null(at_end("void f() { g(a); x").callee);
}

static void the_function_is_found_past_attributes_and_classes(void **state) {
  Surroundings around = at_end("namespace n { struct __align__(8) S { template <class T> __global__ void "
                               "__launch_bounds__(1) k() { if (a) { ");
  assert_string_equal(token_text(&arena, *around.function), "k");
  assert_null(at_end("void f() {} struct S { ").function);
}

static void comments_strings_numbers_and_includes_are_no_code(void **state) {
  const char *sources[] = {"// a", "/* a", "f(\"a", "x = 1.", "#include <a"};
  for (size_t i = 0; i < COUNT_OF(sources); i++)
    assert_false(at_end(sources[i]).is_in_code);
  assert_true(at_end("#include <a>\n/* a */ b").is_in_code);
}

RUN(TEST(the_innermost_call_is_found), TEST(the_function_is_found_past_attributes_and_classes),
    TEST(comments_strings_numbers_and_includes_are_no_code))
