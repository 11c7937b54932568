#include "analysis/project/include_graph.h"

#include "analysis/project/foreign_folders.h"
#include "analysis/project/libraries.h"
#include "analysis/project/system_headers.h"
#include "analysis/project/templates.h"
#include "analysis/source/lexer.h"
#include "base/encoding.h"
#include "base/file.h"
#include "base/strings.h"

typedef struct {
  const char *name;
  bool is_quoted;
} Include;

typedef struct {
  LIST(Include) includes;
  Hash hash;
  bool speaks_of_cuda, has_specifiers, has_device_code, has_extern_symbols;
  bool leads_to_extern_symbols; /* known with `is_large` */
  Choice has_main, is_large;    /* looked for when they are first asked */
} ScannedFile;

struct IncludeGraph {
  Project *project;
  Map scanned;        /* path -> ScannedFile */
  Map by_name;        /* a file's last part, case folded -> Paths */
  Map existing;       /* a path as joined -> its Path, or "" if there is no such file */
  Map generated;      /* path -> text */
  Map filled_blindly; /* those of them that come from a template with nothing to fill it */
  Map libraries;      /* a header's name -> Paths */
  Map programs;       /* a folder -> whether it is a program's own */
  Map included_sources;
  bool knows_included_sources;
};

static void add_name(IncludeGraph *graph, Path path) {
  Arena *arena = &graph->project->arena;
  Hash key = hash_string(fold_case(arena, path_name(path)));
  Paths *namesakes = map_get(&graph->by_name, key);
  if (!namesakes)
    map_put(arena, &graph->by_name, key, namesakes = NEW(arena, Paths));
  PUSH(arena, *namesakes, path);
}

static void add_generated(IncludeGraph *graph, Path path, const char *text) {
  map_put(&graph->project->arena, &graph->generated, POINTER_KEY(path), text);
  add_name(graph, path);
}

IncludeGraph *include_graph_create(Project *project) {
  Arena *arena = &project->arena;
  IncludeGraph *graph = NEW(arena, IncludeGraph);
  graph->project = project;
  EACH (path, project->files)
    add_name(graph, path);
  EACH (file, project->generated) {
    add_generated(graph, file.path, file.text);
    map_put(arena, &graph->existing, hash_string(file.path), file.path);
  }
  EACH (path, project->templates) {
    Path product = path_intern(template_product(arena, path));
    bool is_made = file_exists(product);
    EACH (file, project->generated)
      is_made |= string_equal(path_name(file.path), path_name(product));
    if (is_made)
      continue;
    add_generated(graph, product,
                  template_fill(arena, past_byte_order_mark(source_text(project->sources, path)->bytes)));
    map_add(arena, &graph->filled_blindly, POINTER_KEY(product));
  }
  return graph;
}

static const char *skip_blanks_back(const char *at, const char *start) {
  while (at > start && (at[-1] == ' ' || at[-1] == '\t'))
    at--;
  return at;
}

static bool is_commented_out(Buffer text, const char *place) {
  Lexer lexer = lexer_start(text.bytes, 0, (uint32_t)text.length);
  Token token = lexer_next(&lexer);
  while (token.kind != TOKEN_END && text.bytes + token.end <= place)
    token = lexer_next(&lexer);
  return token.kind == TOKEN_COMMENT;
}

static void scan_includes(Arena *arena, Buffer text, ScannedFile *file) {
  for (const char *at = text.bytes; (at = strstr(at, "include")); at++) {
    const char *hash = skip_blanks_back(at, text.bytes);
    if (hash == text.bytes || hash[-1] != '#')
      continue;
    const char *line = skip_blanks_back(hash - 1, text.bytes);
    const char *opener = at + strlen("include") + strspn(at + strlen("include"), " \t");
    if ((line > text.bytes && !strchr("\r\n\xBF", line[-1])) || (*opener != '"' && *opener != '<'))
      continue;
    const char *name = arena_strndup(arena, opener + 1, strcspn(opener + 1, "\">\r\n"));
    /* Lexing is slow, and a stray include matters only where it would hide a unit. */
    if (*name && (is_header(name) || !*path_extension(name) || !is_commented_out(text, at)))
      PUSH(arena, file->includes, (Include){name, *opener == '"'});
  }
}

