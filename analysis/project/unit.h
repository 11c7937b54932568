/* One compile of one source file, with no trace of the build system that asked for it. */
#pragma once
#include "analysis/project/provenance.h"
#include "base/codec.h"
#include "base/path.h"

typedef LIST(Path) Paths;

typedef enum { LANGUAGE_CUDA, LANGUAGE_CXX, LANGUAGE_C } Language;
typedef enum { CHOICE_UNSET, CHOICE_OFF, CHOICE_ON } Choice;
typedef enum { HOST_UNSET, HOST_GNU, HOST_MSVC } HostCompiler;
typedef enum { RDC_OFF, RDC_ON, RDC_UNKNOWN /* take the mode under which the program is correct */ } Rdc;

typedef struct {
  uint32_t number; /* 90 for sm_90a */
  char suffix;     /* 'a', 'f' or 0 */
} Architecture;
typedef LIST(Architecture) Architectures;

/* A header that the build would write. It is not on the disk, and only the parser sees it. */
typedef struct {
  Path path;
  const char *text;
} GeneratedFile;
typedef LIST(GeneratedFile) GeneratedFiles;

typedef struct Unit {
  Path path;
  Language language;
  Paths quote_folders; /* searched for "name" alone, before the others */
  Paths include_folders, system_folders, forced_includes;
  Paths last_folders;     /* searched after the system's own */
  Paths borrowed_folders; /* those of them that hold a library which the build does not take from there */
  Strings macros;         /* "-DNAME=VALUE" and "-UNAME", in order */
  Strings layout_flags;   /* such as -fpack-struct=4; in a CUDA unit they hold for the host pass alone */
  const char *standard;   /* such as "c++17" */
  GeneratedFiles generated;
  Architectures architectures; /* empty for the toolkit's default */
  bool are_architectures_open; /* the build leaves them to the toolkit or to the GPU */
  uint32_t variant;            /* the place of the one that it is read for; see variants.h */
  Rdc rdc;
  HostCompiler host_compiler;
  uint32_t host_version; /* 11 for g++-11; 0 if the name does not tell */
  bool has_clang_host;
  bool is_built_by_nvcc; /* host units can be, too */
  bool has_relaxed_constexpr, has_extended_lambda, has_openmp;
  bool is_guessed; /* no database describes it */

  /* The rest does not change how the unit parses, and codec_unit leaves it out. */
  Words flags;             /* the options that were kept, each with its source */
  Strings code_options;    /* see code_options.h */
  Provenance described_at; /* the line of a build file that compiles it, if it is guessed and there is one */
  const struct Unit *variant_of; /* NULL for the first architecture */
  Path build_file;               /* the one that its build starts from */
  Path object;                   /* or NULL */
  const char *target;            /* the CMake target, or NULL */
  Path target_folder;        /* with a database, where that target's objects go; tells equal names apart */
  const char *configuration; /* as "Debug", if the database holds several */
  Choice has_private_stubs;  /* by -static-global-template-stub */
  bool may_lack_macros;      /* the build gives it options that we could not work out */
  bool infers_sides;         /* nvc++ compiles for the device whatever device code calls */
  bool is_module;            /* built as PTX, cubin or fatbin, to be loaded through the driver API */
  bool stands_alone; /* a header that nothing includes, or a file outside the build: part of no program */
} Unit;

void codec_unit(Codec *codec, Unit *unit);
Hash unit_hash(const Unit *unit,
               Path root); /* of what codec_unit holds; equal after the workspace has moved */

void codec_paths(Codec *codec, Paths *paths);
bool paths_add(Arena *arena, Paths *paths, Path path); /* unless it is there; true if it is new */
bool is_inside_any(Paths folders, Path path);
void unit_note_flag(Arena *arena, Unit *unit, const char *option, const char *value, Provenance from);
/* The next push onto any of its lists copies that list, so a copy of a unit can be changed. */
void unit_detach(Unit *unit);

const char *unit_standard(const Unit *unit); /* the compiler's default if none was named */
bool is_cuda_source(const char *path);       /* .cu */
bool is_cuda_header(const char *path);       /* .cuh */
bool is_host_source(const char *path);
bool is_header(const char *path);
