#pragma once
#include "base/buffer.h"
#include "base/path.h"

/* Runs a program from PATH with no shell, and waits. `arguments` ends in NULL. Appends what it prints on
 * stdout, and on stderr unless `complaints` is NULL. Returns its exit status, or -1 if it could not be run or
 * was killed. */
int process_run(const char *folder, const char *const *arguments, Buffer *output, Buffer *complaints);

int usable_processors(void); /* those that this process may run on; at least 1 */

/* In our installation's lib/cudalens, wherever that lies. The build folder is laid out likewise. */
Path own_file(const char *name);