static bool has_device_code(Buffer text) {
  if ((!strstr(text.bytes, "<<<") && !strstr(text.bytes, "threadIdx")) || strstr(text.bytes, "__CUDACC__") ||
      strstr(text.bytes, "__NVCC__"))
    return false;
  Lexer lexer = lexer_start(text.bytes, 0, (uint32_t)text.length);
  for (Token token = lexer_next_code(&lexer); token.kind != TOKEN_END; token = lexer_next_code(&lexer))
    if (!token.in_directive &&
        (token_is(token, "threadIdx") || (starts_with(token.text, "<<<") && strstr(token.text, ">>>"))))
      return true;
  return false;
}

static bool has_extern_symbols(Buffer text) {
  Lexer lexer = lexer_start(text.bytes, 0, strstr(text.bytes, "extern") ? (uint32_t)text.length : 0);
  bool is_extern = false, has_space = false;
  for (Token token = lexer_next_code(&lexer); token.kind != TOKEN_END; token = lexer_next_code(&lexer)) {
    if (is_extern && has_space && strchr(";[,", *token.text))
      return true;
    bool goes_on = !strchr(";{}(", *token.text);
    is_extern = goes_on && (is_extern || token_is(token, "extern"));
    has_space = goes_on && (has_space || token_is(token, "__constant__") || token_is(token, "__device__"));
  }
  return false;
}

static ScannedFile *scan(IncludeGraph *graph, Path path) {
  Arena *arena = &graph->project->arena;
  ScannedFile *file = map_get(&graph->scanned, POINTER_KEY(path));
  if (file)
    return file;
  map_put(arena, &graph->scanned, POINTER_KEY(path), file = NEW(arena, ScannedFile));
  Buffer text = {0};
  const char *generated = map_get(&graph->generated, POINTER_KEY(path));
  if (generated)
    buffer_puts(&text, generated);
  if (generated || project_read(graph->project, path, &text)) {
    scan_includes(arena, text, file);
    file->hash = hash_bytes(text.bytes, text.length);
    file->has_specifiers = strstr(text.bytes, "__global__") || strstr(text.bytes, "__device__") ||
                           strstr(text.bytes, "__constant__");
    file->speaks_of_cuda = file->has_specifiers || strstr(text.bytes, "cuda") || strstr(text.bytes, "Cuda") ||
                           strstr(text.bytes, "CUDA") || strstr(text.bytes, "<cu") ||
                           strstr(text.bytes, "thrust");
    file->has_extern_symbols =
        file->has_specifiers && !project_contains(graph->project, path) && has_extern_symbols(text);
    file->has_device_code = !is_cuda_source(path) && has_device_code(text);
  }
  buffer_release(&text);
  return file;
}

bool has_cuda_specifiers(IncludeGraph *graph, Path file) {
  return scan(graph, file)->has_specifiers;
}

static bool defines_main(Buffer text) {
  Lexer lexer =
      lexer_start(text.bytes, 0, text.bytes && strstr(text.bytes, "main") ? (uint32_t)text.length : 0);
  Token type = {0}, name = {0};
  for (Token token = lexer_next_code(&lexer); token.kind != TOKEN_END; token = lexer_next_code(&lexer)) {
    if (type.text && (token_is(type, "int") || token_is(type, "void") || token_is(type, "auto")) &&
        token_is(name, "main") && token_is(token, "(") && !token.in_directive)
      return true;
    type = name;
    name = token;
  }
  return false;
}

bool source_has_main(IncludeGraph *graph, Path source) {
  ScannedFile *file = scan(graph, source);
  Buffer text = {0};
  if (!file->has_main)
    file->has_main =
        project_read(graph->project, source, &text) && defines_main(text) ? CHOICE_ON : CHOICE_OFF;
  buffer_release(&text);
  return file->has_main == CHOICE_ON;
}

