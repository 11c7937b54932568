/* The features, and the methods that they answer. */
#pragma once
#include "server/lsp/feature.h"

typedef struct {
  const Feature *feature;
  const Method *method; /* NULL if no feature has it */
} Route;

Route find_method(const char *name);
Route find_command(const char *name);
void advertise_features(cJSON *capabilities, const Client *client, bool is_companion);
