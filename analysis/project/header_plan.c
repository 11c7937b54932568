#include "analysis/project/header_plan.h"

#include "analysis/project/foreign_folders.h"
#include "analysis/project/guess.h"
#include "analysis/project/system_headers.h"
#include "base/file.h"
#include "base/strings.h"

enum { FEWEST_SHARERS = 2 };

typedef struct {
  Strings headers;
  Strings libraries; /* large headers, in the order in which they were met */
  Map counts;        /* the hash of a name -> the number of units that include it */
  uint32_t units;
  bool is_heavy, has_runtime;
} Share;

typedef struct HeaderPlan {
  Map shares;  /* by dialect and weight */
  Map of_unit; /* Unit -> Share */
} HeaderPlan;

static const char c_headers[] = "assert.h ctype.h errno.h fcntl.h float.h inttypes.h limits.h locale.h "
                                "math.h memory.h pthread.h signal.h "
                                "stdarg.h stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h strings.h "
                                "sys/stat.h sys/time.h sys/types.h "
                                "time.h unistd.h";
static const char cxx_headers[] =
    "algorithm any array atomic bitset cassert cctype cerrno cfloat chrono cinttypes climits cmath complex "
    "condition_variable cstdarg cstddef cstdint cstdio cstdlib cstring ctime deque exception filesystem "
    "fstream "
    "functional future initializer_list iomanip ios iosfwd iostream istream iterator limits list locale map "
    "memory "
    "mutex new numeric optional ostream queue random regex set sstream stack stdexcept string string_view "
    "thread "
    "tuple type_traits typeinfo unordered_map unordered_set utility variant vector";

bool is_c_header(const char *name) {
  return is_word_in(name, c_headers);
}

/* Only headers that are known to get along with each other. */
static bool can_be_shared(Project *project, const Unit *unit, const char *name) {
  static const char *const interop[] = {"GL",    "gl_",      "d3d", "D3D",         "VDPAU",
                                        "vdpau", "cublas.h", "..",  "_functions.h"};
  if (is_c_header(name) || (unit->language != LANGUAGE_C && is_word_in(name, cxx_headers)))
    return true;
  for (size_t i = 0; i < COUNT_OF(interop); i++)
    if (strstr(name, interop[i]))
      return false;
  bool is_for_cuda_only = strchr(name, '/') || starts_with(name, "cooperative_groups") ||
                          starts_with(name, "device_") || starts_with(name, "sm_") ||
                          string_equal(name, "mma.h");
  return (unit->language == LANGUAGE_CUDA || !is_for_cuda_only) &&
         is_toolkit_header(include_graph_of(project), name);
}

typedef struct {
  Strings headers, libraries;
  Paths foreign_folders, folders;
} Needs;

/* A folder whose headers declare the program's own symbols is no library, wherever it lies. */
static OuterHeaders outer_headers(Project *project, Arena *arena, const Unit *unit, const Text *text,
                                  Paths *foreign) {
  OuterHeaders all = include_graph_outer(include_graph_of(project), arena, unit, *foreign, text);
  Paths kept = {0};
  EACH (folder, *foreign) {
    bool shares_symbols = false;
    EACH (header, all)
      shares_symbols |= header.shares_symbols && path_inside(folder, header.path);
    if (!shares_symbols)
      PUSH(arena, kept, folder);
  }
  bool is_settled = kept.count == foreign->count;
  *foreign = kept;
  return is_settled ? all : outer_headers(project, arena, unit, text, foreign);
}

static Needs needs_of(Project *project, Arena *arena, const Unit *unit, const Text *text) {
  Needs needs = {.foreign_folders = foreign_folders(project, arena, unit)};
  OuterHeaders all = outer_headers(project, arena, unit, text, &needs.foreign_folders);
  Paths bundled = {0};
  EACH (header, all)
    if (header.is_large && unit->language != LANGUAGE_C) {
      PUSH(arena, needs.libraries, header.name);
      if (ends_with(header.path, header.name))
        PUSH(arena, bundled,
             path_intern(path_join(
                 arena, arena_strndup(arena, header.path, strlen(header.path) - strlen(header.name)), "")));
    } else if ((!header.path || is_inside_any(installed_include_folders(), header.path)) &&
               can_be_shared(project, unit, header.name)) {
      PUSH(arena, needs.headers, header.name);
    }
  SORT(needs.headers, strings_compare);
  Paths searched[] = {unit->quote_folders, unit->include_folders};
  for (size_t i = 0; i < COUNT_OF(searched) && needs.libraries.count; i++)
    EACH (folder, searched[i]) {
      bool holds_library = is_inside_any(needs.foreign_folders, folder);
      EACH (holder, bundled)
        holds_library |= holder == folder;
      if (holds_library)
        paths_add(arena, &needs.folders, folder);
    }
  return needs;
}