static Path find_in(IncludeGraph *graph, Arena *scratch, const char *folder, const char *name) {
  const char *joined = path_join(scratch, folder, name);
  Path found = map_get(&graph->existing, hash_string(joined));
  if (!found) {
    found = file_exists(joined) ? file_resolve(joined) : "";
    map_put(&graph->project->arena, &graph->existing, hash_string(joined), found);
  }
  return *found ? found : NULL;
}

static Path find_in_any(IncludeGraph *graph, Arena *scratch, Paths folders, const char *name) {
  Path found = NULL;
  EACH (folder, folders)
    found = found ? found : find_in(graph, scratch, folder, name);
  return found;
}

/* Workspaces carry stand-ins for these, meant for other platforms. */
static bool is_system_header(IncludeGraph *graph, Arena *scratch, Include include) {
  const char *standard = "assert.h ctype.h errno.h float.h inttypes.h limits.h math.h signal.h stdarg.h "
                         "stdbool.h stddef.h stdint.h "
                         "stdio.h stdlib.h string.h time.h unistd.h pthread.h getopt.h cuda.h cuda_runtime.h";
  Path toolkit = graph->project->toolkit.include;
  if (is_word_in(include.name, standard) || starts_with(include.name, "sys/"))
    return true;
  return !include.is_quoted && ((toolkit && find_in(graph, scratch, toolkit, include.name)) ||
                                find_in_any(graph, scratch, installed_include_folders(), include.name));
}

static bool holds_stand_ins(IncludeGraph *graph, Arena *scratch, const char *folder) {
  return find_in(graph, scratch, folder, "unistd.h") || find_in(graph, scratch, folder, "sys/time.h") ||
         find_in(graph, scratch, folder, "stdint.h");
}

static const Paths *namesakes_of(IncludeGraph *graph, Arena *scratch, const char *name) {
  Strings parts = strings_split(scratch, name, "/\\");
  return parts.count ? map_get(&graph->by_name, hash_string(fold_case(scratch, LAST(parts)))) : NULL;
}

static size_t shared_length(const char *a, const char *b) {
  size_t shared = 0;
  for (size_t i = 0; a[i] && a[i] == b[i]; i++)
    shared = a[i] == '/' ? i + 1 : shared;
  return shared;
}

/* What lies within the unit's own folders beats what lies beside them, however deep it is. */
static bool is_nearer(Path unit, Path includer, Path one, Path other) {
  int order = ORDER(shared_length(unit, one), shared_length(unit, other));
  return order ? order > 0 : path_distance(includer, one) < path_distance(includer, other);
}

/* It lies in a neighbouring folder that has a `main` of its own. */
static bool belongs_to_other_program(IncludeGraph *graph, Arena *scratch, Path unit, Path header) {
  size_t shared = shared_length(unit, header), length = shared + strcspn(header + shared, "/");
  const char *folder = arena_strndup(scratch, header, length);
  const char *known = header[length] ? map_get(&graph->programs, hash_string(folder)) : "";
  if (!known) {
    known = "";
    EACH (path, graph->project->files)
      if (!*known && !is_header(path) && path_inside(folder, path) && source_has_main(graph, path))
        known = path;
    map_put(&graph->project->arena, &graph->programs, hash_string(folder), known);
  }
  return *known && strchr(unit + shared, '/');
}

/* Another program's header is taken only if nothing else of that name could be meant. */
static Path find_nearest(IncludeGraph *graph, Arena *scratch, const Unit *unit, Path includer,
                         const char *name) {
  const Paths *namesakes = namesakes_of(graph, scratch, name);
  const char *tail = arena_printf(scratch, "/%s", name);
  Paths candidates = {0};
  if (namesakes)
    EACH (path, *namesakes)
      if (path != includer && ends_with(path, tail))
        PUSH(scratch, candidates, path);
  Path nearest = NULL, foreign = NULL;
  bool are_all_equal = true;
  EACH (path, candidates) {
    bool is_foreign = candidates.count > 1 && belongs_to_other_program(graph, scratch, unit->path, path);
    Path *best = is_foreign ? &foreign : &nearest;
    are_all_equal &= scan(graph, path)->hash == scan(graph, candidates.items[0])->hash;
    if (!*best || is_nearer(unit->path, includer, path, *best))
      *best = path;
  }
  return nearest ? nearest : are_all_equal ? foreign : NULL;
}

