/* Where Windows' installers put the toolkit, Visual Studio and LLVM. Runs nothing. */
#pragma once
#include "analysis/project/unit.h"

Paths windows_toolkits(Arena *arena); /* their roots, the newest first */
/* Those of a developer prompt, or else of the newest Visual Studio and Windows SDK. */
Paths microsoft_include_folders(Arena *arena);
/* Of the libclang.dll in our own installation, or else of the newest that is new enough; NULL if none is. */
Path windows_libclang_folder(Path own_prefix);
