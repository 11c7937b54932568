#include "analysis/project/walk.h"

#include "analysis/project/templates.h"
#include "base/file.h"
#include "base/strings.h"

static bool is_build_file(const char *name) {
  return is_word_in(name, "CMakeLists.txt GNUmakefile setup.py meson.build BUILD BUILD.bazel SConstruct") ||
         starts_with(name, "Makefile") || starts_with(name, "makefile") ||
         has_extension(name, ".cmake .mk .mak .vcxproj .props .sh") || string_equal(name, "configure.ac");
}

static bool is_template(const char *name) {
  Arena scratch = {0};
  bool is_so = template_product(&scratch, name) != NULL;
  arena_release(&scratch);
  return is_so;
}

bool is_project_file(const char *name) {
  return is_cuda_source(name) || is_host_source(name) || is_header(name) || is_build_file(name) ||
         is_template(name);
}

/* What a build or a package manager filled is not the user's source. */
static bool is_foreign(FolderEntries entries) {
  bool has_cache = false, has_lists = false;
  EACH (entry, entries) {
    if (is_word_in(entry.name, "pyvenv.cfg conda-meta"))
      return true;
    has_cache |= string_equal(entry.name, "CMakeCache.txt");
    has_lists |= string_equal(entry.name, "CMakeLists.txt");
  }
  return has_cache && !has_lists;
}

typedef struct {
  Project *project;
  Arena scratch;
  Map seen, headers; /* the second by FileInfo.identity, for those with several names */
  Paths links;       /* followed last, so that a file is first met under its real name */
} Walk;

static void walk_folder(Walk *walk, Path folder);

/* Sources stay apart, since a build compiles each name by itself. */
static bool is_second_name(Walk *walk, Path header) {
  FileInfo info = file_info(header);
  Path first = info.names > 1 ? map_get(&walk->headers, info.identity) : NULL;
  if (first)
    PUSH(&walk->project->arena, walk->project->twins, (Twin){header, first});
  else if (info.names > 1)
    map_put(&walk->scratch, &walk->headers, info.identity, header);
  return first != NULL;
}

static void visit(Walk *walk, Path path, FileKind kind) {
  Project *project = walk->project;
  const char *name = path_name(path);
  if (!map_add(&walk->scratch, &walk->seen, POINTER_KEY(path)) ||
      (project_excludes(project, path) &&
       !(kind == FILE_FOLDER && project_may_include_below(project, path))) ||
      (kind == FILE_REGULAR && is_header(name) && is_second_name(walk, path)))
    return;
  if (kind == FILE_FOLDER)
    walk_folder(walk, path);
  else if (is_cuda_source(name) || is_host_source(name) || is_header(name))
    PUSH(&project->arena, project->files, path);
  else if (is_template(name))
    PUSH(&project->arena, project->templates, path);
  else if (is_build_file(name))
    PUSH(&project->arena, project->build_files, path);
}

static bool is_of_interest(FolderEntry entry) {
  if (*entry.name == '.')
    return false;
  if (entry.kind == FILE_FOLDER)
    return !is_word_in(entry.name, "node_modules CMakeFiles site-packages __pycache__");
  return entry.kind == FILE_REGULAR && is_project_file(entry.name);
}

static void walk_folder(Walk *walk, Path folder) {
  Project *project = walk->project;
  FolderEntries entries = folder_list(&walk->scratch, folder);
  if (folder != project->root && (is_foreign(entries) || folder == project->toolkit.root))
    return;
  PUSH(&project->arena, project->folders, folder);
  EACH (entry, entries) {
    if (!is_of_interest(entry) || (entry.kind == FILE_FOLDER && project->is_flat))
      continue;
    Path path = path_intern(path_join(&walk->scratch, folder, entry.name));
    if (entry.is_link)
      PUSH(&walk->scratch, walk->links, path);
    else
      visit(walk, path, entry.kind);
  }
}

void walk_workspace(Project *project) {
  Walk walk = {.project = project};
  visit(&walk, project->root, FILE_FOLDER);
  for (uint32_t i = 0; i < walk.links.count; i++) {
    Path target = file_resolve(walk.links.items[i]);
    /* A link to a folder above would bring in the neighbours. */
    if (path_inside(target, project->root) || project_excludes(project, walk.links.items[i]))
      continue;
    if (!project_contains(project, target))
      PUSH(&project->arena, project->linked, target);
    visit(&walk, target, file_info(target).kind);
  }
  file_declare_twins(project->twins);
  arena_release(&walk.scratch);
}
