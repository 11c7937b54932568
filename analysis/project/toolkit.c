#include "analysis/project/toolkit.h"

#include "base/file.h"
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
  /* conda keeps the headers under targets/ alone. */
  Strings folders =
      strings_split(arena, "include targets/x86_64-linux/include targets/sbsa-linux/include", " ");
  EACH (folder, folders) {
    const char *include = path_join(arena, root, folder);
    /* A runtime-only install lacks crt/, without which cuda_runtime.h does not parse. */
    if (!file_exists(path_join(arena, include, "crt/host_defines.h")))
      continue;
    uint32_t version = read_version(path_join(arena, include, "cuda_runtime_api.h"));
    if (version) {
      *toolkit = (Toolkit){root, file_resolve(include), version};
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
  Strings folders = strings_split(arena, path ? path : "", ":");
  EACH (folder, folders)
    if (try_compiler(arena, path_join(arena, folder, "nvcc"), toolkit))
      return true;
  return try_root(arena, "/usr/local/cuda", toolkit) || try_root(arena, "/opt/cuda", toolkit) ||
         try_root(arena, getenv("CONDA_PREFIX"), toolkit) || try_root(arena, "/usr", toolkit);
}

bool toolkit_find(const char *wanted, const char *compiler, Toolkit *toolkit, Error *error) {
  *toolkit = (Toolkit){0};
  if (string_equal(wanted, "none"))
    return true;
  Arena scratch = {0};
  bool found = wanted ? try_root(&scratch, wanted, toolkit) : search(&scratch, compiler, toolkit);
  arena_release(&scratch);
  return found || !wanted ||
         fail(error,
              "no CUDA Toolkit in %s: it lacks include/cuda_runtime_api.h or include/crt/host_defines.h",
              wanted);
}

void codec_toolkit(Codec *codec, Toolkit *toolkit) {
  codec_path(codec, &toolkit->root);
  codec_path(codec, &toolkit->include);
  CODEC_U32(codec, toolkit->version);
}

Paths installed_include_folders(void) {
  static Path folders[] = {"/usr/local/include", "/usr/include/" MULTIARCH, "/usr/include"};
  return (Paths){folders, COUNT_OF(folders), 0};
}
