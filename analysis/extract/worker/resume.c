#include "analysis/extract/worker/resume.h"

#include "analysis/extract/declarations/functions.h"
#include "analysis/extract/lower/lower.h"
#include "analysis/extract/parse/verify.h"

#include <string.h>

static Hashes keys_of(Arena *arena, const Map *set) {
  Hashes keys = {0};
  MAP_EACH (entry, set)
    PUSH(arena, keys, entry->key);
  return keys;
}

static Map set_of(Arena *arena, Hashes keys) {
  Map set = {0};
  EACH (key, keys)
    map_add(arena, &set, key);
  return set;
}

static void append_spans(Arena *arena, Spans *spans, Spans more) {
  EACH (span, more)
    PUSH(arena, *spans, span);
}

static Paths copy_paths(Arena *arena, Paths paths, Path left_out) {
  Paths copy = {0};
  EACH (path, paths)
    if (path != left_out)
      PUSH(arena, copy, path);
  return copy;
}

/* The entities die with the indexes, before the preamble is stored. */
static Entities copy_macros(Arena *arena, const Map *macros) {
  Entities entities = {0};
  Buffer encoded = {0};
  MAP_EACH (entry, macros)
    PUSH(arena, entities, *(const Entity *)entry->value);
  Codec codec = codec_encoder(&encoded, NULL);
  codec_entities(&codec, &entities);
  codec_finish(&codec);
  codec = codec_decoder(arena, encoded.bytes, encoded.length, NULL);
  codec_entities(&codec, &entities);
  codec_finish(&codec);
  buffer_release(&encoded);
  return entities;
}

static bool is_incomplete(const Type *type) {
  return (type->kind == TYPE_STRUCT || type->kind == TYPE_UNION) && type->size == UNKNOWN && !type->span.path;
}

void suspend_pass(const Names *names, const Collector *collector, Arena *arena) {
  Pass *pass = names->pass;
  Ahead *ahead = pass->built;
  ahead->leading = copy_paths(arena, ahead->leading, NULL);
  ahead->reached = copy_paths(arena, ahead->reached, NULL);
  ahead->files = copy_paths(arena, pass->files, pass->job->unit.path);
  EACH (path, ahead->files)
    append_spans(arena, &ahead->skipped,
                 ((const OwnFile *)map_get(&pass->own_files, POINTER_KEY(path)))->skipped);
  append_spans(arena, &ahead->definitions, names->definitions);
  append_spans(arena, &ahead->dropped_spaces, collector->marks.dropped_spaces);
  ahead->macros = copy_macros(arena, &names->macros);
  ahead->weighty_names = keys_of(arena, &names->weighty_names);
  ahead->expanded = keys_of(arena, &names->expanded);
  ahead->bodies = keys_of(arena, &collector->progress.bodies);
  ahead->variables = keys_of(arena, &collector->progress.variables);
  EACH (pattern, collector->patterns)
    if (!map_get(&collector->instantiated, span_key(pattern.place)))
      PUSH(arena, ahead->patterns, pattern);
  EACH (variable, pass->facts->variables)
    if (is_incomplete(type_innermost(variable->type)) && !variable->is_invalid)
      distrust_preamble(pass, "variable of an incomplete type");
  if (collector->marks.has_untold_problems)
    distrust_preamble(pass, "number of errors");
}

Facts *resume_facts(Preamble *preamble, const Job *job, Merged *merged) {
  Facts *facts = preamble->facts;
  Arena *arena = &facts->arena;
  preamble->facts = NULL;
  __typeof__(facts->files) headers = facts->files;
  facts->files = (__typeof__(headers)){0};
  Bytes text = job_text(&preamble->arena, job, job->unit.path);
  PUSH(arena, facts->files,
       (SourceFile){.path = job->unit.path, .hash = hash_bytes(text.bytes, text.length)});
  EACH (file, headers) {
    file.included_at = file.included_at.path == preamble->source ? (Span){0} : file.included_at;
    PUSH(arena, facts->files, file);
  }
  EACH (variable, facts->variables)
    map_put(arena, &merged->variables, variable->id, variable);
  EACH (function, facts->functions)
    map_put(arena, &merged->functions, function->id, function);
  EACH (type, facts->types)
    map_put(arena, &merged->kept_types, kept_type_key(type), type);
  resume_code(facts, &merged->code);
  return facts;
}

void resume_pass(Names *names, Collector *collector) {
  Pass *pass = names->pass;
  Arena *scratch = &pass->scratch;
  const Ahead *ahead = pass->resumed;
  append_spans(scratch, &names->definitions, ahead->definitions);
  EACH_REF (macro, ahead->macros)
    map_put(scratch, &names->macros, hash_string(macro->name), macro);
  names->weighty_names = set_of(scratch, ahead->weighty_names);
  names->expanded = set_of(scratch, ahead->expanded);
  collector->kept.bodies = set_of(scratch, ahead->bodies);
  collector->kept.variables = set_of(scratch, ahead->variables);
  EACH (pattern, ahead->patterns)
    PUSH(scratch, collector->patterns, pattern);
  EACH (variable, pass->facts->variables)
    if (variable_is_symbol(variable) && variable->placement == PLACED_IN_NAMESPACE &&
        map_get(&collector->kept.variables, variable->id))
      map_put(scratch, &collector->symbols, hash_string(variable->name), variable);
}

void complete_kept_instances(Collector *collector) {
  Pass *pass = collector->pass;
  Map incomplete = {0};
  EACH (type, pass->facts->types)
    if (is_incomplete(type) && strchr(type->name, '<'))
      map_add(&pass->scratch, &incomplete, type->id);
  for (uint32_t i = 0; incomplete.count && i < pass->facts->functions.count; i++) {
    Function *function = pass->facts->functions.items[i];
    Span name = function->declarations.items[0].name;
    bool names_one = false;
    EACH (id, function->interface)
      names_one |= map_get(&incomplete, id) != NULL;
    if (!names_one || !is_kept_file(pass, name.path) || function->is_instantiation)
      continue;
    CXFile file = clang_getFile(pass->unit, name.path);
    CXCursor cursor = clang_getCursor(pass->unit, clang_getLocationForOffset(pass->unit, file, name.begin));
    if (cursor_is_function(cursor))
      extract_signature_again(collector, cursor, function);
    else
      distrust_preamble(pass, "incomplete type");
  }
}
