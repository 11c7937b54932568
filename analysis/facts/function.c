#include "analysis/facts/function.h"

#include "base/strings.h"

#include <stdio.h>
#include <string.h>

bool is_host_only_library_function(const char *name) {
  return is_word_in(
      name, "rand srand drand48 random exit time fprintf sprintf snprintf puts fopen fclose fread fwrite "
            "fflush strlen strcmp strcpy strcat memcmp memmove calloc realloc qsort atoi atof "
            "std::sort std::stable_sort std::to_string");
}

bool is_maths_function(const char *name) {
  static const char stems[] = "abs acos asin atan atan2 cbrt ceil cos cosh erf exp exp2 fabs floor fma fmax "
                              "fmin fmod gamma hypot j0 j1 jn log log2 log10 "
                              "nan norm pow remainder rint round rsqrt sin sinh sqrt tan tanh trunc y0 y1 yn";
  char stem[16] = "";
  if (ends_with(name, "f") && strlen(name) <= sizeof stem)
    (void)snprintf(stem, sizeof stem, "%.*s", (int)strlen(name) - 1, name);
  return is_word_in(name, stems) || (*stem && is_word_in(stem, stems));
}

bool function_is_main(const Function *function) {
  return definition_in(function->declarations) &&
         is_word_in(function->qualified_name, "main wmain WinMain wWinMain _tmain");
}

const Parameter *function_parameter(const Function *function, uint32_t argument) {
  if (argument == ARGUMENT_THIS)
    return &function->this_object;
  return argument < function->parameters.count ? &function->parameters.items[argument] : NULL;
}

void codec_handover(Codec *codec, const Facts *facts, Handover *handover) {
  codec_function_reference(codec, facts, &handover->callee);
  CODEC_U32(codec, handover->argument);
}

static void codec_parameter(Codec *codec, const Facts *facts, Parameter *parameter) {
  codec_string(codec, &parameter->name);
  codec_string(codec, &parameter->type_name);
  codec_type_reference(codec, facts, &parameter->type);
  CODEC_UPTO(codec, parameter->effects, EFFECT_ALL);

  CODEC_LENGTH(codec, parameter->handovers);
  EACH_REF (handover, parameter->handovers) {
    codec_handover(codec, facts, handover);
    codec->failed |= !handover->callee;
  }
}

void codec_function(Codec *codec, const Facts *facts, Function *function) {
  codec_hash(codec, &function->id);
  codec_string(codec, &function->name);
  codec_string(codec, &function->qualified_name);
  CODEC_UPTO(codec, function->sides, SIDE_BOTH);
  codec_declarations(codec, &function->declarations);
  function->is_defined = definition_in(function->declarations) != NULL;
  CODEC_LENGTH(codec, function->parameters);
  EACH_REF (parameter, function->parameters)
    codec_parameter(codec, facts, parameter);
  codec_parameter(codec, facts, &function->this_object);
  CODEC_LENGTH(codec, function->interface);
  EACH_REF (id, function->interface)
    codec_hash(codec, id);
  codec_signed(codec, &function->max_threads);
  CODEC_BOOL(codec, function->is_kernel);
  codec_optional_string(codec, &function->mangled_name);
  CODEC_BOOL(codec, function->is_external);
  CODEC_BOOL(codec, function->is_inline);
  CODEC_BOOL(codec, function->is_constexpr);
  CODEC_BOOL(codec, function->is_virtual);
  CODEC_BOOL(codec, function->is_extern_c);
  CODEC_BOOL(codec, function->is_lambda);
  CODEC_BOOL(codec, function->is_instantiation);
  CODEC_BOOL(codec, function->is_explicit_specialization);
  CODEC_BOOL(codec, function->is_used);
}

void codec_call(Codec *codec, const Facts *facts, Call *call) {
  CODEC_UPTO(codec, call->kind, CALL_FUNCTOR);
  codec_function_reference(codec, facts, &call->caller);
  codec_function_reference(codec, facts, &call->callee);
  codec->failed |= !call->callee;
  codec_span(codec, &call->span);
  CODEC_UPTO(codec, call->sides, SIDE_BOTH);
  CODEC_BOOL(codec, call->is_dead);
}
