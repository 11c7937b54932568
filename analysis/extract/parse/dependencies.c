#include "analysis/extract/parse/dependencies.h"

#include "analysis/extract/parse/arguments.h"
#include "analysis/extract/parse/disk.h"
#include "analysis/extract/parse/verify.h"
#include "base/strings.h"

static bool depend_on(Dependencies *dependencies, DependencyKind kind, Path path) {
  Pass *pass = dependencies->pass;
  bool is_new = map_add(&pass->scratch, &dependencies->noted, hash_combine(POINTER_KEY(path), kind)) &&
                !path_inside(pass->job->resources, path) && !map_get(&pass->own_files, POINTER_KEY(path));
  if (is_new)
    PUSH(pass->arena, pass->facts->dependencies, (Dependency){.path = path, .kind = kind});
  return is_new;
}

static void add_folders(Pass *pass, Paths *chosen, Paths folders) {
  EACH (folder, folders)
    if (!is_toolkit_folder(&pass->scratch, &pass->job->toolkit, folder) && !is_installed_folder(folder))
      PUSH(&pass->scratch, *chosen, folder);
}

Dependencies dependencies_start(Pass *pass) {
  Dependencies dependencies = {.pass = pass};
  const Unit *unit = &pass->job->unit;
  EACH (known, pass->facts->dependencies)
    map_add(&pass->scratch, &dependencies.noted, hash_combine(POINTER_KEY(known.path), known.kind));
  EACH (key, pass->facts->sought)
    map_add(&pass->scratch, &dependencies.sought, key);
  add_folders(pass, &dependencies.quote_folders, unit->quote_folders);
  add_folders(pass, &dependencies.folders, unit->include_folders);
  add_folders(pass, &dependencies.folders, unit->system_folders);
  add_folders(pass, &dependencies.folders, unit->last_folders);
  Paths libraries = default_include_folders(&pass->scratch, &pass->job->toolkit);
  EACH (folder, libraries)
    depend_on(&dependencies, DEPENDS_ON_LIBRARY, folder);
  EACH (header, unit->forced_includes)
    depend_on(&dependencies, DEPENDS_ON_PATH, header);
  return dependencies;
}

/* The entry that `part` names in any letter case, the exact one first; or NULL. */
static const char *seek_part(Dependencies *dependencies, Path folder, const char *part) {
  Pass *pass = dependencies->pass;
  const KnownFolder *listing = map_get(&dependencies->listings, POINTER_KEY(folder));
  if (!listing) {
    map_put(&pass->scratch, &dependencies->listings, POINTER_KEY(folder),
            listing = known_folder(&pass->scratch, folder));
    depend_on(dependencies, DEPENDS_ON_NAMES, folder);
  }
  NameKey key = name_key(&pass->scratch, part);
  if (map_add(&pass->scratch, &dependencies->sought, key))
    PUSH(pass->arena, pass->facts->sought, key);
  const char *found = NULL;
  if (map_get(&listing->keys, key))
    EACH (each, listing->names)
      if (each.key == key && (!found || string_equal(each.name, part)))
        found = each.name;
  return found;
}

/* Follows a name as far as it exists. Returns the first of the folders that may hold all of it, or NULL. */
static Path seek(Dependencies *dependencies, Paths folders, const char *name) {
  Arena *scratch = &dependencies->pass->scratch;
  size_t root = path_root_length(name);
  Strings parts = folders.count ? strings_split(scratch, name + root, "/\\") : (Strings){0};
  Path holder = NULL;
  EACH (folder, folders) {
    Path at = root ? path_intern(path_join(scratch, arena_strndup(scratch, name, root), "")) : folder;
    EACH (part, parts) {
      const char *found = !at || is_word_in(part, ". ..") ? part : seek_part(dependencies, at, part);
      at = at && found ? path_intern(path_join(scratch, at, found)) : NULL;
    }
    holder = holder || !at ? holder : folder;
  }
  return holder;
}

