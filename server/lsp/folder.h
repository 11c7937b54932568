/* Questions about the folders that are open. */
#pragma once
#include "server/lsp/server.h"

Folder *folder_of(Server *server, Path path); /* NULL if none holds or reads it */
Wire folder_wire(const Folder *folder);
bool folder_is_companion(const Folder *folder);
const char *folder_error(const Folder *folder); /* why its settings or database are not in use; else NULL */
bool is_cuda_file(Path path);
