#include "analysis/ide/relatives.h"

#include "analysis/ide/structure.h"
#include "base/strings.h"

static void add_heirs(Arena *arena, const Analysis *analysis, FilesInUnits readings, Id parent, Map *seen,
                      Mentions *heirs) {
  EACH (reading, readings) {
    Mentions mentions = file_index_may_hold(reading.file->index, parent)
                            ? mentions_as_read(arena, analysis, reading)
                            : (Mentions){0};
    EACH (mention, mentions)
      EACH (other, mention.entity->parents)
        if (other == parent && mention.roles & ROLE_DECLARATION &&
            map_add(arena, seen, span_key(mention.span))) {
          PUSH(arena, *heirs, mention);
          add_heirs(arena, analysis, readings, mention.entity->id, seen, heirs);
        }
  }
}

Mentions heirs_of(Arena *arena, const Analysis *analysis, const Entity *entity) {
  Mentions heirs = {0};
  add_heirs(arena, analysis, files_in_units(arena, analysis, NULL), entity->id, &(Map){0}, &heirs);
  return heirs;
}

static bool are_in_other_branches(Conditionals conditionals, Span one, Span other) {
  EACH (conditional, conditionals)
    EACH (branch, conditional.branches)
      if (span_contains(branch, one) && !span_contains(branch, other) &&
          span_contains(conditional_span(conditional), other))
        return true;
  return false;
}

static void add_alternatives(Arena *arena, const Analysis *analysis, Mention home, Mentions *found) {
  const Entity *entity = home.entity;
  Conditionals conditionals =
      conditionals_in(arena, home.span.path, source_text(analysis->sources, home.span.path));
  FilesInUnits readings = files_in_units(arena, analysis, home.span.path);
  EACH (reading, readings) {
    Mentions mentions = mentions_as_read(arena, analysis, reading);
    EACH (mention, mentions) {
      const Entity *other = mention.entity;
      if (!(mention.roles & ROLE_DECLARATION) || other->id == entity->id || other->kind != entity->kind ||
          !string_equal(other->name, entity->name))
        continue;
      bool shares_scope = entity_is_local(entity)
                              ? span_contains(function_around(mentions, mention.span).extent, home.span)
                              : string_equal(other->scope, entity->scope);
      if (span_equal(mention.span, home.span) ||
          (shares_scope && are_in_other_branches(conditionals, home.span, mention.span)))
        PUSH(arena, *found, mention);
    }
  }
}

Mentions alternatives_of(Arena *arena, const Analysis *analysis, Mentions own) {
  Mentions found = {0};
  EACH (mention, own)
    if (mention.roles & ROLE_DECLARATION)
      add_alternatives(arena, analysis, mention, &found);
  return found;
}

static Path with_most_declarations(Arena *arena, const Analysis *analysis, Path path) {
  Mentions own = mentions_in(arena, analysis, path);
  FilesInUnits readings = files_in_units(arena, analysis, NULL);
  Path best = NULL;
  uint32_t most = 0;
  Map declared = {0};
  EACH (mention, own)
    if (mention.roles & ROLE_DECLARATION &&
        (entity_is_function(mention.entity) || mention.entity->kind == ENTITY_VARIABLE))
      map_add(arena, &declared, mention.entity->id);
  EACH (reading, readings) {
    Arena scratch = {0};
    Mentions others = is_header(reading.file->path) != is_header(path)
                          ? mentions_as_read(&scratch, analysis, reading)
                          : (Mentions){0};
    uint32_t shared = 0;
    EACH (other, others)
      shared += other.roles & ROLE_DECLARATION && map_get(&declared, other.entity->id);
    best = shared > most ? reading.file->path : best;
    most = shared > most ? shared : most;
    arena_release(&scratch);
  }
  return best;
}

Path counterpart_of(Arena *arena, const Analysis *analysis, Path path) {
  const char *stem = path_stem(arena, path);
  Path best = NULL;
  EACH (other, analysis->project->files)
    if (is_header(other) != is_header(path) && string_equal(path_stem(arena, other), stem) &&
        (!best || path_distance(other, path) < path_distance(best, path)))
      best = other;
  return best ? best : with_most_declarations(arena, analysis, path);
}
