#include "analysis/facts/facts.h"

Facts *facts_create(void) {
  return checked_calloc(sizeof(Facts));
}

void facts_free(Facts *facts) {
  if (facts)
    arena_release(&facts->arena);
  free(facts);
}

/* Records that others point to exist before any is read. */
#define CODEC_RECORDS(codec, list, Record)                                                                   \
  CODEC_LENGTH(codec, list);                                                                                 \
  for (uint32_t i = 0; !(codec)->output && i < (list).count; i++)                                            \
  ((list).items[i] = NEW((codec)->arena, Record))->index = i

static void codec_facts(Codec *codec, Facts *facts) {
  CODEC_LENGTH(codec, facts->files);
  EACH_REF (file, facts->files)
    codec_source_file(codec, file);
  CODEC_LENGTH(codec, facts->dependencies);
  EACH_REF (dependency, facts->dependencies)
    codec_dependency(codec, dependency);
  CODEC_LENGTH(codec, facts->sought);
  EACH_REF (key, facts->sought)
    CODEC_U32(codec, *key);
  CODEC_BOOL(codec, facts->is_written_for_windows);
  CODEC_LENGTH(codec, facts->problems);
  EACH_REF (problem, facts->problems)
    codec_problem(codec, problem);
  CODEC_LENGTH(codec, facts->warnings);
  EACH_REF (warning, facts->warnings)
    codec_problem(codec, warning);
  CODEC_LENGTH(codec, facts->unclear);
  EACH_REF (unclear, facts->unclear)
    codec_unclear(codec, unclear);

  CODEC_RECORDS(codec, facts->types, Type);
  CODEC_RECORDS(codec, facts->variables, Variable);
  CODEC_RECORDS(codec, facts->functions, Function);
  EACH (type, facts->types)
    codec_type(codec, facts, type);
  EACH (variable, facts->variables)
    codec_variable(codec, facts, variable);
  EACH (function, facts->functions)
    codec_function(codec, facts, function);

  CODEC_LENGTH(codec, facts->calls);
  EACH_REF (call, facts->calls)
    codec_call(codec, facts, call);
  CODEC_LENGTH(codec, facts->accesses);
  EACH_REF (access, facts->accesses)
    codec_access(codec, facts, access);
  CODEC_LENGTH(codec, facts->remarks);
  EACH_REF (remark, facts->remarks)
    codec_remark(codec, facts, remark);
  codec_unit_code(codec, &facts->code);
}

void facts_encode(Facts *facts, Path root, Buffer *output) {
  Codec codec = codec_encoder(output, root);
  codec_facts(&codec, facts);
  codec_finish(&codec);
}

Facts *facts_decode(const char *bytes, size_t length, Path root) {
  Facts *facts = facts_create();
  facts->hash = hash_bytes(bytes, length);
  Codec codec = codec_decoder(&facts->arena, bytes, length, root);
  codec_facts(&codec, facts);
  if (codec_finish(&codec))
    return facts;
  facts_free(facts);
  return NULL;
}

const SourceFile *facts_file(const Facts *facts, Path path) {
  EACH_REF (file, facts->files)
    if (file->path == path)
      return file;
  return NULL;
}

const Type *facts_type(const Facts *facts, Id id, Sides side) {
  EACH (type, facts->types)
    if (type->id == id && type->sides & side)
      return type;
  return NULL;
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
