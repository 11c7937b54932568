#include "analysis/facts/common.h"

const Declaration *definition_in(Declarations declarations) {
  EACH_REF (declaration, declarations)
    if (declaration->is_definition)
      return declaration;
  return NULL;
}

Span principal_span(Declarations declarations) {
  const Declaration *definition = definition_in(declarations);
  return definition ? definition->name : declarations.count ? declarations.items[0].name : (Span){0};
}

void codec_declarations(Codec *codec, Declarations *declarations) {
  CODEC_LENGTH(codec, *declarations);
  codec->failed |= !declarations->count;
  EACH_REF (declaration, *declarations) {
    codec_span(codec, &declaration->name);
    codec_span(codec, &declaration->extent);
    codec_span(codec, &declaration->value);
    CODEC_BOOL(codec, declaration->is_definition);
    CODEC_UPTO(codec, declaration->sides, SIDE_BOTH);
  }
}
