#include "base/buffer.h"
#include "base/text.h"
#include "tests/unit/check.h"

static void positions_survive_every_encoding(void **state) {
  static const struct {
    const char *bytes;
    uint32_t widths[3]; /* by ColumnUnit; none for a line break */
  } pieces[] = {{"a", {1, 1, 1}},  {"\t", {1, 1, 1}},   {"é", {2, 1, 1}}, {"漢", {3, 1, 1}},
                {"😀", {4, 2, 1}}, {"\xff", {1, 1, 1}}, {"\n", {0}},      {"\r\n", {0}}};
  uint64_t seed = 1;
  for (int round = 0; round < 600; round++) {
    ColumnUnit unit = (ColumnUnit)(round % 3);
    Buffer bytes = {0};
    Position expected = {0};
    buffer_puts(&bytes, round % 2 ? "\xEF\xBB\xBF" : "");
    for (uint32_t left = pick(&seed, 40); left; left--) {
      uint32_t piece = pick(&seed, COUNT_OF(pieces)), width = pieces[piece].widths[unit];
      buffer_puts(&bytes, pieces[piece].bytes);
      expected =
          width ? (Position){expected.line, expected.column + width} : (Position){expected.line + 1, 0};
    }
    uint32_t offset = (uint32_t)bytes.length;
    buffer_puts(&bytes, "😀 tail\n");
    const Text *text = text_create(&arena, bytes.bytes, bytes.length);
    buffer_release(&bytes);
    assert_int_equal(text_position(text, offset, unit).line, expected.line);
    assert_int_equal(text_position(text, offset, unit).column, expected.column);
    assert_int_equal(text_offset(text, expected, unit), offset);
  }
}

static void positions_outside_are_clamped(void **state) {
  const Text *text = text_create(&arena, "ab\r\ncd\ref", 9);
  assert_int_equal(text_offset(text, (Position){0, 99}, COLUMNS_UTF16), 2);
  assert_int_equal(text_offset(text, (Position){2, 0}, COLUMNS_UTF16), 7);
  assert_int_equal(text_offset(text, (Position){99, 0}, COLUMNS_UTF16), 9);
}

static void bytes_that_are_not_utf8_are_replaced(void **state) {
  assert_string_equal(utf8_repair(&arena, "gr\xf6sse é"), "gr\xEF\xBF\xBDsse é");
}

RUN(TEST(positions_survive_every_encoding), TEST(positions_outside_are_clamped),
    TEST(bytes_that_are_not_utf8_are_replaced))
