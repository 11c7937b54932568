/* What the client tells us about files. */
#pragma once
#include "server/lsp/server.h"

void handle_sync(Server *server, const Message *message);
void sync_follow_links(Server *server); /* a document whose name now leads elsewhere is that other file */
