#include "analysis/extract/parse/files.h"
#include "analysis/extract/parse/arguments.h"
#include "analysis/extract/parse/verify.h"
#include "base/file.h"
#include "base/strings.h"

/* A library's headers do not change under a running worker often enough to read them for each unit. */
static Hash remembered_hash(Path path) {
  static Arena arena;
  static Map hashes;
  FileInfo info = file_info(path);
  if (info.kind != FILE_REGULAR)
    return 0;
  Hash key = hash_combine(info.stamp, POINTER_KEY(path)), *hash = map_get(&hashes, key);
  if (!hash) {
    map_put(&arena, &hashes, key, hash = NEW(&arena, Hash));
    *hash = file_hash(path);
  }
  return *hash;
}

typedef struct {
  Pass *pass;
  Map included;     /* each CXFile that was met */
  Map dependencies; /* by path */
} FileSearch;

static void depend_on(FileSearch *search, Path path) {
  Pass *pass = search->pass;
  if (!path_inside(pass->job->resources, path) && !map_get(&pass->own_files, POINTER_KEY(path)) &&
      map_add(&pass->scratch, &search->dependencies, POINTER_KEY(path)))
    PUSH(pass->arena, pass->facts->dependencies, (Dependency){path, remembered_hash(path)});
}

static void add_own_file(Pass *pass, CXFile file, CXSourceLocation start, Path path, Span included_at) {
  OwnFile *own = NEW(&pass->scratch, OwnFile);
  own->start = start;
  own->text = locate_text(&pass->locator, pass->unit, file);
  own->directives = directives_in(&pass->scratch, own->text.bytes, (uint32_t)own->text.length);

  map_put(&pass->scratch, &pass->own_files, POINTER_KEY(path), own);
  PUSH(&pass->scratch, pass->files, path);
  if (!facts_file(pass->facts, path))
    PUSH(pass->arena, pass->facts->files,
         (SourceFile){.path = path,
                      .hash = hash_bytes(own->text.bytes, own->text.length),
                      .included_at = included_at});
}

static void add_file(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data) {
  FileSearch *search = data;
  Pass *pass = search->pass;
  /* Some headers are included thousands of times, and libclang searches for a file's start. */
  if (!map_add(&pass->scratch, &search->included, POINTER_KEY(file)))
    return;
  CXSourceLocation start = clang_getLocationForOffset(pass->unit, file, 0);
  bool is_system = depth && clang_Location_isInSystemHeader(start);
  if (is_system && !pass->job->unit.system_folders.count)
    return;
  Path path = locate_file(&pass->locator, file);
  if (!path || path_inside(pass->job->resources, path) || map_get(&pass->own_files, POINTER_KEY(path)))
    return;
  if (!is_system)
    add_own_file(pass, file, start, path, depth ? locate_point(&pass->locator, stack[0]) : (Span){0});
  else
    EACH (folder, pass->job->unit.system_folders)
      if (path_inside(folder, path) &&
          !(pass->job->toolkit.include && path_inside(pass->job->toolkit.include, path)))
        depend_on(search, path);
}

/* True once the search has ended at a file. */
static bool search_in(FileSearch *search, Paths folders, const char *name, Path found) {
  Pass *pass = search->pass;
  EACH (folder, folders) {
    if (pass->job->toolkit.include && path_inside(pass->job->toolkit.include, folder))
      continue;
    Path candidate = path_intern(path_join(&pass->scratch, folder, name));
    if (candidate == found)
      return true;
    depend_on(search, candidate);
  }
  return false;
}

/* `opener` is the < or the " before the name. */
static void depend_on_search(FileSearch *search, Path includer, const char *opener, const char *name,
                             Path found) {
  Pass *pass = search->pass;
  const Unit *unit = &pass->job->unit;
  Path beside = path_folder(&pass->scratch, includer);
  if (*opener != '<' && (search_in(search, (Paths){&beside, 1, 1}, name, found) ||
                         search_in(search, unit->quote_folders, name, found)))
    return;
  if (search_in(search, unit->include_folders, name, found) ||
      search_in(search, unit->system_folders, name, found) || found)
    return;
  search_in(search, installed_include_folders(), name, NULL);
  if (pass->job->toolkit.include)
    depend_on(search, path_intern(path_join(&pass->scratch, pass->job->toolkit.include, name)));
}