/* The last resort, for a name with backslashes or in another letter case. Sets the folder that finds it. */
static Path find_as_on_windows(IncludeGraph *graph, Arena *scratch, const Unit *unit, Path includer,
                               const char *name, const char **folder) {
  const Paths *namesakes = namesakes_of(graph, scratch, name);
  if (!namesakes)
    return NULL;
  Strings folders = {0}, parts = strings_split(scratch, name, "/\\");
  PUSH(scratch, folders, path_folder(scratch, includer));
  EACH (own, unit->include_folders)
    PUSH(scratch, folders, own);
  EACH (above, *namesakes) {
    if (ends_with(above, name))
      continue;
    for (uint32_t i = 0; i < parts.count; i++)
      above = path_folder(scratch, above);
    PUSH(scratch, folders, above);
  }
  EACH (each, folders) {
    Path found = file_find(each, name);
    *folder = each;
    if (found != includer && file_exists(found))
      return found;
  }
  return NULL;
}

static Path find_in_own_folders(IncludeGraph *graph, Arena *scratch, const Unit *unit, Path includer,
                                Include include) {
  Path found = NULL;
  if (include.is_quoted) {
    found = find_in(graph, scratch, path_folder(scratch, includer), include.name);
    found = found ? found : find_in_any(graph, scratch, unit->quote_folders, include.name);
  }
  return found ? found : find_in_any(graph, scratch, unit->include_folders, include.name);
}

static void note_folder(IncludeGraph *graph, Unit *unit, const char *option, Path folder, const char *why) {
  unit_note_flag(&graph->project->arena, unit, option, folder, (Provenance){why, 0});
}

/* A guessed folder may hold other names too, so the nearest is searched first. */
static void add_guessed_folder(IncludeGraph *graph, Arena *scratch, Unit *unit, Include include,
                               Path folder) {
  Paths *folders = include.is_quoted                         ? &unit->quote_folders
                   : holds_stand_ins(graph, scratch, folder) ? &unit->last_folders
                                                             : &unit->include_folders;
  if (!paths_add(&graph->project->arena, folders, folder))
    return;
  if (!include.is_quoted && unit->build_file)
    PUSH(&graph->project->arena, unit->borrowed_folders, folder);
  note_folder(graph, unit, "-I", folder,
              arena_printf(&graph->project->arena, "guessed: it holds %s", include.name));
  for (Path *at = &LAST(*folders); folders == &unit->quote_folders && at > folders->items &&
                                   is_nearer(unit->path, unit->path, arena_printf(scratch, "%s/", at[0]),
                                             arena_printf(scratch, "%s/", at[-1]));
       at--) {
    at[0] = at[-1];
    at[-1] = folder;
  }
}

static void find_in_libraries(IncludeGraph *graph, Arena *scratch, Unit *unit, const char *name) {
  Project *project = graph->project;
  Paths *folders = map_get(&graph->libraries, hash_string(name));
  if (!folders) {
    map_put(&project->arena, &graph->libraries, hash_string(name), folders = NEW(&project->arena, Paths));
    if (!is_toolkit_header(graph, name) && strpbrk(name, "./"))
      *folders = library_folders_for(&project->arena, project, name);
  }
  /* What the system has needs no folder, but may need Python's. */
  bool is_installed = folders->count && find_in_any(graph, scratch, installed_include_folders(), name);
  EACH (folder, *folders)
    if (!(is_installed && find_in(graph, scratch, folder, name)) &&
        paths_add(&project->arena, &unit->last_folders, folder))
      note_folder(graph, unit, "-idirafter ", folder,
                  arena_printf(&project->arena, "installed, and found for %s", name));
}

