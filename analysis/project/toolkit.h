/* Finds the CUDA Toolkit's headers. Runs nothing. */
#pragma once
#include "analysis/project/unit.h"
#include "base/error.h"

typedef struct {
  Path root;        /* NULL when the embedded header stands in */
  Path include;     /* the folder of cuda_runtime.h */
  Paths more;       /* the other folders of one that NVIDIA's wheels split up */
  uint32_t version; /* as CUDA_VERSION: 13000 is 13.0 */
} Toolkit;

/* `wanted` is a folder, "none", or NULL to search, first beside `compiler` (which may be NULL) and
 * last among Python's packages.
 * Fails only if `wanted` names a folder that holds no toolkit. */
bool toolkit_find(Arena *arena, const char *wanted, const char *compiler, Paths python_packages,
                  Toolkit *toolkit, Error *error);
bool toolkit_has_compiler(const Toolkit *toolkit, const char *compiler); /* a path, or a name on PATH */
uint32_t toolkit_version_in_use(const Toolkit *toolkit);                 /* the embedded header has one too */
bool toolkit_supports(uint32_t version, uint32_t architecture);
void codec_toolkit(Codec *codec, Toolkit *toolkit);
/* Those that a toolkit of that version would build the unit for; never empty. */
Architectures unit_architectures(Arena *arena, const Unit *unit, uint32_t version);
