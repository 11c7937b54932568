/* Decides when a file's diagnostics go out. A unit that waits to be parsed is in no program, so publishing at
 * every turn would make findings flicker. */
#pragma once
#include "server/lsp/folder.h"

void diagnostics_publish(Server *server);
void diagnostics_owe(Server *server, Path path);   /* they go out again, changed or not */
void diagnostics_clear(Server *server, Path path); /* under the name that they went out with */
void diagnostics_withdraw(Server *server, const Folder *folder);