static Path resolve(IncludeGraph *graph, Arena *scratch, Unit *unit, Path includer, Include include) {
  Path found =
      include.is_quoted ? find_in(graph, scratch, path_folder(scratch, includer), include.name) : NULL;
  found = found ? found : find_in_any(graph, scratch, unit->include_folders, include.name);
  if (found || find_in_any(graph, scratch, unit->system_folders, include.name) ||
      find_in_any(graph, scratch, unit->last_folders, include.name))
    return found;
  found = find_nearest(graph, scratch, unit, includer, include.name);
  const char *folder = found ? arena_strndup(scratch, found, strlen(found) - strlen(include.name)) : NULL;
  if (!found && (include.is_quoted || *path_extension(include.name)))
    found = find_as_on_windows(graph, scratch, unit, includer, include.name, &folder);
  if (!found)
    find_in_libraries(graph, scratch, unit, include.name);
  else if (is_system_header(graph, scratch, include))
    return NULL;
  else
    add_guessed_folder(graph, scratch, unit, include, path_intern(path_join(scratch, folder, "")));
  return found || !include.is_quoted ? found : find_in_any(graph, scratch, unit->quote_folders, include.name);
}

static void supply_if_generated(IncludeGraph *graph, Unit *unit, Path path) {
  const char *text = map_get(&graph->generated, POINTER_KEY(path));
  if (text)
    PUSH(&graph->project->arena, unit->generated, (GeneratedFile){path, text});
  unit->may_lack_macros |= map_get(&graph->filled_blindly, POINTER_KEY(path)) != NULL;
}

IncludedFiles include_graph_resolve(IncludeGraph *graph, Arena *arena, Unit *unit) {
  IncludedFiles reading = {0};
  Arena scratch = {0};
  Map seen = {0};
  PUSH(arena, reading.files, unit->path);
  map_add(&scratch, &seen, POINTER_KEY(unit->path));
  EACH (header, unit->forced_includes)
    if (project_contains(graph->project, header) && map_add(&scratch, &seen, POINTER_KEY(header)))
      PUSH(arena, reading.files, header);
  for (uint32_t i = 0; i < reading.files.count; i++) {
    Path includer = reading.files.items[i];
    supply_if_generated(graph, unit, includer);
    const ScannedFile *file = scan(graph, includer);
    reading.speaks_of_cuda |= file->speaks_of_cuda;
    reading.has_device_code |= file->has_device_code;
    EACH (include, file->includes) {
      Path found = resolve(graph, &scratch, unit, includer, include);
      reading.needs_cxx17 |=
          !found && (starts_with(include.name, "thrust/") || starts_with(include.name, "cub/") ||
                     starts_with(include.name, "cuda/"));
      if (found && project_contains(graph->project, found) &&
          (!is_in_bundled_library(graph->project, found) ||
           is_in_bundled_library(graph->project, unit->path) || include.is_quoted) &&
          map_add(&scratch, &seen, POINTER_KEY(found)))
        PUSH(arena, reading.files, found);
    }
  }
  arena_release(&scratch);
  return reading;
}

bool is_toolkit_header(IncludeGraph *graph, const char *name) {
  Arena scratch = {0};
  Path toolkit = graph->project->toolkit.include;
  /* Debian's toolkit shares its folder with every other library. */
  bool may_be = toolkit && (!string_equal(toolkit, "/usr/include") || starts_with(name, "cu") ||
                            starts_with(name, "cooperative_groups") || starts_with(name, "thrust/"));
  bool is_found = may_be && (find_in(graph, &scratch, toolkit, name) ||
                             find_in(graph, &scratch, path_join(&scratch, toolkit, "cccl"), name));
  arena_release(&scratch);
  return is_found;
}

typedef struct {
  IncludeGraph *graph;
  Arena *arena;
  const Unit *unit;
  Paths foreign_folders;
  OuterHeaders headers;
  Map seen;
} OuterSearch;

