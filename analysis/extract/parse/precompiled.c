#include "analysis/extract/parse/precompiled.h"

#include "analysis/extract/parse/arguments.h"
#include "analysis/extract/parse/disk.h"
#include "analysis/extract/worker/identity.h"
#include "analysis/extract/worker/replies.h"
#include "base/file.h"
#include "base/sealed.h"
#include "base/strings.h"

#include "analysis/extract/dialect/messages.h"
#include "analysis/extract/parse/trace.h"
#include "base/platform.h"
#include <inttypes.h>
#include <uv.h>

enum { MAP_FORMAT = 6, KEPT_MAPS = 6 };

/* A worker meets the same few again and again. One that could not be built stays here, empty. */
static struct {
  Hash key;
  Precompiled precompiled;
} kept[KEPT_MAPS];
static size_t next_kept;

static const char *cache_path(Arena *arena, const Job *job, Hash name, const char *extension) {
  return arena_printf(arena, "%s/%016" PRIx64 "%s", job->cache_folder, name, extension);
}

static void forget(Precompiled *precompiled) {
  if (precompiled->notes)
    arena_release(&precompiled->notes->arena);
  arena_release(&precompiled->arena);
  *precompiled = (Precompiled){0};
}

static bool load(Precompiled *precompiled, const Job *job, const char *map_path) {
  Buffer encoded = {0};
  bool is_sound = sealed_read(map_path, &encoded);
  Codec codec = codec_decoder(&precompiled->arena, encoded.bytes, encoded.length, NULL);
  codec_header_map(&codec, precompiled);
  is_sound &= codec_finish(&codec);
  buffer_release(&encoded);
  precompiled->path = cache_path(&precompiled->arena, job, precompiled->hash, ".pch");
  EACH (file, precompiled->files)
    is_sound = is_sound && file_info(file.path).stamp == file.stamp;
  EACH (folder, precompiled->folders)
    is_sound = is_sound && known_library_state(folder.path) == folder.hash;
  is_sound = is_sound && file_hash_in_parts(precompiled->path) == precompiled->hash;
  if (!is_sound)
    forget(precompiled);
  return is_sound;
}

/* What clang refuses in an old library, it refuses in a plain parse too, with all that follows from it. Any
 * other error may come of headers that do not get along, or of what the workspace puts before them. */
static bool has_errors(const Job *job, CXTranslationUnit unit, bool has_library) {
  Arena scratch = {0};
  CXDiagnosticSet all = clang_getDiagnosticSetFromTU(unit);
  bool found = false;
  for (unsigned i = 0; !found && i < clang_getNumDiagnosticsInSet(all); i++) {
    CXDiagnostic diagnostic = clang_getDiagnosticInSet(all, i);
    if (clang_getDiagnosticSeverity(diagnostic) < CXDiagnostic_Error)
      continue;
    const char *message = take_string(&scratch, clang_getDiagnosticSpelling(diagnostic));
    ProblemKind kind = has_library ? classify_message(message) : PROBLEM_OTHER;
    if (kind == PROBLEM_ARGUMENT_NOT_CONSTANT)
      break;
    if ((found = kind != PROBLEM_TOLERATED))
      trace_step(job, arena_printf(&scratch, "no precompiled header, because of \"%s\"", message));
  }
  arena_release(&scratch);
  return found;
}

/* It is named by its contents, so that two builders never leave one's map with the other's file. */
static bool save(Precompiled *precompiled, const Job *job, CXTranslationUnit unit, const char *map_path) {
  Arena *arena = &precompiled->arena;
  const char *staged = arena_printf(arena, "%s.%d", map_path, (int)uv_os_getpid());
  if (clang_saveTranslationUnit(unit, staged, 0) != CXSaveError_None)
    return false;
  map_headers(precompiled, job, unit);
  precompiled->hash = file_hash_in_parts(staged);
  precompiled->path = cache_path(arena, job, precompiled->hash, ".pch");
  Buffer encoded = {0};
  Codec codec = codec_encoder(&encoded, NULL);
  codec_header_map(&codec, precompiled);
  codec_finish(&codec);
  bool is_saved = file_rename(staged, precompiled->path, NULL) && sealed_write(map_path, &encoded);
  buffer_release(&encoded);
  return is_saved;
}

static void build(Precompiled *precompiled, CXIndex index, const Job *job, Strings arguments,
                  const char *text, Hash key) {
  Arena *arena = &precompiled->arena;
  const char *source = cache_path(arena, job, key, ".h");
  struct CXUnsavedFile unsaved = {source, text, (uint32_t)strlen(text)};
  CXTranslationUnit unit = NULL;
  unsigned options = CXTranslationUnit_Incomplete | CXTranslationUnit_ForSerialization |
                     CXTranslationUnit_SkipFunctionBodies | CXTranslationUnit_DetailedPreprocessingRecord;
  send_notice(REPLY_PRECOMPILING);
  if (folder_create(job->cache_folder, NULL))
    clang_parseTranslationUnit2(index, source, arguments.items, (int)arguments.count, &unsaved, 1, options,
                                &unit);
  if (!unit || has_errors(job, unit, precompiled->has_library) ||
      !save(precompiled, job, unit, cache_path(arena, job, key, ".map")))
    forget(precompiled);
  clang_disposeTranslationUnit(unit);
  release_free_memory();
}

