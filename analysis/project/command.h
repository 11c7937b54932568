/* Reads a compile command of nvcc, clang, gcc or cl into a Unit. Only listed options are kept, so nothing
 * that loads a plug-in or writes a file can reach the parser. The command is never run. */
#pragma once
#include "analysis/project/unit.h"
#include "base/error.h"

enum { OPTIONS_FILE_DEPTH_LIMIT = 16, OPTIONS_FILE_COUNT_LIMIT = 256 };

Strings command_split(Arena *arena, const char *command); /* as a shell would, with no expansion */

/* The compiler's word in `words`, past any launcher such as ccache; "" if there is none. */
const char *command_compiler(Strings words);

/* `unit->path` must be set. Fails if options files nest past the limits; one that is missing is passed over.
 */
bool command_read(Arena *arena, Strings words, const char *folder, Unit *unit, Error *error);

/* Notes the CMake target that an object's path names. */
void command_read_output(Arena *arena, const char *output, const char *folder, Unit *unit);
