#include "analysis/facts/variable.h"

bool variable_is_symbol(const Variable *variable) {
  bool is_placed_well =
      variable->placement == PLACED_IN_NAMESPACE || variable->placement == PLACED_AS_STATIC_LOCAL;
  return is_placed_well && variable->space != SPACE_HOST && variable->space != SPACE_SHARED;
}

const char *space_keyword(MemorySpace space) {
  static const char *const keywords[] = {"", "__constant__", "__device__", "__managed__", "__shared__"};
  return keywords[space];
}

void codec_variable(Codec *codec, const Facts *facts, Variable *variable) {
  codec_hash(codec, &variable->id);
  codec_string(codec, &variable->name);
  codec_string(codec, &variable->qualified_name);
  codec_string(codec, &variable->type_name);
  CODEC_UPTO(codec, variable->space, SPACE_SHARED);
  CODEC_UPTO(codec, variable->space_sides, SIDE_BOTH);
  CODEC_UPTO(codec, variable->placement, PLACED_AS_LOCAL);
  codec_function_reference(codec, facts, &variable->owner);
  codec_type_reference(codec, facts, &variable->type);
  codec_type_reference(codec, facts, &variable->host_type);
  codec->failed |= !variable->type || !variable->host_type;
  codec_signed(codec, &variable->alignment);
  codec_declarations(codec, &variable->declarations);
  CODEC_BOOL(codec, variable->is_external);
  CODEC_BOOL(codec, variable->is_extern_c);
  CODEC_BOOL(codec, variable->is_inline);
  CODEC_BOOL(codec, variable->is_template);
  CODEC_BOOL(codec, variable->is_const);
  CODEC_BOOL(codec, variable->is_constexpr);
  CODEC_BOOL(codec, variable->is_used);
  CODEC_UPTO(codec, variable->initialization, INITIALIZED_BY_CONSTRUCTOR);
  codec_span(codec, &variable->cause);
  codec_string(codec, &variable->cause_name);
  CODEC_BOOL(codec, variable->has_initializer);
  CODEC_BOOL(codec, variable->is_invalid);
}