/* As the system reads it: a .. after a link leaves the link's target. */
static Path candidate_in(Dependencies *dependencies, Path folder, const char *name) {
  Arena *scratch = &dependencies->pass->scratch;
  for (const char *climb; (climb = strstr(name, "/../")); name = climb + 1) {
    Path step = path_intern(path_join(scratch, folder, arena_strndup(scratch, name, (size_t)(climb - name))));
    depend_on(dependencies, DEPENDS_ON_PATH, step);
    folder = file_resolve(step);
  }
  return path_intern(path_join(scratch, folder, name));
}

/* Each place counts by itself, since it may hold a link, or a buffer that is not on the disk.
 * True once the search has ended at a file. */
static bool search_in(Dependencies *dependencies, Paths folders, const char *name, Path found) {
  EACH (folder, folders) {
    seek(dependencies, (Paths){&folder, 1, 1}, name);
    Path candidate = candidate_in(dependencies, folder, name);
    depend_on(dependencies, DEPENDS_ON_PATH, candidate);
    if (candidate == found)
      return true;
  }
  return false;
}

static void depend_on_search(Dependencies *dependencies, Path beside, HeaderName header, Path found) {
  if ((header.is_quoted && (search_in(dependencies, (Paths){&beside, 1, 1}, header.name, found) ||
                            search_in(dependencies, dependencies->quote_folders, header.name, found))) ||
      search_in(dependencies, dependencies->folders, header.name, found) || found)
    return;
  Paths libraries = default_include_folders(&dependencies->pass->scratch, &dependencies->pass->job->toolkit);
  EACH (folder, libraries)
    depend_on(dependencies, DEPENDS_ON_PATH, candidate_in(dependencies, folder, header.name));
}

/* A library includes thousands of names, which cost nothing where their first part is absent. */
static void depend_on_library_search(Dependencies *dependencies, Path beside, const char *name) {
  if (beside)
    seek(dependencies, (Paths){&beside, 1, 1}, name);
  if (map_add(&dependencies->pass->scratch, &dependencies->library_names, hash_string(name))) {
    seek(dependencies, dependencies->quote_folders, name);
    seek(dependencies, dependencies->folders, name);
  }
}

static bool is_users_header(const Dependencies *dependencies, Path path) {
  const Job *job = dependencies->pass->job;
  if (job->toolkit.include && !is_installed_folder(job->toolkit.include) &&
      path_inside(job->toolkit.include, path))
    return false;
  EACH (folder, dependencies->folders)
    if (path_inside(folder, path))
      return true;
  return path_inside(job->root, path) != NULL;
}

void depend_on_system_header(Dependencies *dependencies, CXFile header) {
  Pass *pass = dependencies->pass;
  Path path = locate_file(&pass->locator, header);
  const char *name = take_string(&pass->scratch, clang_getFileName(header));
  Path spelled = strstr(name, "/../") ? path : path_intern(path_join(&pass->scratch, "/", name));
  if (!is_users_header(dependencies, path) && !is_users_header(dependencies, spelled)) {
    Paths folders = library_folders_of(&pass->scratch, path);
    EACH (folder, folders)
      depend_on(dependencies, DEPENDS_ON_LIBRARY, folder);
    return;
  }
  depend_on(dependencies, DEPENDS_ON_PATH, spelled);
  depend_on(dependencies, DEPENDS_ON_PATH, path);
  Strings probes = known_header(&pass->scratch, path, file_info(path))->probes;
  EACH (probe, probes)
    depend_on_library_search(dependencies, path_intern(path_folder(&pass->scratch, path)), probe);
}

/* A file that was reached through a link includes what lies beside the link. */
static Path folder_as_opened(Pass *pass, CXFile file, Path path) {
  const char *name = take_string(&pass->scratch, clang_getFileName(file));
  const char *folder = path_folder(&pass->scratch, name);
  return string_equal(name, path) ? path_intern(folder) : file_resolve(folder);
}

