/* One workspace for each of the client's folders, and for each CUDA file outside them. */
#pragma once
#include "server/lsp/loading.h"

void folder_add(Server *server, Path root, bool is_lone);
void folder_remove(Server *server, Path root);
void folders_show_document(Server *server, const Document *document, bool is_new);
void folders_forget_document(Server *server, Path path);