static const char *source_text(Arena *arena, const Job *job, HeaderSet headers) {
  Buffer text = {0};
  buffer_printf(&text, "#include <%s>\n", prelude_name(job));
  EACH (definition, headers.definitions)
    buffer_printf(&text, "#define %s\n", definition);
  EACH (header, headers.names)
    buffer_printf(&text, "#if __has_include(<%s>)\n#include <%s>\n#endif\n", header, header);
  EACH (definition, headers.definitions)
    buffer_printf(&text, "#undef %.*s\n", (int)strcspn(definition, " \t(\\/"), definition);
  return buffer_finish(&text, arena);
}

static void make_ready(Precompiled *precompiled, const char *map_path) {
  /* The cache lets go of what was used least lately. */
  file_touch(map_path);
  file_touch(precompiled->path);
  precompiled->stamp = file_info(precompiled->path).stamp;
  precompiled->notes = NEW(&precompiled->arena, HeaderNotes);
  EACH_REF (file, precompiled->files) {
    map_put(&precompiled->arena, &precompiled->file_at, POINTER_KEY(file->path), file);
    if (file->is_bundled)
      PUSH(&precompiled->arena, precompiled->bundled, file);
  }
  EACH_REF (macro, precompiled->macros)
    map_put(&precompiled->arena, &precompiled->macro_named, macro->name, macro);
}

static bool is_intact(Precompiled *precompiled) {
  EACH (file, precompiled->bundled)
    if (file_info(file->path).stamp != file->stamp)
      return false;
  Hash stamp = file_info(precompiled->path).stamp;
  if (stamp != precompiled->stamp && file_hash_in_parts(precompiled->path) != precompiled->hash)
    return false;
  precompiled->stamp = stamp;
  return true;
}

static Hash key_of(Arena *arena, const Job *job, Strings arguments, const char *text) {
  Hash key = hash_combine(hash_string(strings_join(arena, arguments, "\n")), hash_string(text));
  return hash_combine(hash_combine(hash_combine(key, libclang_identity()), MAP_FORMAT),
                      hash_string(job->cache_folder));
}

bool is_precompiled(const Job *job, Strings names) {
  Arena scratch = {0};
  Hash key = key_of(&scratch, job, dialect_arguments(&scratch, job, SIDE_HOST),
                    source_text(&scratch, job, (HeaderSet){.names = names}));
  bool exists = file_exists(cache_path(&scratch, job, key, ".map"));
  arena_release(&scratch);
  return exists;
}

/* One set a line, each after a space; the latest comes first. */
static const char *sets_path(Arena *arena, const Job *job) {
  return cache_path(arena, job, key_of(arena, job, dialect_arguments(arena, job, SIDE_HOST), ""), ".sets");
}

Strings precompiled_sets(Arena *arena, const Job *job) {
  Buffer text = {0};
  bool is_sound = sealed_read(sets_path(arena, job), &text);
  Strings sets =
      is_sound ? strings_split(arena, arena_strndup(arena, text.bytes, text.length), "\n") : (Strings){0};
  buffer_release(&text);
  return sets;
}

static void list_set(Arena *arena, const Job *job, Strings names) {
  enum { LISTED_SETS = 32 };
  Strings before = precompiled_sets(arena, job);
  Buffer text = {0};
  buffer_printf(&text, " %s\n", strings_join(arena, names, " "));
  for (uint32_t i = 0; i < before.count && i + 1 < LISTED_SETS; i++)
    buffer_printf(&text, "%s\n", before.items[i]);
  sealed_write(sets_path(arena, job), &text);
  buffer_release(&text);
}

const Precompiled *precompiled_headers(CXIndex index, const Job *job, Sides side, HeaderSet headers) {
  Arena scratch = {0};
  Strings arguments = dialect_arguments(&scratch, job, side);
  if (headers.has_library)
    add_library_arguments(&scratch, job, headers.folders, &arguments);
  const char *text = source_text(&scratch, job, headers);
  Hash key = key_of(&scratch, job, arguments, text);
  size_t place = 0;
  while (place < KEPT_MAPS && kept[place].key != key)
    place++;
  bool is_new = place == KEPT_MAPS;
  place = is_new ? next_kept++ % KEPT_MAPS : place;
  Precompiled *precompiled = &kept[place].precompiled;
  if (is_new || (precompiled->path && !is_intact(precompiled))) {
    const char *map_path = cache_path(&scratch, job, key, ".map");
    kept[place].key = key;
    forget(precompiled);
    if (!load(precompiled, job, map_path)) {
      precompiled->has_library = headers.has_library;
      build(precompiled, index, job, arguments, text, key);
      if (precompiled->path && side == SIDE_HOST && !headers.has_library && !headers.definitions.count)
        list_set(&scratch, job, headers.names);
    }
    precompiled->side = side;
    precompiled->has_library = headers.has_library;
    EACH (definition, headers.definitions)
      PUSH(&precompiled->arena, precompiled->definitions, arena_strdup(&precompiled->arena, definition));
    trace_step(job, "precompiled header");
    if (precompiled->path)
      make_ready(precompiled, map_path);
  }
  arena_release(&scratch);
  EACH (file, job->unsaved)
    if (map_get(&precompiled->file_at, POINTER_KEY(file.path)) && precompiled->has_library)
      return NULL;
  return precompiled->path ? precompiled : NULL;
}

void precompiled_release(void) {
  for (size_t i = 0; i < KEPT_MAPS; i++) {
    forget(&kept[i].precompiled);
    kept[i].key = 0;
  }
}
