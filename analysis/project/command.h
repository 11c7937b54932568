/* Reads a compile command of nvcc, clang, gcc or cl into a Unit. Only listed options are kept, so nothing
 * that loads a plug-in or writes a file can reach the parser. The command is never run. */
#pragma once
#include "analysis/project/unit.h"
#include "base/error.h"

enum { OPTIONS_FILE_DEPTH_LIMIT = 16, OPTIONS_FILE_COUNT_LIMIT = 256 };

typedef enum {
  TOOL_UNKNOWN,
  TOOL_NVCC,
  TOOL_NVCC_WRAPPER, /* Kokkos's: it takes C++ for CUDA, and hands what it does not know to the host */
  TOOL_NVHPC,
  TOOL_CLANG,
  TOOL_GNU, /* the linker too */
  TOOL_MSVC,
  TOOL_MEX,          /* MATLAB's, which builds shared libraries */
  TOOL_HOST_WRAPPER, /* as mpicxx, which may stand for any compiler */
} Tool;

Strings command_split(Arena *arena, const char *command); /* as a shell would, with no expansion */
Tool command_tool(const char *program);
Words command_without_launchers(Words words); /* past ccache, env and NAME=VALUE */

/* `unit->path` must be set. Fails if options files nest past the limits; one that is missing is passed over.
 */
bool command_read(Arena *arena, Words words, const char *folder, Unit *unit, Error *error);

/* Notes the object, and the CMake target that its path names. */
void command_read_output(Arena *arena, const char *output, const char *folder, Unit *unit);
