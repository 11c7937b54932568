#include "analysis/ide/mentions.h"

static bool is_current(const Analysis *analysis, const ParsedUnit *parsed, const SourceFile *file) {
  return !parsed->is_stale || source_text(analysis->sources, file->path)->hash == file->hash;
}

FilesInUnits files_in_units(Arena *arena, const Analysis *analysis, Path path) {
  FilesInUnits readings = {0};
  Map seen = {0};
  EACH (parsed, analysis->units)
    if (parsed->facts)
      EACH_REF (file, parsed->facts->files)
        if ((!path || file->path == path) && is_current(analysis, parsed, file) &&
            map_add(arena, &seen,
                    hash_combine(hash_bytes(file->index.bytes, file->index.length), POINTER_KEY(file->path))))
          PUSH(arena, readings, (FileInUnit){parsed, file});
  return readings;
}

const ParsedUnit *best_reader_of(const Analysis *analysis, Path path) {
  const ParsedUnit *best = NULL;
  int best_rank = 0;
  EACH (parsed, analysis->units) {
    int rank = 1 + 4 * !parsed->is_stale + 2 * (parsed->unit->path == path) +
               (parsed->unit->language == LANGUAGE_CUDA);
    if (rank > best_rank && parsed->facts && facts_file(parsed->facts, path)) {
      best = parsed;
      best_rank = rank;
    }
  }
  return best;
}

Mentions mentions_as_read(Arena *arena, const Analysis *analysis, FileInUnit reading) {
  FileIndex index = file_index_decode(arena, reading.file->index, analysis->project->root);
  Path path = reading.file->path;
  Mentions mentions = {NEW_ARRAY(arena, Mention, index.occurrences.count + 1), 0,
                       index.occurrences.count + 1};
  EACH_REF (occurrence, index.occurrences)
    mentions.items[mentions.count++] =
        (Mention){.entity = &index.entities.items[occurrence->entity],
                  .span = {.path = path, .begin = occurrence->begin, .end = occurrence->end},
                  .extent = {.path = occurrence->roles & ROLE_DECLARATION ? path : NULL,
                             .begin = occurrence->extent_begin,
                             .end = occurrence->extent_end},
                  .roles = occurrence->roles,
                  .instance = occurrence->instance,
                  .facts = reading.parsed->facts};
  return mentions;
}

Mentions mentions_in(Arena *arena, const Analysis *analysis, Path path) {
  const ParsedUnit *parsed = best_reader_of(analysis, path);
  const SourceFile *file = parsed ? facts_file(parsed->facts, path) : NULL;
  return file && is_current(analysis, parsed, file)
             ? mentions_as_read(arena, analysis, (FileInUnit){parsed, file})
             : (Mentions){0};
}

/* What is spelled there comes before what a macro makes there, and a name before the one that ends at it. */
static Mention best_at(Mentions mentions, Path path, uint32_t offset) {
  Mention best = {0};
  int best_rank = 0;
  EACH_REF (mention, mentions) {
    if (!span_touches(mention->span, path, offset))
      continue;
    int rank = 1 + 2 * (offset < mention->span.end) + !(mention->roles & ROLE_GENERATED);
    if (rank > best_rank) {
      best = *mention;
      best_rank = rank;
    }
  }
  return best;
}

Mention mention_at(Arena *arena, const Analysis *analysis, Path path, uint32_t offset) {
  enum { READINGS_TRIED = 4 };
  Mention found = best_at(mentions_in(arena, analysis, path), path, offset);
  /* Another unit may take the #if branch that this one skips. */
  FilesInUnits readings =
      found.entity || !is_header(path) ? (FilesInUnits){0} : files_in_units(arena, analysis, path);
  for (uint32_t i = 0; !found.entity && readings.count > 1 && i < readings.count && i < READINGS_TRIED; i++)
    found = best_at(mentions_as_read(arena, analysis, readings.items[i]), path, offset);
  return found;
}

static int by_place(const void *a, const void *b) {
  return span_compare(((const Mention *)a)->span, ((const Mention *)b)->span);
}

Mentions mentions_of(Arena *arena, const Analysis *analysis, const Entity *entity) {
  Mentions found = {0};
  Map seen = {0};
  FilesInUnits readings =
      files_in_units(arena, analysis, entity_is_local(entity) ? entity->declaration.path : NULL);
  EACH (reading, readings) {
    Mentions mentions = file_index_may_hold(reading.file->index, entity->id)
                            ? mentions_as_read(arena, analysis, reading)
                            : (Mentions){0};
    EACH_REF (mention, mentions)
      if (mention->entity->id == entity->id && map_add(arena, &seen, span_key(mention->span)))
        PUSH(arena, found, *mention);
  }
  SORT(found, by_place);
  return found;
}

Mention function_around(Mentions mentions, Span place) {
  Mention innermost = {0};
  EACH_REF (mention, mentions)
    if (mention->roles & ROLE_DEFINITION && entity_is_function(mention->entity) &&
        span_contains(mention->extent, place))
      innermost = *mention;
  return innermost;
}

const char *entity_qualified_name(Arena *arena, const Entity *entity) {
  return *entity->scope ? arena_printf(arena, "%s::%s", entity->scope, entity->name) : entity->name;
}