static Path find_outer(OuterSearch *search, Path includer, Include include, bool may_be_installed) {
  IncludeGraph *graph = search->graph;
  Path toolkit = graph->project->toolkit.include;
  Path found = find_in_own_folders(graph, search->arena, search->unit, includer, include);
  found = found ? found : find_in_any(graph, search->arena, search->unit->system_folders, include.name);
  if (!found && may_be_installed)
    found = find_in_any(graph, search->arena, installed_include_folders(), include.name);
  found = found ? found : find_in_any(graph, search->arena, search->unit->last_folders, include.name);
  return found && toolkit && path_inside(toolkit, found) && is_toolkit_header(graph, include.name) ? NULL
                                                                                                   : found;
}

/* Among the system's headers, a library is what shares the first part of its name. */
static OuterHeader describe_outer(OuterSearch *search, const char *name, Path header) {
  enum { MANY_FILES = 40 };
  ScannedFile *file = scan(search->graph, header);
  const char *library = arena_strndup(search->arena, name, strcspn(name, "/") + 1);
  Paths files = {0};
  PUSH(search->arena, files, header);
  for (uint32_t i = 0; !file->is_large && i < files.count && files.count < MANY_FILES; i++) {
    const ScannedFile *next = scan(search->graph, files.items[i]);
    file->leads_to_extern_symbols |= next->has_extern_symbols;
    EACH (include, next->includes) {
      Path found = find_outer(search, files.items[i], include, starts_with(include.name, library));
      if (found)
        paths_add(search->arena, &files, found);
    }
  }
  if (!file->is_large)
    file->is_large = files.count >= MANY_FILES ? CHOICE_ON : CHOICE_OFF;
  return (OuterHeader){name, header, file->is_large == CHOICE_ON,
                       file->is_large == CHOICE_OFF && file->leads_to_extern_symbols};
}

static void add_outer_headers(OuterSearch *search, Path includer, const ScannedFile *file) {
  Arena *arena = search->arena;
  EACH (include, file->includes) {
    Path found = find_outer(search, includer, include, strchr(include.name, '/') != NULL);
    bool is_beside =
        include.is_quoted && find_in(search->graph, arena, path_folder(arena, includer), include.name);
    bool is_own =
        found && (is_beside || (!is_inside_any(search->foreign_folders, found) &&
                                find_in_own_folders(search->graph, arena, search->unit, includer, include)));
    if (is_own && map_add(arena, &search->seen, POINTER_KEY(found)))
      add_outer_headers(search, found, scan(search->graph, found));
    else if (!is_own && map_add(arena, &search->seen, hash_string(include.name)))
      PUSH(arena, search->headers,
           found ? describe_outer(search, include.name, found) : (OuterHeader){.name = include.name});
  }
}

OuterHeaders include_graph_outer(IncludeGraph *graph, Arena *arena, const Unit *unit, Paths foreign_folders,
                                 const Text *text) {
  OuterSearch search = {.graph = graph, .arena = arena, .unit = unit, .foreign_folders = foreign_folders};
  ScannedFile unsaved = {0};
  if (text)
    scan_includes(arena, (Buffer){(char *)text->bytes, text->length, 0}, &unsaved);
  add_outer_headers(&search, unit->path, text ? &unsaved : scan(graph, unit->path));
  return search.headers;
}

static void find_included_sources(IncludeGraph *graph) {
  Arena scratch = {0};
  EACH (path, graph->project->files) {
    if (is_in_bundled_library(graph->project, path))
      continue;
    const ScannedFile *file = scan(graph, path);
    EACH (include, file->includes) {
      if (!is_cuda_source(include.name) && !is_host_source(include.name))
        continue;
      Path found = resolve(graph, &scratch, &(Unit){.path = path}, path, include);
      if (found && found != path && !source_has_main(graph, found))
        map_add(&graph->project->arena, &graph->included_sources, POINTER_KEY(found));
    }
  }
  arena_release(&scratch);
  graph->knows_included_sources = true;
}

bool is_included_source(IncludeGraph *graph, Path source) {
  if (!graph->knows_included_sources)
    find_included_sources(graph);
  return map_get(&graph->included_sources, POINTER_KEY(source)) != NULL;
}
