#include "analysis/facts/facts.h"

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

void codec_type_reference(Codec *codec, const Facts *facts, Type **type) {
  uint64_t number = codec_unsigned(codec, *type ? (*type)->index + 1 : 0, facts->types.count);
  *type = number ? facts->types.items[number - 1] : NULL;
}

void codec_variable_reference(Codec *codec, const Facts *facts, Variable **variable) {
  uint64_t number = codec_unsigned(codec, *variable ? (*variable)->index + 1 : 0, facts->variables.count);
  *variable = number ? facts->variables.items[number - 1] : NULL;
}

void codec_function_reference(Codec *codec, const Facts *facts, Function **function) {
  uint64_t number = codec_unsigned(codec, *function ? (*function)->index + 1 : 0, facts->functions.count);
  *function = number ? facts->functions.items[number - 1] : NULL;
}
