/* The features, and the methods that they answer. */
#pragma once
#include "server/lsp/feature.h"

Route find_method(const char *name);
Route find_command(const char *name);
void advertise_features(cJSON *capabilities, const Client *client, bool is_companion);
