#include "analysis/facts/access.h"

void codec_access(Codec *codec, const Facts *facts, Access *access) {
  codec_variable_reference(codec, facts, &access->variable);
  codec->failed |= !access->variable;
  codec_function_reference(codec, facts, &access->function);
  codec_span(codec, &access->name);
  codec_span(codec, &access->span);
  CODEC_UPTO(codec, access->sides, SIDE_BOTH);
  CODEC_UPTO(codec, access->effects, EFFECT_ALL);
  codec_handover(codec, facts, &access->handover);
  CODEC_BOOL(codec, access->is_dead);
  CODEC_BOOL(codec, access->is_uncertain);
}
