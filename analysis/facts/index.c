#include "analysis/facts/index.h"

#include <string.h>

void codec_entities(Codec *codec, Entities *entities) {
  CODEC_LENGTH(codec, *entities);
  EACH_REF (entity, *entities) {
    codec_hash(codec, &entity->id);
    CODEC_UPTO(codec, entity->kind, ENTITY_KEYWORD);
    codec_string(codec, &entity->name);
    codec_string(codec, &entity->scope);
    codec_string(codec, &entity->detail);
    codec_span(codec, &entity->declaration);
    if (entity->kind == ENTITY_STRUCT || entity->kind == ENTITY_TYPEDEF)
      codec_hash(codec, &entity->type);
    codec_optional_string(codec, &entity->value);
    codec_optional_string(codec, &entity->resolved_type);
    codec_optional_string(codec, &entity->template_parameters);
    codec_optional_string(codec, &entity->parameter_names);
    codec_span(codec, &entity->type_declaration);
    CODEC_LENGTH(codec, entity->parents);
    EACH_REF (parent, entity->parents)
      codec_hash(codec, parent);
    CODEC_UPTO(codec, entity->space, SPACE_SHARED);
    CODEC_UPTO(codec, entity->sides, SIDE_BOTH);
    CODEC_BOOL(codec, entity->is_library);
    CODEC_BOOL(codec, entity->is_virtual);
    CODEC_BOOL(codec, entity->is_const);
  }
}

void codec_file_index(Codec *codec, FileIndex *index) {
  codec_entities(codec, &index->entities);
  CODEC_LENGTH(codec, index->occurrences);
  uint32_t previous = 0;
  EACH_REF (occurrence, index->occurrences) {
    CODEC_U32(codec, occurrence->entity);
    codec->failed |= occurrence->entity >= index->entities.count;
    previous += (uint32_t)codec_unsigned(codec, occurrence->begin - previous, UINT32_MAX - previous);
    occurrence->begin = previous;
    occurrence->end =
        previous + (uint32_t)codec_unsigned(codec, occurrence->end - previous, UINT32_MAX - previous);
    CODEC_UPTO(codec, occurrence->roles, ROLE_ALL);
    codec_optional_string(codec, &occurrence->instance);
    if (occurrence->roles & ROLE_DECLARATION) {
      CODEC_U32(codec, occurrence->extent_begin);
      CODEC_U32(codec, occurrence->extent_end);
    }
  }
}

FileIndex file_index_decode(Arena *arena, Bytes encoded, Path root) {
  FileIndex index = {0};
  Codec codec = codec_decoder(arena, encoded.bytes, encoded.length, root);
  codec_file_index(&codec, &index);
  return codec_finish(&codec) ? index : (FileIndex){0};
}

bool file_index_may_hold(Bytes encoded, Id entity) {
  return encoded.length && memmem(encoded.bytes, encoded.length, &entity, sizeof entity);
}

bool entity_is_function(const Entity *entity) {
  return entity->kind >= ENTITY_FUNCTION && entity->kind <= ENTITY_KERNEL;
}

bool entity_is_local(const Entity *entity) {
  return entity->kind == ENTITY_LOCAL || entity->kind == ENTITY_PARAMETER ||
         entity->kind == ENTITY_TEMPLATE_PARAMETER;
}
