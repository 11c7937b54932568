#include "analysis/extract/parse/arguments.h"

#include "analysis/extract/dialect/warnings.h"
#include "analysis/extract/libclang/cursors.h"
#include "analysis/project/system_headers.h"
#include "base/file.h"
#include "base/libraries.h"
#include "base/strings.h"

enum { HOST_PASS_ARCHITECTURE = 80 };

static void add_words(Arena *arena, Strings *arguments, const char *words) {
  Strings split = strings_split(arena, words, " ");
  EACH (word, split)
    PUSH(arena, *arguments, word);
}

static void add_option(Arena *arena, Strings *arguments, const char *option, const char *value) {
  PUSH(arena, *arguments, option);
  PUSH(arena, *arguments, value);
}

static Architecture architecture_of(Arena *arena, const Job *job) {
  Architectures built = unit_architectures(arena, &job->unit, toolkit_version_in_use(&job->toolkit));
  return built.items[job->unit.variant < built.count ? job->unit.variant : 0];
}

/* The nearest that every libclang knows. Only __CUDA_ARCH__ tells them apart, and that is set by name. */
static uint32_t known_to_clang(uint32_t architecture) {
  return architecture >= 90   ? 90
         : architecture >= 80 ? 80
         : architecture >= 70 ? 70
         : architecture >= 60 ? 60
                              : 50;
}

static long clang_major_version(Arena *arena) {
  const char *version = take_string(arena, clang_getClangVersion());
  return strtol(version + strcspn(version, "123456789"), NULL, 10);
}

static void add_cuda_arguments(Arena *arena, const Job *job, Sides side, Strings *arguments) {
  uint32_t architecture = side == SIDE_HOST ? HOST_PASS_ARCHITECTURE : architecture_of(arena, job).number;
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
  add_words(arena, arguments,
            arena_printf(arena, "--cuda-gpu-arch=sm_%u -D__CUDA_ARCH_LIST__=%u0",
                         known_to_clang(architecture), architecture));
  if (side == SIDE_DEVICE)
    add_words(arena, arguments, arena_printf(arena, "-U__CUDA_ARCH__ -D__CUDA_ARCH__=%u0", architecture));
  add_words(arena, arguments,
            "-D__CUDACC_RDC__=1 -D__CUDACC_RELAXED_CONSTEXPR__=1 -D__CUDACC_EXTENDED_LAMBDA__=1");
}

static int oldest_first(const void *a, const void *b) {
  return ORDER(((const Architecture *)a)->number, ((const Architecture *)b)->number);
}

static void add_architecture_options(Arena *arena, const Job *job, Strings *arguments) {
  Architecture own = architecture_of(arena, job);
  Architectures built = unit_architectures(arena, &job->unit, toolkit_version_in_use(&job->toolkit));
  Strings list = {0};
  SORT(built, oldest_first);
  EACH (each, built)
    strings_add(arena, &list, arena_printf(arena, "%u0", each.number));
  add_words(arena, arguments,
            arena_printf(arena, "-D__CUDALENS_ARCH__=%u0 -D__CUDALENS_ARCH_LIST__=%s", own.number,
                         strings_join(arena, list, ",")));
  if (own.suffix)
    PUSH(arena, *arguments, arena_printf(arena, "-D__CUDALENS_SUFFIX__='%c'", own.suffix));
}

/* Microsoft's sizes and layouts, on this system's headers. See include/microsoft. */
static void add_microsoft_arguments(Arena *arena, const Job *job, Sides side, Strings *arguments) {
  bool is_host = job->unit.language != LANGUAGE_CUDA || side == SIDE_HOST;
  add_words(arena, arguments,
            arena_printf(arena,
                         "-Xclang %s -Xclang %.*s-pc-windows-msvc-elf -fms-extensions -U_WIN32 -D__linux__ "
                         "-D__unix__ -D_GNU_SOURCE",
                         is_host ? "-triple" : "-aux-triple", *MULTIARCH ? (int)strcspn(MULTIARCH, "-") : 6,
                         *MULTIARCH ? MULTIARCH : "x86_64"));
  add_option(arena, arguments, "-isystem", path_join(arena, job->resources, "microsoft"));
}