static void depend_on_probes(FileSearch *search, Path path) {
  Pass *pass = search->pass;
  Directives directives = pass_directives(pass, path);
  EACH (directive, directives)
    EACH (word, directive.words) {
      const char *opener = token_is(word, "__has_include") ? strpbrk(word.text, "<\"\n") : NULL;
      if (opener && *opener != '\n')
        depend_on_search(search, path, opener,
                         arena_strndup(&pass->scratch, opener + 1, strcspn(opener + 1, "\">\n")), NULL);
    }
}

static enum CXChildVisitResult visit_top_level(CXCursor cursor, CXCursor parent, CXClientData data) {
  FileSearch *search = data;
  Pass *pass = search->pass;
  if (cursor.kind == CXCursor_InclusionDirective) {
    Path included = locate_file(&pass->locator, clang_getIncludedFile(cursor));
    Span place = locate_point(&pass->locator, clang_getCursorLocation(cursor));
    verify_inclusion(pass, included);
    if (!map_get(&pass->own_files, POINTER_KEY(place.path)))
      return CXChildVisit_Continue;
    const char *line = pass_text(pass, place.path).bytes + place.begin;
    depend_on_search(search, place.path, line + strcspn(line, "<\"\n"), cursor_name(&pass->scratch, cursor),
                     included);
    if (included)
      depend_on(search, included);
  }
  if (!cursor_is_own(cursor))
    return CXChildVisit_Continue;
  /* Directives come in the order of the text, so a header that is included only later does not count. */
  if (cursor.kind == CXCursor_MacroExpansion && pass->trust.precompiled)
    verify_expansion(pass, cursor);
  PUSH(&pass->scratch, pass->top_level, cursor);
  return CXChildVisit_Continue;
}

/* Asked once for all files: libclang goes through the precompiled header's ranges at every call. */
static void find_skipped(Pass *pass) {
  bool has_conditions = false;
  EACH (path, pass->files) {
    Directives directives = pass_directives(pass, path);
    EACH_REF (directive, directives)
      has_conditions |= directive_opens(directive);
  }
  CXSourceRangeList *ranges = has_conditions ? clang_getAllSkippedRanges(pass->unit) : NULL;
  for (unsigned i = 0; ranges && i < ranges->count; i++) {
    /* The precompiled places are the highest, and to look one up would load its file's entry. */
    if (pass->trust.precompiled && ranges->ranges[i].begin_int_data >= 1U << 30)
      continue;
    Span span = locate_range(&pass->locator, ranges->ranges[i]);
    OwnFile *own = map_get(&pass->own_files, POINTER_KEY(span.path));
    /* Only a file's first inclusion counts: the second skips all that its guard holds. */
    if (own && ranges->ranges[i].begin_int_data == own->start.int_data + span.begin)
      PUSH(&pass->scratch, own->skipped, span);
  }
  clang_disposeSourceRangeList(ranges);
}

void extract_files(Pass *pass) {
  FileSearch *search = &(FileSearch){.pass = pass};
  EACH (known, pass->facts->dependencies)
    map_add(&pass->scratch, &search->dependencies, POINTER_KEY(known.path));
  add_file(clang_getFile(pass->unit, pass->job->unit.path), NULL, 0, search);
  clang_getInclusions(pass->unit, add_file, search);
  find_skipped(pass);
  verify_inclusion(pass, file_resolve(prelude_path(&pass->scratch, pass->job)));
  const bool *prelude = pass->trust.reached
                            ? (bool *)arena_strndup(&pass->scratch, (char *)pass->trust.reached,
                                                    pass->trust.precompiled->files.count)
                            : NULL;
  clang_visitChildren(clang_getTranslationUnitCursor(pass->unit), visit_top_level, search);
  EACH (path, pass->files)
    depend_on_probes(search, path);
  verify_directives(pass, prelude);
}
