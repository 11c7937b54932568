/* The session's start and end, its folders and its settings. */
#pragma once
#include "server/lsp/server.h"

bool handle_lifecycle(Server *server, const Message *message); /* false if the method is not its own */
void server_catch_up(Server *server); /* answers and publishes all that no longer has to wait */
void server_leave(Server *server);
