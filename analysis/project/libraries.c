#include "analysis/project/libraries.h"

#include "analysis/project/patterns.h"
#include "analysis/project/system_headers.h"
#include "base/file.h"
#include "base/platform.h"
#include "base/strings.h"

static const char torch_headers[] = "torch/* ATen/* c10/* THC/*";

/* For the headers that fit one of `names`. A relative folder lies among Python's packages. */
static const struct {
  const char *names, *folders;
  bool needs_python;
} libraries[] = {
    {torch_headers, "torch/include torch/include/torch/csrc/api/include", true},
    {"pybind11/*", "pybind11/include torch/include", true},
    {"nanobind/*", "nanobind/include", true},
    {"numpy/*", "numpy/_core/include numpy/core/include", true},
    {"cupy/*", "cupy/_core/include", false},
    {"tensorflow/*", "tensorflow/include", false},
    {"xla/*", "jaxlib/include", false},
    {"cu* nccl* nv* npp*", "nvidia/*/include", false},
    {"opencv*", "/usr/local/include/opencv4 /usr/include/opencv4", false},
    {"Eigen/* unsupported/Eigen/*", "/usr/local/include/eigen3 /usr/include/eigen3", false},
    {"mpi.h",
     "/usr/lib/" MULTIARCH "/openmpi/include /usr/include/" MULTIARCH "/mpich /usr/include/openmpi-*", false},
    {"hdf5*.h H5*.h", "/usr/include/hdf5/*", false},
    {"mex.h matrix.h tmwtypes.h", "/usr/local/MATLAB/*/extern/include /usr/include/octave-*/octave", false},
    {"gpu/mxGPUArray.h", "/usr/local/MATLAB/*/toolbox/*/gpu/extern/include", false},
    {"SDL*.h", "/usr/include/SDL2", false},
    {"json/*", "/usr/include/jsoncpp", false},
    {"helper_*.h", "/usr/local/cuda/samples/common/inc", false},
    {"cupti*.h", "/usr/local/cuda/extras/CUPTI/include", false},
};

static void add_environment(Project *project, const char *prefix) {
  Arena *arena = &project->arena;
  if (!prefix || !*prefix)
    return;
  Strings places =
      strings_split(arena, "lib/python3*/site-packages lib/python3*/dist-packages Lib/site-packages", " ");
  EACH (place, places)
    add_folders_matching(arena, prefix, place, &project->python_packages);
  add_folders_matching(arena, prefix, "include/python3*", &project->python_headers);
  if (folder_exists(path_join(arena, prefix, "conda-meta")))
    add_folders_matching(arena, prefix, "include", &project->conda_headers);
  /* A virtual environment has no headers but those of the Python that made it. */
  Buffer text = {0};
  const char *home =
      file_read(path_join(arena, prefix, "pyvenv.cfg"), &text, NULL) ? strstr(text.bytes, "home = ") : NULL;
  if (home) {
    home += strlen("home = ");
    add_folders_matching(arena, arena_strndup(arena, home, strcspn(home, "\r\n")), "../include/python3*",
                         &project->python_headers);
  }
  buffer_release(&text);
}

void find_python_packages(Project *project) {
  Arena *arena = &project->arena;
  Paths own = {0};
  Strings places = strings_split(arena, project->is_flat ? "" : ".venv * .pixi/envs/*", " ");
  EACH (place, places)
    add_folders_matching(arena, project->root, place, &own);
  EACH (folder, own)
    if (file_exists(path_join(arena, folder, "pyvenv.cfg")) ||
        folder_exists(path_join(arena, folder, "conda-meta")))
      add_environment(project, folder);
  add_environment(project, getenv("VIRTUAL_ENV"));
  add_environment(project, getenv("CONDA_PREFIX"));
  Strings folders = strings_split(arena, getenv("PATH") ? getenv("PATH") : "", LIST_SEPARATOR);
  EACH (folder, folders)
    if (path_is_absolute(folder) &&
        file_exists(path_join(arena, folder, IS_WINDOWS ? "python.exe" : "python3")))
      add_environment(project, path_join(arena, folder, IS_WINDOWS ? "." : ".."));
  add_environment(project, getenv("HOME") ? path_join(arena, getenv("HOME"), ".local") : NULL);
  add_environment(project, "/usr/local");
  add_environment(project, "/usr");
}

static Path first_with(Arena *arena, Paths folders, const char *header) {
  EACH (folder, folders)
    if (file_exists(path_join(arena, folder, header)))
      return folder;
  return NULL;
}

