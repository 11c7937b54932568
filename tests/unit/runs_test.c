#include "analysis/flow/runs.h"
#include "tests/unit/check.h"

static FlowUnit unit_with_body(const char *code) {
  FlowUnit unit = {0};
  PUSH(&arena, unit.code.bodies, (StoredBody){hash_string(code), {arena_strdup(&arena, code), strlen(code)}});
  return unit;
}

static void a_shared_body_crosses_once_and_each_unit_keeps_its_own(void **state) {
  FlowInput sent = {0}, received = {0};
  PUSH(&arena, sent.units, unit_with_body("the body of a header's function"));
  PUSH(&arena, sent.units, unit_with_body("the body of a header's function"));
  Bytes own = sent.units.items[1].code.bodies.items[0].encoded;
  Buffer encoded = {0};
  Codec encoder = codec_encoder(&encoded, NULL);
  codec_flow_input(&encoder, &sent);
  codec_finish(&encoder);
  assert_ptr_equal(sent.units.items[1].code.bodies.items[0].encoded.bytes, own.bytes);

  Codec decoder = codec_decoder(&arena, encoded.bytes, encoded.length, NULL);
  codec_flow_input(&decoder, &received);
  assert_true(codec_finish(&decoder));
  assert_int_equal(received.units.count, 2);
  EACH (unit, received.units) {
    assert_ptr_equal(unit.code.bodies.items[0].encoded.bytes,
                     received.units.items[0].code.bodies.items[0].encoded.bytes);
    assert_memory_equal(unit.code.bodies.items[0].encoded.bytes, own.bytes, own.length);
  }
  buffer_release(&encoded);
}

RUN(TEST(a_shared_body_crosses_once_and_each_unit_keeps_its_own))
