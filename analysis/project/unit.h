/* One compile of one source file, with no trace of the build system that asked for it. */
#pragma once
#include "base/codec.h"
#include "base/path.h"

typedef LIST(Path) Paths;

typedef enum { LANGUAGE_CUDA, LANGUAGE_CXX, LANGUAGE_C } Language;
typedef enum { HOST_UNSET, HOST_GNU, HOST_MSVC } HostCompiler;
typedef enum { RDC_OFF, RDC_ON, RDC_UNKNOWN /* take the mode under which the program is correct */ } Rdc;

typedef struct {
  Path path;
  Language language;
  Paths quote_folders; /* searched for "name" alone, before the others */
  Paths include_folders, system_folders, forced_includes;
  Paths last_folders;    /* searched after the system's own */
  Strings macros;        /* "-DNAME=VALUE" and "-UNAME", in order */
  Strings layout_flags;  /* such as -fpack-struct=4; in a CUDA unit they hold for the host pass alone */
  const char *standard;  /* such as "c++17" */
  uint32_t architecture; /* 75 for sm_75; 0 if none was named */
  Rdc rdc;
  bool is_built_by_nvcc; /* host units can be, too */
  bool has_relaxed_constexpr, has_extended_lambda, has_openmp;

  /* The rest does not change how the unit parses, and codec_unit leaves it out. */
  HostCompiler host_compiler;
  const char *target; /* the CMake target, or NULL */
  Path target_folder; /* where that target's objects go; tells equal names apart */
  bool is_guessed;    /* no database describes it */
  bool is_module;     /* built as PTX, cubin or fatbin, to be loaded through the driver API */
  bool stands_alone;  /* a header that nothing includes, or a file outside the build: part of no program */
} Unit;

void codec_unit(Codec *codec, Unit *unit);
Hash unit_hash(const Unit *unit,
               Path root); /* of what codec_unit holds; equal after the workspace has moved */

const char *unit_standard(const Unit *unit); /* the compiler's default if none was named */
bool is_cuda_source(const char *path);       /* .cu */
bool is_cuda_header(const char *path);       /* .cuh */
bool is_host_source(const char *path);
bool is_header(const char *path);
