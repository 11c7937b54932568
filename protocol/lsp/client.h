/* What the client said that it can do. */
#pragma once
#include "protocol/lsp/fields.h"

typedef struct {
  cJSON *capabilities;
  ColumnUnit unit;      /* of positions, in both directions */
  const char *encoding; /* the protocol's name for it */
} Client;

Client client_create(const cJSON *capabilities); /* copies them */
void client_release(Client *client);

/* As in client_supports(client, "textDocument.rename.prepareSupport"). */
bool client_supports(const Client *client, const char *capability);

/* As in client_lists(client, "textDocument.hover.contentFormat", "markdown"). */
bool client_lists(const Client *client, const char *capability, const char *word);
