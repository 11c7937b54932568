#include "protocol/lsp/client.h"

#include "base/strings.h"

static const struct {
  const char *name;
  ColumnUnit unit;
} encodings[] = {{"utf-16", COLUMNS_UTF16}, {"utf-8", COLUMNS_BYTES}, {"utf-32", COLUMNS_CHARACTERS}};

/* The client lists them by preference, and UTF-16 is always allowed. */
static size_t choose_encoding(const cJSON *offers) {
  const cJSON *offer;
  cJSON_ArrayForEach (offer, offers)
    for (size_t i = 0; i < COUNT_OF(encodings); i++)
      if (string_equal(cJSON_GetStringValue(offer), encodings[i].name))
        return i;
  return 0;
}

Client client_create(const cJSON *capabilities) {
  size_t chosen = choose_encoding(field_array(capabilities, "general.positionEncodings"));
  return (Client){cJSON_Duplicate(capabilities, true), encodings[chosen].unit, encodings[chosen].name};
}

void client_release(Client *client) {
  cJSON_Delete(client->capabilities);
  *client = (Client){0};
}

bool client_supports(const Client *client, const char *capability) {
  const cJSON *value = field(client->capabilities, capability);
  return cJSON_IsTrue(value) || cJSON_IsObject(value);
}

bool client_lists(const Client *client, const char *capability, const char *word) {
  return field_lists(client->capabilities, capability, word);
}
