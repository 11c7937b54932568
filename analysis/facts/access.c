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
  CODEC_BOOL(codec, access->is_folded);
  CODEC_BOOL(codec, access->is_bound);
  CODEC_BOOL(codec, access->is_indirect);
  CODEC_BOOL(codec, access->goes_to_kernel);
}

void codec_remark(Codec *codec, const Facts *facts, Remark *remark) {
  CODEC_UPTO(codec, remark->kind, REMARK_REMOVED_NAME);
  codec_span(codec, &remark->span);
  codec_string(codec, &remark->name);
  codec_function_reference(codec, facts, &remark->function);
  codec_variable_reference(codec, facts, &remark->variable);
  codec->failed |= (remark->kind == REMARK_HIDING && !remark->variable) ||
                   (remark->kind == REMARK_WIDENING && !remark->function);
}
