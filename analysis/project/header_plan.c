#include "analysis/project/header_plan.h"

#include "analysis/project/guess.h"
#include "analysis/project/job.h"
#include "base/file.h"
#include "base/strings.h"

enum { FEWEST_SHARERS = 2 };

typedef struct {
  Strings headers;
  Map counts; /* the hash of a name -> the number of units that include it */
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

/* Only headers that are known to get along with each other. */
static bool can_be_shared(Project *project, const Unit *unit, const char *name) {
  static const char *const interop[] = {"GL",    "gl_",      "d3d", "D3D",         "VDPAU",
                                        "vdpau", "cublas.h", "..",  "_functions.h"};
  if (is_word_in(name, c_headers) || (unit->language != LANGUAGE_C && is_word_in(name, cxx_headers)))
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

static bool is_heavy(const char *name) {
  return starts_with(name, "thrust/") || starts_with(name, "cub/");
}

Strings exact_headers(Project *project, Arena *arena, const Unit *unit, const Text *text) {
  Strings all = include_graph_unresolved(include_graph_of(project), arena, unit, text), headers = {0};
  EACH (name, all)
    if (can_be_shared(project, unit, name))
      PUSH(arena, headers, name);
  SORT(headers, strings_compare);
  return headers;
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
  Strings headers = exact_headers(project, &scratch, unit, NULL);
  bool has_heavy = false, has_runtime = unit->language == LANGUAGE_CUDA;
  EACH (name, headers) {
    has_heavy |= is_heavy(name);
    has_runtime |= starts_with(name, "cuda_runtime");
  }
  Hash key = hash_combine(dialect_key(unit), has_heavy * 2U + has_runtime);
  Share *share = map_get(&plan->shares, key);
  if (!share)
    map_put(arena, &plan->shares, key, share = NEW(arena, Share));
  map_put(arena, &plan->of_unit, POINTER_KEY(unit), share);
  share->units++;
  share->is_heavy = has_heavy;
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

Strings shared_headers(Project *project, const Unit *unit) {
  if (!project->header_plan) {
    project->header_plan = NEW(&project->arena, HeaderPlan);
    EACH (each, project->units)
      add_unit(project, project->header_plan, each);
    MAP_EACH (entry, &project->header_plan->shares)
      keep_worthwhile(project, entry->value);
  }
  const Share *share = map_get(&project->header_plan->of_unit, POINTER_KEY(unit));
  return share ? share->headers : (Strings){0};
}
