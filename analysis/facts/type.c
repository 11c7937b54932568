#include "analysis/facts/type.h"

const Type *type_innermost(const Type *type) {
  while (type->kind == TYPE_ARRAY)
    type = type->element;
  return type;
}

bool type_is_number(const Type *type) {
  return type->kind == TYPE_INTEGER || type->kind == TYPE_FLOAT;
}

bool type_holds(const Type *type, Id wanted) {
  type = type_innermost(type);
  EACH_REF (member, type->members)
    if (type_holds(member->type, wanted))
      return true;
  return type->id == wanted;
}

static void codec_part(Codec *codec, const Facts *facts, const Type *holder, Type **part) {
  codec_type_reference(codec, facts, part);
  codec->failed |= !*part || (*part)->index >= holder->index;
}

void codec_type(Codec *codec, const Facts *facts, Type *type) {
  codec_hash(codec, &type->id);
  CODEC_UPTO(codec, type->sides, SIDE_BOTH);
  CODEC_UPTO(codec, type->kind, TYPE_UNION);
  codec_string(codec, &type->name);
  codec_signed(codec, &type->size);
  codec_signed(codec, &type->alignment);
  if (type->kind == TYPE_ARRAY) {
    codec_part(codec, facts, type, &type->element);
    codec_signed(codec, &type->count);
  }
  CODEC_LENGTH(codec, type->members);
  EACH_REF (member, type->members) {
    codec_string(codec, &member->name);
    codec_string(codec, &member->type_name);
    codec_part(codec, facts, type, &member->type);
    codec_span(codec, &member->span);
    codec_signed(codec, &member->bit_offset);
    CODEC_U32(codec, member->bit_width);
    CODEC_U32(codec, member->asked_alignment);
    CODEC_BOOL(codec, member->is_base);
    CODEC_BOOL(codec, member->is_virtual_base);
  }
  codec_span(codec, &type->span);
  codec_span(codec, &type->extent);
  CODEC_BOOL(codec, type->has_virtual_functions);
  CODEC_BOOL(codec, type->is_filled_in_order);
}
