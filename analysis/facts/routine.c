#include "analysis/facts/routine.h"

void codec_routine(Codec *codec, Routine *routine) {
  codec_hash(codec, &routine->id);
  routine->alias = codec_unsigned(codec, routine->alias, UINT64_MAX);
  routine->owner = codec_unsigned(codec, routine->owner, UINT64_MAX);
  codec_string(codec, &routine->name);
  CODEC_UPTO(codec, routine->kind, ROUTINE_INITIALIZER);
  CODEC_UPTO(codec, routine->sides, SIDE_BOTH);
  CODEC_UPTO(codec, routine->spaces, SIDE_BOTH);
  CODEC_BOOL(codec, routine->is_external);
  CODEC_U32(codec, routine->max_threads);
  CODEC_U32(codec, routine->body);
}

Hash routine_hash(const Routine *routine, Hash body) {
  uint64_t parts[] = {routine->id,     routine->alias,       routine->kind,        routine->sides,
                      routine->spaces, routine->is_external, routine->max_threads, body};
  return hash_bytes(parts, sizeof parts);
}

void codec_unit_code(Codec *codec, UnitCode *code) {
  CODEC_LENGTH(codec, code->bodies);
  EACH_REF (body, code->bodies) {
    codec_bytes(codec, &body->encoded);
    body->hash = hash_bytes(body->encoded.bytes, body->encoded.length);
  }
  code->hash = 0;
  CODEC_LENGTH(codec, code->routines);
  EACH_REF (routine, code->routines) {
    codec_routine(codec, routine);
    codec_span(codec, &routine->anchor);
    if (routine->body < code->bodies.count)
      code->hash = hash_combine(code->hash, routine_hash(routine, code->bodies.items[routine->body].hash));
    else
      codec->failed = true;
  }
}