/* See dialect/identity.h. */
static void add_identity(Arena *arena, const Job *job, Strings *arguments) {
  const Unit *unit = &job->unit;
  uint32_t version = unit->host_version ? unit->host_version : installed_gcc_version();
  if (unit->host_compiler == HOST_MSVC) {
    add_words(arena, arguments,
              "-D$MSC_VER=1940 -D$MSC_FULL_VER=194033811 -D$MSVC_LANG=__cplusplus -D$WIN32=1 -D_M_X64=100 "
              "-D_M_AMD64=100");
    add_option(arena, arguments, "-include",
               path_join(arena, job->resources, "microsoft/cudalens_microsoft.h"));
  } else {
    PUSH(arena, *arguments, arena_printf(arena, "-D$_GNUC__=%u", version));
    if (unit->language != LANGUAGE_C)
      PUSH(arena, *arguments, arena_printf(arena, "-D$_GNUG__=%u", version));
  }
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
  add_architecture_options(arena, job, arguments);
  add_option(arena, arguments, "-include", path_join(arena, job->resources, "prelude/cudalens_unit.h"));
}

static void add_toolkit_arguments(Arena *arena, const Job *job, Strings *arguments) {
  const Toolkit *toolkit = &job->toolkit;
  uint32_t version = toolkit_version_in_use(toolkit);
  add_words(arena, arguments,
            arena_printf(arena, "%s -D__CUDALENS_MAJOR__=%u -D__CUDALENS_MINOR__=%u",
                         job->unit.is_built_by_nvcc ? "-D__CUDALENS_NVCC__" : "", version / 1000,
                         version % 1000 / 10));
  add_option(arena, arguments, "-isystem", path_join(arena, job->resources, "prelude"));
  if (toolkit->include) {
    /* Debian's toolkit lies in /usr/include, whose place among the system folders must not change. */
    if (!string_equal(toolkit->include, "/usr/include"))
      add_option(arena, arguments, "-isystem", toolkit->include);
    add_option(arena, arguments, "-isystem", path_join(arena, toolkit->include, "cccl"));
    EACH (folder, toolkit->more)
      add_option(arena, arguments, "-isystem", folder);
  } else {
    add_words(arena, arguments, "-D__CUDALENS_EMBEDDED__");
    add_option(arena, arguments, "-isystem", path_join(arena, job->resources, "embedded"));
  }
}

/* Only a distribution's libclang finds its own headers. NULL if they do not lie where LLVM installs them. */
static Path clang_resources(Arena *arena) {
  static Path found;
  static bool has_looked;
  LoadedLibraries loaded = has_looked ? (LoadedLibraries){0} : loaded_libraries(arena, "libclang");
  EACH (library, loaded) {
    const char *folder = path_join(arena, file_resolve(library.path),
                                   arena_printf(arena, "../../lib/clang/%ld", clang_major_version(arena)));
    found = folder_exists(path_join(arena, folder, "include")) ? file_resolve(folder) : found;
  }
  has_looked = true;
  return found;
}

