/* Finds the CUDA Toolkit's headers. Runs nothing. */
#pragma once
#include "analysis/project/unit.h"
#include "base/error.h"

typedef struct {
  Path root;        /* NULL when the embedded header stands in */
  Path include;     /* the folder of cuda_runtime.h */
  uint32_t version; /* as CUDA_VERSION: 13000 is 13.0 */
} Toolkit;

/* `wanted` is a folder, "none", or NULL to search, first beside `compiler` (which may be NULL).
 * Fails only if `wanted` names a folder that holds no toolkit. */
bool toolkit_find(const char *wanted, const char *compiler, Toolkit *toolkit, Error *error);
void codec_toolkit(Codec *codec, Toolkit *toolkit);
/* Where the host compiler looks by itself. */
Paths installed_include_folders(void);
