/* Where our own files are. */
#pragma once
#include "base/hash.h"
#include "base/path.h"

Path worker_program(void);
Path worker_folder(void);                   /* to start it in */
Path resource_folder(void);                 /* the prelude and the embedded headers */
Path default_cache_folder(void);            /* NULL if the user has no home */
const char *libclang_version(Arena *arena); /* asks the worker */
/* Of the libclang that a worker would load now. The answer is kept in the folder, since asking takes as long
 * as a whole cached run. */
Hash libclang_build(Path cache_folder);
