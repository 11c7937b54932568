#include "protocol/lsp/framing.h"
#include "protocol/lsp/uri.h"
#include "tests/unit/check.h"

static void frames_may_arrive_in_any_pieces(void **state) {
  const char *stream = "Content-Length: 2\r\n\r\n{}content-type: "
                       "x\r\ncontent-length:3\r\n\r\n[1]Oops\r\n\r\nContent-Length: 1\r\n\r\n7";
  for (size_t step = 1; step < strlen(stream); step++) {
    FrameReader reader = {0};
    Buffer seen = {0};
    for (size_t at = 0; at < strlen(stream); at += step) {
      frames_feed(&reader, stream + at, strnlen(stream + at, step));
      for (Frame frame; frames_next(&reader, &frame);)
        buffer_printf(&seen, "%.*s;", frame.body ? (int)frame.length : 1, frame.body ? frame.body : "!");
    }
    frames_release(&reader);
    assert_string_equal(buffer_finish(&seen, &arena), "{};[1];!;7;");
  }
}

static void uris_keep_odd_paths(void **state) {
  const char *path = "/a b/#?%+/é.cu";
  assert_string_equal(uri_to_path(&arena, uri_from_path(&arena, path)), path);
  assert_true(uri_equal("file:///a%2bb%C3%A9", "file:///a+b%c3%a9"));
  assert_null(uri_to_path(&arena, "untitled:1"));
}

RUN(TEST(frames_may_arrive_in_any_pieces), TEST(uris_keep_odd_paths))
