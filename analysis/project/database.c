#include "analysis/project/database.h"

#include "analysis/project/command.h"
#include "analysis/project/guess.h"
#include "analysis/project/json_file.h"
#include "base/file.h"
#include "base/map.h"
#include "base/platform.h"
#include "base/strings.h"

#define DATABASE_FILE "compile_commands.json"

/* Keeps the newest database found, since it belongs to the build in use. */
static void consider(Project *project, const char *folder, int64_t *newest) {
  const char *path = path_join(&project->arena, folder, DATABASE_FILE);
  FileInfo info = file_info(path);
  if (info.kind == FILE_REGULAR && (!project->database || info.modified > *newest)) {
    project->database = file_resolve(path);
    *newest = info.modified;
  }
}

static bool looks_like_build_folder(const char *name) {
  return strstr(name, "build") || strstr(name, "Build") ||
         is_word_in(name, "out bin debug release Debug Release");
}

static void search_build_folders(Project *project, const char *folder, int depth, int64_t *newest) {
  FolderEntries entries = folder_list(&project->arena, folder);
  EACH (entry, entries) {
    const char *path = path_join(&project->arena, folder, entry.name);
    if (entry.kind != FILE_FOLDER || string_equal(entry.name, "CMakeFiles") ||
        starts_with(entry.name, "_deps"))
      continue;
    if (depth == 0 && !looks_like_build_folder(entry.name) &&
        !file_exists(path_join(&project->arena, path, "CMakeCache.txt")))
      continue;
    Path before = project->database;
    consider(project, path, newest);
    if (depth == 0)
      PUSH(&project->arena, project->inputs, path_intern(path_join(&project->arena, path, DATABASE_FILE)));
    /* Presets nest: build/release, out/build/x64-Debug. */
    if (depth < 2 && project->database == before &&
        !file_exists(path_join(&project->arena, path, "CMakeCache.txt")))
      search_build_folders(project, path, depth + 1, newest);
  }
}

bool database_find(Project *project, Error *error) {
  Arena *arena = &project->arena;
  const char *wanted = project->settings.compile_commands;
  if (string_equal(wanted, "none"))
    return true;
  int64_t newest = 0;
  if (wanted) {
    Path path = file_find(project->root, wanted);
    project->database = file_resolve(folder_exists(path) ? path_join(arena, path, DATABASE_FILE) : path);
  } else {
    PUSH(arena, project->inputs, path_intern(path_join(arena, project->root, DATABASE_FILE)));
    consider(project, project->root, &newest);
    if (!project->database)
      search_build_folders(project, project->root, 0, &newest);
  }
  if (project->database)
    PUSH(arena, project->inputs, project->database);
  return !wanted || file_exists(project->database) ||
         fail(error, "no compile database at %s", project->database);
}

static const char *string_member(const cJSON *entry, const char *key) {
  return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(entry, key));
}

static bool read_words(Arena *arena, const cJSON *entry, Strings *words) {
  const cJSON *arguments = cJSON_GetObjectItemCaseSensitive(entry, "arguments"), *argument;
  if (!cJSON_IsArray(arguments)) {
    const char *command = string_member(entry, "command");
    *words = command_split(arena, command ? command : "");
    return command != NULL;
  }
  cJSON_ArrayForEach (argument, arguments) {
    if (!cJSON_IsString(argument))
      return false;
    PUSH(arena, *words, arena_strdup(arena, argument->valuestring));
  }
  return true;
}

typedef struct {
  Project *project;
  const char **cuda_compiler;
  Map seen;
  uint32_t missing;
  Path first_missing;
} Loading;

/* CMake's generators of several configurations keep each one's objects in a folder of its own. */
static void read_configuration(Arena *arena, Unit *unit) {
  EACH (macro, unit->macros)
    if (starts_with(macro, "-DCMAKE_INTDIR=") && unit->target_folder) {
      unit->configuration = replace_all(arena, strchr(macro, '=') + 1, "\"", "");
      unit->target_folder = path_intern(path_join(arena, unit->target_folder, unit->configuration));
    }
}

static bool read_entry(Loading *loading, const cJSON *entry, Error *error) {
  Project *project = loading->project;
  Arena *arena = &project->arena;
  const char *folder = string_member(entry, "directory"), *file = string_member(entry, "file");
  const char *output = string_member(entry, "output");
  Strings words = {0};
  if (!folder || !file)
    return fail(error, "it needs the strings \"directory\" and \"file\"");
  if (!read_words(arena, entry, &words))
    return fail(error, "it needs \"arguments\" (a list of strings) or \"command\" (a string)");
  folder = path_join(arena, path_folder(arena, project->database), folder);
  Unit *unit = NEW(arena, Unit);
  unit->path = file_find(folder, file);
  Words command = words_from(arena, words, (Provenance){project->database, 0});
  if (!command_read(arena, command, folder, unit, error))
    return false;
  if (output && !unit->object)
    command_read_output(arena, output, folder, unit);
  read_configuration(arena, unit);
  bool is_cuda = unit->language == LANGUAGE_CUDA;
  if ((!is_cuda && !is_host_source(unit->path)) || project_excludes(project, unit->path))
    return true;
  if (!file_exists(unit->path)) {
    if (!loading->missing++)
      loading->first_missing = unit->path;
    return true;
  }
  apply_settings(project, unit);
  command = command_without_launchers(command);
  if (is_cuda && !*loading->cuda_compiler && command.count) {
    const char *compiler = command.items[0].text;
    *loading->cuda_compiler =
        strpbrk(compiler, PATH_SEPARATORS) ? path_join(arena, folder, compiler) : compiler;
  }
  if (map_add(arena, &loading->seen, hash_combine(unit_hash(unit, NULL), POINTER_KEY(unit->target_folder))))
    PUSH(arena, project->units, unit);
  return true;
}

bool database_read(Project *project, const char **cuda_compiler, Error *error) {
  cJSON *json = json_file_read(project->database,
                               project->sources->find_edited(project->sources, project->database), error);
  if (!json)
    return false;
  Loading loading = {.project = project, .cuda_compiler = cuda_compiler};
  bool is_sound =
      cJSON_IsArray(json) || fail(error, "%s: must hold a JSON array of commands", project->database);
  unsigned number = 1;
  for (const cJSON *entry = json->child; is_sound && entry; entry = entry->next, number++) {
    Error cause = {0};
    is_sound = read_entry(&loading, entry, &cause) ||
               fail(error, "%s: entry %u: %s", project->database, number, cause.message);
    error_release(&cause);
  }
  cJSON_Delete(json);
  if (loading.missing)
    PUSH(&project->arena, project->warnings,
         arena_printf(&project->arena,
                      "%s names files that do not exist (%u, such as %s); regenerate it if it is stale",
                      path_display(project->root, project->database), loading.missing,
                      loading.first_missing));
  return is_sound;
}