static bool fits_any(Arena *arena, const char *header, const char *patterns) {
  Strings list = strings_split(arena, patterns, " ");
  EACH (pattern, list)
    if (name_fits(header, pattern))
      return true;
  return false;
}

/* One environment's, or else the system's. */
static Paths folders_of_library(Arena *arena, const Project *project, const char *places,
                                const char *header) {
  Strings patterns = strings_split(arena, places, " ");
  Paths bases = *places == '/' ? (Paths){(Path[]){"/"}, 1, 0} : project->python_packages;
  EACH (base, bases) {
    Paths all = {0}, found = {0};
    EACH (pattern, patterns)
      add_folders_matching(arena, base, pattern, &all);
    Path holder = first_with(arena, all, header);
    if (!holder)
      continue;
    PUSH(arena, found, holder);
    EACH (folder, all)
      if (folder != holder && *places != '/' && (path_inside(holder, folder) || path_inside(folder, holder)))
        PUSH(arena, found, folder);
    return found;
  }
  return (Paths){0};
}

/* conda and Debian put PyTorch's headers among all others, where its C++ API still needs a second folder. */
static Paths folders_of_packaged_torch(Arena *arena, Paths folders) {
  Paths found = {0};
  EACH (folder, folders) {
    add_folders_matching(arena, folder, "torch/csrc/api/include", &found);
    if (found.count) {
      PUSH(arena, found, folder);
      break;
    }
  }
  return found;
}

Paths library_folders_for(Arena *arena, const Project *project, const char *header) {
  Paths found = {0};
  bool needs_python = is_word_in(header, "Python.h structmember.h");
  for (size_t i = 0; !found.count && i < COUNT_OF(libraries); i++)
    if (fits_any(arena, header, libraries[i].names)) {
      found = folders_of_library(arena, project, libraries[i].folders, header);
      needs_python |= libraries[i].needs_python;
    }
  if (!found.count && fits_any(arena, header, torch_headers))
    found = folders_of_packaged_torch(arena, project->conda_headers);
  if (!found.count && fits_any(arena, header, torch_headers))
    found = folders_of_packaged_torch(arena, installed_include_folders());
  Path conda = found.count ? NULL : first_with(arena, project->conda_headers, header);
  Path python = needs_python ? first_with(arena, project->python_headers, "Python.h") : NULL;
  if (conda)
    PUSH(arena, found, conda);
  if (python &&
      (found.count || !strchr(header, '/') || first_with(arena, installed_include_folders(), header)))
    PUSH(arena, found, python);
  return found;
}

Path installed_header_folder(const Project *project, const char *header) {
  Arena scratch = {0};
  Path toolkit = project->toolkit.include,
       folder = first_with(&scratch, (Paths){&toolkit, toolkit != NULL, 0}, header);
  folder = folder ? folder : first_with(&scratch, installed_include_folders(), header);
  folder = folder ? folder : first_with(&scratch, library_folders_for(&scratch, project, header), header);
  arena_release(&scratch);
  return folder;
}

bool is_library_installed(const Toolkit *toolkit, const char *name) {
  Arena scratch = {0};
  const char *folders[] = {("/usr/lib/" MULTIARCH), "/usr/lib64", "/usr/lib", "/usr/local/lib",
                           path_join(&scratch, toolkit->include ? toolkit->include : "/", "../lib")};
  bool is_found = is_word_in(
      name, "c m dl rt pthread stdc++ stdc++fs gomp omp cuda cudart cudart_static cudadevrt culibos "
            "cublas cublasLt cufft curand cusolver cusparse nvrtc nvToolsExt nvidia-ml");
  for (size_t i = 0; i < COUNT_OF(folders); i++)
    is_found = is_found || file_exists(arena_printf(&scratch, "%s/lib%s.so", folders[i], name)) ||
               file_exists(arena_printf(&scratch, "%s/lib%s.a", folders[i], name));
  arena_release(&scratch);
  return is_found;
}

bool is_package_installed(const Project *project, const char *name) {
  Arena scratch = {0};
  const char *lower = fold_case(&scratch, name);
  bool is_found = installed_header_folder(project, arena_printf(&scratch, "%s.h", lower)) ||
                  folder_exists(path_join(&scratch, "/usr/include", lower)) ||
                  is_library_installed(&project->toolkit, lower);
  const char *folders[] = {"/usr/lib/" MULTIARCH "/cmake", "/usr/lib/cmake", "/usr/share/cmake",
                           "/usr/local/lib/cmake"};
  for (size_t i = 0; i < COUNT_OF(folders); i++)
    is_found = is_found || file_spelling(&scratch, folders[i], name);
  arena_release(&scratch);
  return is_found;
}
