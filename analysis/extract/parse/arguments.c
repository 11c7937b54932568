#include "analysis/extract/parse/arguments.h"

#include "analysis/extract/libclang/cursors.h"
#include "base/file.h"
#include "base/strings.h"

enum { DEFAULT_ARCHITECTURE = 75, HOST_PASS_ARCHITECTURE = 80, EMBEDDED_VERSION = 13000 };

static void add_words(Arena *arena, Strings *arguments, const char *words) {
  Strings split = strings_split(arena, words, " ");
  EACH (word, split)
    PUSH(arena, *arguments, word);
}

static void add_option(Arena *arena, Strings *arguments, const char *option, const char *value) {
  PUSH(arena, *arguments, option);
  PUSH(arena, *arguments, value);
}

static uint32_t architecture_of(const Unit *unit) {
  return unit->architecture ? unit->architecture : DEFAULT_ARCHITECTURE;
}

static long clang_major_version(Arena *arena) {
  const char *version = take_string(arena, clang_getClangVersion());
  return strtol(version + strcspn(version, "123456789"), NULL, 10);
}

static void add_cuda_arguments(Arena *arena, const Job *job, Sides side, Strings *arguments) {
  uint32_t architecture = side == SIDE_HOST ? HOST_PASS_ARCHITECTURE : architecture_of(&job->unit);
  /* The prelude includes the runtime itself, so clang need not recognise the toolkit. Launches parse only
   * with an SDK version. Separate compilation is always on: it only adds to what clang accepts. */
  add_words(arena, arguments,
            "-x cuda -nocudainc -nocudalib --cuda-path=/nonexistent --no-cuda-version-check -fgpu-rdc "
            "-Xclang -target-sdk-version=12.0 -Wpre-c++17-compat -Wc++17-extensions -Wignored-attributes");
  /* libcu++ declares variadic device functions, which later versions accept unasked. */
  if (clang_major_version(arena) < 22)
    add_words(arena, arguments, "-Xclang -fcuda-allow-variadic-functions");
  /* nvcc computes with a long double as with a double, but stores it as the host does. */
  add_words(arena, arguments,
            side == SIDE_HOST ? "--cuda-host-only" : "--cuda-device-only -Xclang -mlong-double-128");
  add_words(
      arena, arguments,
      arena_printf(arena, "--cuda-gpu-arch=sm_%u -D__CUDA_ARCH_LIST__=%u0", architecture, architecture));
  add_words(arena, arguments,
            "-D__CUDACC_RDC__=1 -D__CUDACC_RELAXED_CONSTEXPR__=1 -D__CUDACC_EXTENDED_LAMBDA__=1");
}

/* See cudalens_unit.h. */
static void add_cuda_options(Arena *arena, const Job *job, Strings *arguments) {
  const Unit *unit = &job->unit;
  if (unit->rdc == RDC_OFF)
    add_words(arena, arguments, "-D__CUDALENS_NO_RDC__");
  if (!unit->has_relaxed_constexpr)
    add_words(arena, arguments, "-D__CUDALENS_NO_RELAXED_CONSTEXPR__");
  if (!unit->has_extended_lambda)
    add_words(arena, arguments, "-D__CUDALENS_NO_EXTENDED_LAMBDA__");
  PUSH(arena, *arguments, arena_printf(arena, "-D__CUDALENS_ARCH__=%u0", architecture_of(unit)));
  add_option(arena, arguments, "-include", path_join(arena, job->resources, "prelude/cudalens_unit.h"));
  if (job->reads_legacy_calls)
    add_option(arena, arguments, "-include", path_join(arena, job->resources, "prelude/cudalens_legacy.h"));
}

static void add_toolkit_arguments(Arena *arena, const Job *job, Strings *arguments) {
  const Toolkit *toolkit = &job->toolkit;
  uint32_t version = toolkit->include ? toolkit->version : EMBEDDED_VERSION;
  if (job->unit.is_built_by_nvcc)
    add_words(arena, arguments,
              arena_printf(arena, "-D__CUDALENS_NVCC__ -D__CUDALENS_MAJOR__=%u -D__CUDALENS_MINOR__=%u",
                           version / 1000, version % 1000 / 10));
  add_option(arena, arguments, "-isystem", path_join(arena, job->resources, "prelude"));
  if (toolkit->include) {
    /* Debian's toolkit lies in /usr/include, whose place among the system folders must not change. */
    if (!string_equal(toolkit->include, "/usr/include"))
      add_option(arena, arguments, "-isystem", toolkit->include);
    add_option(arena, arguments, "-isystem", path_join(arena, toolkit->include, "cccl"));
  } else {
    add_words(arena, arguments, "-D__CUDALENS_EMBEDDED__");
    add_option(arena, arguments, "-isystem", path_join(arena, job->resources, "embedded"));
  }
  add_option(arena, arguments, "-idirafter", path_join(arena, job->resources, "fallback"));
}

bool is_toolkit_folder(Arena *arena, const Toolkit *toolkit, Path folder) {
  const char *above = ends_with(folder, "/cccl") ? path_folder(arena, folder) : folder;
  return folder == toolkit->include || file_exists(path_join(arena, above, "crt/host_defines.h"));
}

Strings dialect_arguments(Arena *arena, const Job *job, Sides side) {
  const Unit *unit = &job->unit;
  Strings arguments = {0};
  add_words(arena, &arguments, "-ferror-limit=0 -fno-spell-checking -Wno-everything");
  if (unit->language == LANGUAGE_CUDA)
    add_cuda_arguments(arena, job, side, &arguments);
  else
    add_option(arena, &arguments, "-x", unit->language == LANGUAGE_C ? "c" : "c++");
  PUSH(arena, arguments, arena_printf(arena, "-std=gnu%s", unit_standard(unit) + 1));
  EACH (macro, unit->macros)
    if (configures_libraries(macro))
      PUSH(arena, arguments, macro);
  if (side == SIDE_HOST)
    EACH (flag, unit->layout_flags)
      PUSH(arena, arguments, flag);
  if (unit->has_openmp)
    add_words(arena, &arguments, "-D_OPENMP=201511");
  add_toolkit_arguments(arena, job, &arguments);
  return arguments;
}

const char *prelude_name(const Job *job) {
  return job->unit.language == LANGUAGE_CUDA ? "cudalens_cuda.h" : "cudalens_host.h";
}

const char *prelude_path(Arena *arena, const Job *job) {
  return arena_printf(arena, "%s/prelude/%s", job->resources, prelude_name(job));
}

void add_unit_arguments(Arena *arena, const Job *job, bool needs_prelude, Strings *arguments) {
  const Unit *unit = &job->unit;
  const Toolkit *toolkit = &job->toolkit;
  if (needs_prelude)
    add_option(arena, arguments, "-include", prelude_path(arena, job));
  if (unit->language == LANGUAGE_CUDA)
    add_cuda_options(arena, job, arguments);
  EACH (macro, unit->macros)
    if (!configures_libraries(macro))
      PUSH(arena, *arguments, macro);
  EACH (folder, unit->quote_folders)
    add_option(arena, arguments, "-iquote", folder);
  EACH (folder, unit->include_folders)
    if (!is_toolkit_folder(arena, toolkit, folder))
      add_option(arena, arguments, "-I", folder);
  EACH (folder, unit->system_folders)
    if (!is_toolkit_folder(arena, toolkit, folder))
      add_option(arena, arguments, "-isystem", folder);
  EACH (folder, unit->last_folders)
    add_option(arena, arguments, "-idirafter", folder);
  EACH (header, unit->forced_includes)
    add_option(arena, arguments, "-include", header);
}