/* What else must be equal for units to share a library. */
static Hash library_key(const Unit *unit, const Needs *needs) {
  Paths searched[] = {needs->folders, unit->system_folders, unit->last_folders};
  Hash key = 1;
  for (size_t i = 0; i < COUNT_OF(searched); i++)
    EACH (folder, searched[i])
      key = hash_combine(key, POINTER_KEY(folder) + i);
  EACH (macro, unit->macros)
    key = hash_combine(key, hash_string(macro));
  return needs->libraries.count ? key : 0;
}

/* Projects test these headers' guards, so a unit that does not include one must not find it defined. */
static bool is_tested_for(const char *name) {
  static const char *const libraries[] = {"cublas",   "cufft", "curand", "cusolver",
                                          "cusparse", "npp",   "nv",     "cuda.h"};
  for (size_t i = 0; i < COUNT_OF(libraries); i++)
    if (starts_with(name, libraries[i]))
      return true;
  return false;
}

static void add_unit(Project *project, HeaderPlan *plan, const Unit *unit) {
  Arena *arena = &project->arena, scratch = {0};
  Needs needs = needs_of(project, &scratch, unit, NULL);
  Strings headers = needs.headers;
  bool has_heavy = false, has_runtime = unit->language == LANGUAGE_CUDA;
  EACH (name, headers) {
    has_heavy |= is_heavy_header(name);
    has_runtime |= starts_with(name, "cuda_runtime");
  }
  Hash key = hash_combine(dialect_key(unit),
                          needs.libraries.count ? library_key(unit, &needs) : has_heavy * 2U + has_runtime);
  Share *share = map_get(&plan->shares, key);
  if (!share)
    map_put(arena, &plan->shares, key, share = NEW(arena, Share));
  map_put(arena, &plan->of_unit, POINTER_KEY(unit), share);
  share->units++;
  EACH (name, needs.libraries)
    if (!strings_contain(share->libraries, name))
      PUSH(arena, share->libraries, arena_strdup(arena, name));
  share->is_heavy |= has_heavy;
  share->has_runtime = has_runtime;
  EACH (name, headers) {
    uint32_t *count = map_get(&share->counts, hash_string(name));
    if (!count) {
      map_put(arena, &share->counts, hash_string(name), count = NEW(arena, uint32_t));
      PUSH(arena, share->headers, arena_strdup(arena, name));
    }
    ++*count;
  }
  arena_release(&scratch);
}

static void keep_worthwhile(Project *project, Share *share) {
  uint32_t kept = 0;
  EACH (name, share->headers) {
    uint32_t count = *(uint32_t *)map_get(&share->counts, hash_string(name));
    bool needs_nearly_all =
        is_tested_for(name) || (!share->has_runtime && is_toolkit_header(include_graph_of(project), name));
    /* Skipping a heavy header's function bodies pays even for one unit. */
    if (count >= (share->is_heavy ? 1 : FEWEST_SHARERS) &&
        (!needs_nearly_all || count * 10 >= share->units * 9))
      share->headers.items[kept++] = name;
  }
  share->headers.count = kept;
  SORT(share->headers, strings_compare);
}

static const Share *share_of(Project *project, const Unit *unit) {
  if (!project->header_plan) {
    project->header_plan = NEW(&project->arena, HeaderPlan);
    EACH (each, project->units)
      add_unit(project, project->header_plan, each);
    MAP_EACH (entry, &project->header_plan->shares)
      keep_worthwhile(project, entry->value);
  }
  return map_get(&project->header_plan->of_unit, POINTER_KEY(unit));
}

static HeaderSet header_set(Arena *arena, const Needs *needs, Strings libraries, Strings headers) {
  HeaderSet set = {.has_library = libraries.count > 0, .folders = needs->folders};
  EACH (name, libraries)
    PUSH(arena, set.names, name);
  EACH (name, headers)
    PUSH(arena, set.names, name);
  return set;
}

void plan_headers(Project *project, Arena *arena, const Unit *unit, const Text *text, Job *job) {
  Needs needs = needs_of(project, arena, unit, text);
  HeaderSet exact = header_set(arena, &needs, needs.libraries, needs.headers);
  /* An open file parses quicker on fewer headers, but a library takes too long to precompile twice. */
  const Share *share = !text || needs.libraries.count ? share_of(project, unit) : NULL;
  EACH (name, needs.libraries)
    share = share && strings_contain(share->libraries, name) ? share : NULL;
  job->foreign_folders = needs.foreign_folders;
  job->headers = share ? header_set(arena, &needs, share->libraries, share->headers) : exact;
  if (exact.has_library && header_set_hash(exact) != header_set_hash(job->headers))
    job->fewer_headers = exact;
}
