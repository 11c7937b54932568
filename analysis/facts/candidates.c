#include "analysis/facts/candidates.h"

void codec_candidates(Codec *codec, Candidates *candidates) {
  codec_entities(codec, &candidates->names);
  CODEC_LENGTH(codec, candidates->overloads);
  EACH_REF (overload, candidates->overloads) {
    codec_string(codec, &overload->label);
    CODEC_U32(codec, overload->current);
    CODEC_LENGTH(codec, overload->parameters);
    EACH_REF (parameter, overload->parameters) {
      CODEC_U32(codec, parameter->begin);
      CODEC_U32(codec, parameter->end);
    }
  }
}

Candidates candidates_decode(Arena *arena, Bytes encoded) {
  Candidates candidates = {0};
  Codec codec = codec_decoder(arena, encoded.bytes, encoded.length, NULL);
  codec_candidates(&codec, &candidates);
  return codec_finish(&codec) ? candidates : (Candidates){0};
}
