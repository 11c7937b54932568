#include "analysis/project/toolkit.h"

#include "analysis/project/patterns.h"
#include "analysis/project/windows_tools.h"
#include "base/file.h"
#include "base/platform.h"
#include "base/strings.h"

static uint32_t read_version(const char *header) {
  static const char definition[] = "#define CUDART_VERSION";
  Buffer text = {0};
  const char *found = file_read(header, &text, NULL) ? strstr(text.bytes, definition) : NULL;
  uint32_t version = found ? (uint32_t)strtoul(found + strlen(definition), NULL, 10) : 0;
  buffer_release(&text);
  return version;
}

static bool try_root(Arena *arena, const char *root, Toolkit *toolkit) {
  if (!root || !*root)
    return false;
  root = file_resolve(root);
  /* conda keeps the headers under targets/ alone, or on Windows under Library/. */
  Strings folders = strings_split(
      arena, "include targets/x86_64-linux/include targets/sbsa-linux/include Library/include", " ");
  EACH (folder, folders) {
    const char *include = path_join(arena, root, folder);
    /* A runtime-only install lacks crt/, without which cuda_runtime.h does not parse. */
    if (!file_exists(path_join(arena, include, "crt/host_defines.h")))
      continue;
    uint32_t version = read_version(path_join(arena, include, "cuda_runtime_api.h"));
    if (version) {
      *toolkit = (Toolkit){.root = root, .include = file_resolve(include), .version = version};
      return true;
    }
  }
  return false;
}

static bool try_compiler(Arena *arena, const char *compiler, Toolkit *toolkit) {
  return compiler && file_exists(compiler) &&
         try_root(arena, path_join(arena, file_resolve(compiler), "../.."), toolkit);
}

static bool search(Arena *arena, const char *compiler, Toolkit *toolkit) {
  if (try_compiler(arena, compiler, toolkit) || try_root(arena, getenv("CUDA_PATH"), toolkit) ||
      try_root(arena, getenv("CUDA_HOME"), toolkit))
    return true;
  const char *path = getenv("PATH");
  Strings folders = strings_split(arena, path ? path : "", LIST_SEPARATOR);
  EACH (folder, folders)
    if (try_compiler(arena, path_join(arena, folder, "nvcc" PROGRAM_SUFFIX), toolkit))
      return true;
  if (IS_WINDOWS) {
    Paths installed = windows_toolkits(arena);
    EACH (root, installed)
      if (try_root(arena, root, toolkit))
        return true;
    return try_root(arena, getenv("CONDA_PREFIX"), toolkit);
  }
  return try_root(arena, "/usr/local/cuda", toolkit) || try_root(arena, "/opt/cuda", toolkit) ||
         try_root(arena, getenv("CONDA_PREFIX"), toolkit) || try_root(arena, "/usr", toolkit);
}

/* From CUDA 13 the wheels share one folder. Before, each has its own. */
static bool try_wheels(Arena *arena, Path packages, Toolkit *toolkit) {
  Paths roots = {0};
  add_folders_matching(arena, packages, "nvidia/cu1*", &roots);
  if (roots.count && try_root(arena, LAST(roots), toolkit))
    return true;
  const char *include = path_join(arena, packages, "nvidia/cuda_runtime/include");
  if (!file_exists(path_join(arena, packages, "nvidia/cuda_nvcc/include/crt/host_defines.h")))
    return false;
  Toolkit found = {.root = file_resolve(path_join(arena, packages, "nvidia")),
                   .include = file_resolve(include),
                   .version = read_version(path_join(arena, include, "cuda_runtime_api.h"))};
  add_folders_matching(arena, found.root, "*/include", &found.more);
  *toolkit = found.version ? found : *toolkit;
  return found.version;
}

bool toolkit_has_compiler(const Toolkit *toolkit, const char *compiler) {
  Arena scratch = {0};
  Toolkit beside = {0};
  Strings folders = strings_split(&scratch, compiler && getenv("PATH") ? getenv("PATH") : "", LIST_SEPARATOR);
  EACH (folder, folders)
    if (!beside.root)
      try_compiler(&scratch, path_join(&scratch, folder, compiler), &beside);
  arena_release(&scratch);
  return beside.root && beside.root == toolkit->root;
}

uint32_t toolkit_version_in_use(const Toolkit *toolkit) {
  return toolkit->include ? toolkit->version : 13000;
}

bool toolkit_supports(uint32_t version, uint32_t architecture) {
  uint32_t oldest = version >= 13000 ? 75 : version >= 12000 ? 50 : version >= 11000 ? 35 : 0;
  uint32_t newest = version >= 12080 ? 999 : version >= 11080 ? 90 : version >= 11000 ? 87 : 75;
  return architecture >= oldest && architecture <= newest && (architecture != 110 || version >= 13000);
}

bool toolkit_find(Arena *arena, const char *wanted, const char *compiler, Paths python_packages,
                  Toolkit *toolkit, Error *error) {
  *toolkit = (Toolkit){0};
  if (string_equal(wanted, "none"))
    return true;
  bool found = wanted ? try_root(arena, wanted, toolkit) : search(arena, compiler, toolkit);
  EACH (packages, python_packages)
    found = found || (!wanted && try_wheels(arena, packages, toolkit));
  return found || !wanted ||
         fail(error,
              "no CUDA Toolkit in %s: it lacks include/cuda_runtime_api.h or include/crt/host_defines.h",
              wanted);
}

void codec_toolkit(Codec *codec, Toolkit *toolkit) {
  codec_path(codec, &toolkit->root);
  codec_path(codec, &toolkit->include);
  codec_paths(codec, &toolkit->more);
  CODEC_U32(codec, toolkit->version);
}

Architectures unit_architectures(Arena *arena, const Unit *unit, uint32_t version) {
  Architectures built = {0};
  EACH (architecture, unit->architectures)
    if (!unit->are_architectures_open || toolkit_supports(version, architecture.number))
      PUSH(arena, built, architecture);
  if (!built.count)
    PUSH(arena, built, (Architecture){version >= 13000 ? 75 : 52, 0});
  return built;
}