void depend_on_inclusion(Dependencies *dependencies, CXCursor directive) {
  Pass *pass = dependencies->pass;
  CXFile file;
  unsigned offset;
  clang_getFileLocation(clang_getCursorLocation(directive), &file, NULL, NULL, &offset);
  Path includer = locate_file(&pass->locator, file);
  const char *name = cursor_name(&pass->scratch, directive);
  if (!includer || (pass->built && includer == pass->job->unit.path))
    return;
  if (!map_get(&pass->own_files, POINTER_KEY(includer))) {
    bool is_users = is_users_header(dependencies, includer);
    depend_on_library_search(dependencies,
                             is_users ? path_intern(path_folder(&pass->scratch, includer)) : NULL, name);
    return;
  }
  /* A name that a macro makes may be quoted. */
  HeaderName written = header_name_at(&pass->scratch, pass_text(pass, includer).bytes + offset);
  Path included = locate_file(&pass->locator, clang_getIncludedFile(directive));
  depend_on_search(dependencies, folder_as_opened(pass, file, includer),
                   (HeaderName){name, written.is_quoted || !written.name}, included);
  if (included)
    depend_on(dependencies, DEPENDS_ON_PATH, included);
}

static void depend_on_probes(Dependencies *dependencies, Path path) {
  Pass *pass = dependencies->pass;
  Directives directives = pass_directives(pass, path);
  EACH (directive, directives)
    EACH (word, directive.words) {
      HeaderName probe =
          token_is(word, "__has_include") ? header_name_at(&pass->scratch, word.text) : (HeaderName){0};
      if (probe.name)
        depend_on_search(dependencies, path_intern(path_folder(&pass->scratch, path)), probe, NULL);
    }
}

/* It was built without the unit's folders. A folder that was only guessed is given the benefit of the doubt.
 */
static bool is_shadowed(Pass *pass, Path folder, SoughtHeader sought) {
  const Job *job = pass->job;
  Path header = pass->trust.precompiled->files.items[sought.file].path;
  bool is_ours = path_inside(job->resources, header) ||
                 (job->toolkit.include && path_inside(job->toolkit.include, header));
  bool comes_first = false;
  EACH (each, job->unit.include_folders)
    comes_first |= each == folder;
  EACH (each, job->unit.system_folders)
    comes_first |= each == folder && !is_ours;
  const char *candidate = path_join(&pass->scratch, folder, sought.name);
  return comes_first && !job->unit.is_guessed && !is_beyond_reach(pass, header) && file_exists(candidate) &&
         file_resolve(candidate) != header;
}

void dependencies_finish(Dependencies *dependencies) {
  Pass *pass = dependencies->pass;
  EACH (path, pass->files)
    if (!is_kept_file(pass, path) && !(pass->built && path == pass->job->unit.path))
      depend_on_probes(dependencies, path);
  if (!pass->trust.precompiled)
    return;
  EACH (folder, pass->trust.precompiled->folders)
    depend_on(dependencies, DEPENDS_ON_LIBRARY, folder.path);
  EACH (file, pass->trust.precompiled->bundled)
    depend_on(dependencies, DEPENDS_ON_PATH, file->path);
  /* The state of a library's folder already stands for the names in it. */
  Paths folders = {0};
  EACH (folder, dependencies->folders) {
    bool is_precompiled =
        pass->trust.precompiled->has_library && is_inside_any(pass->job->foreign_folders, folder);
    if (is_precompiled)
      depend_on(dependencies, DEPENDS_ON_LIBRARY, folder);
    else
      PUSH(&pass->scratch, folders, folder);
  }
  EACH (sought, pass->trust.precompiled->sought) {
    Path holder = seek(dependencies, folders, sought.name);
    if (holder && is_shadowed(pass, holder, sought))
      distrust(pass, "header", sought.name);
  }
}