/* A bundle's libclang was built for another system, so it is told whose headers it reads. */
static void add_standard_headers(Arena *arena, const Job *job, Strings *arguments) {
  if (*MULTIARCH)
    PUSH(arena, *arguments, "--target=" MULTIARCH);
  if (clang_resources(arena))
    add_option(arena, arguments, "-resource-dir", clang_resources(arena));
  if (bundled_headers()) {
    const char *library = arena_printf(arena, "%s/c++/%u", bundled_headers(), installed_gcc_version());
    Paths folders = installed_include_folders();
    PUSH(arena, *arguments, "-nostdlibinc");
    add_option(arena, arguments, "-stdlib++-isystem", library);
    add_option(arena, arguments, "-stdlib++-isystem", path_join(arena, library, "backward"));
    EACH (folder, folders)
      add_option(arena, arguments, "-idirafter", folder);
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
  add_words(arena, &arguments,
            "-ferror-limit=0 -fno-spell-checking -Wno-everything " TRUSTED_WARNINGS " " UNWANTED_WARNINGS);
  if (unit->language == LANGUAGE_CUDA)
    add_cuda_arguments(arena, job, side, &arguments);
  else
    add_option(arena, &arguments, "-x", unit->language == LANGUAGE_C ? "c" : "c++");
  PUSH(arena, arguments, arena_printf(arena, "-std=gnu%s", unit_standard(unit) + 1));
  EACH (macro, unit->macros)
    if (configures_libraries(macro) && !(unit->host_compiler == HOST_MSVC && starts_with(macro, "-D_WIN32")))
      PUSH(arena, arguments, macro);
  if (unit->host_compiler == HOST_MSVC)
    add_microsoft_arguments(arena, job, side, &arguments);
  if (side == SIDE_HOST)
    EACH (flag, unit->layout_flags)
      PUSH(arena, arguments, flag);
  if (unit->has_openmp)
    add_words(arena, &arguments, "-D_OPENMP=201511");
  add_toolkit_arguments(arena, job, &arguments);
  add_standard_headers(arena, job, &arguments);
  return arguments;
}

const char *prelude_name(const Job *job) {
  return job->unit.language == LANGUAGE_CUDA ? "cudalens_cuda.h" : "cudalens_host.h";
}

const char *prelude_path(Arena *arena, const Job *job) {
  return arena_printf(arena, "%s/prelude/%s", job->resources, prelude_name(job));
}

static void add_system_folders(Arena *arena, const Job *job, Strings *arguments) {
  EACH (folder, job->unit.system_folders)
    if (!is_toolkit_folder(arena, &job->toolkit, folder))
      add_option(arena, arguments, "-isystem", folder);
  EACH (folder, job->unit.last_folders)
    add_option(arena, arguments, "-idirafter", folder);
}

static void add_plain_macros(Arena *arena, const Job *job, Strings *arguments) {
  EACH (macro, job->unit.macros)
    if (!configures_libraries(macro))
      PUSH(arena, *arguments, macro);
}

void add_library_arguments(Arena *arena, const Job *job, Paths folders, Strings *arguments) {
  add_plain_macros(arena, job, arguments);
  PUSH(arena, *arguments, "--system-header-prefix=");
  EACH (folder, folders)
    if (!is_toolkit_folder(arena, &job->toolkit, folder))
      add_option(arena, arguments, "-I", folder);
  add_system_folders(arena, job, arguments);
}

/* See include/shadowed. */
static bool shadows_toolkit(Arena *arena, const Job *job, Paths folders) {
  Strings names = strings_split(arena, "cuda.h driver_types.h host_config.h host_defines.h", " ");
  EACH (folder, folders)
    EACH (name, names)
      if (file_exists(path_join(arena, folder, name)) && !is_toolkit_folder(arena, &job->toolkit, folder))
        return true;
  return false;
}

void add_unit_arguments(Arena *arena, const Job *job, bool needs_prelude, Strings *arguments) {
  const Unit *unit = &job->unit;
  const Toolkit *toolkit = &job->toolkit;
  if (needs_prelude)
    add_option(arena, arguments, "-include", prelude_path(arena, job));
  if (unit->language == LANGUAGE_CUDA)
    add_cuda_options(arena, job, arguments);
  add_identity(arena, job, arguments);
  EACH (name, job->legacy_headers)
    add_option(arena, arguments, "-include", arena_printf(arena, "%s/legacy/%s", job->resources, name));
  add_plain_macros(arena, job, arguments);
  EACH (name, job->foreign_names)
    PUSH(arena, *arguments, arena_printf(arena, "--system-header-prefix=%s", name));
  if (needs_prelude && toolkit->include && unit->language == LANGUAGE_CUDA &&
      (shadows_toolkit(arena, job, unit->quote_folders) ||
       shadows_toolkit(arena, job, unit->include_folders)))
    add_option(arena, arguments, "-iquote", path_join(arena, job->resources, "shadowed"));
  EACH (folder, unit->quote_folders)
    add_option(arena, arguments, "-iquote", folder);
  EACH (folder, unit->include_folders)
    if (!is_toolkit_folder(arena, toolkit, folder))
      add_option(arena, arguments, "-I", folder);
  add_system_folders(arena, job, arguments);
  EACH (header, unit->forced_includes)
    add_option(arena, arguments, "-include", header);
}
