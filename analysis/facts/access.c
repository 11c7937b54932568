#include "analysis/facts/access.h"

static void codec_landing(Codec *codec, Landing *landing, bool is_handed_on) {
  CODEC_U32(codec, landing->needed_alignment);
  if (landing->needed_alignment || is_handed_on) {
    CODEC_U32(codec, landing->promised_alignment);
    CODEC_U32(codec, landing->skew);
    codec_span(codec, &landing->member);
  }
  codec_signed(codec, &landing->bound);
  if (landing->bound)
    codec_signed(codec, &landing->index);
  CODEC_BOOL(codec, landing->is_indirect);
  CODEC_BOOL(codec, landing->is_divergent);
}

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
  codec_landing(codec, &access->landing, access->handover.callee != NULL);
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
