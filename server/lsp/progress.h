/* Tells the client how far indexing is: through the protocol's progress, and through cudalens/status. */
#pragma once
#include "server/lsp/folder.h"

void progress_report(Server *server);
void progress_on_reply(Server *server, const Message *message);
