/* The life of a request: it is checked, waits for what it needs, and gets exactly one answer. */
#pragma once
#include "server/lsp/server.h"

void requests_accept(Server *server, const Message *message);
void requests_answer_ready(Server *server);
void requests_cancel(Server *server, const cJSON *id); /* with NULL, all of them */
void requests_cancel_in(Server *server, const Folder *folder);
void requests_outdate(Server *server, Path edited_file);
