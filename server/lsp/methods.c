#include "server/lsp/methods.h"

#include "base/strings.h"

#define FEATURE(name) extern const Feature feature_##name;
#include "feature_list.inc"
#undef FEATURE

static const Feature *const features[] = {
#define FEATURE(name) &feature_##name,
#include "feature_list.inc"
#undef FEATURE
};

static Route find(const char *name, bool is_command) {
  for (size_t i = 0; i < COUNT_OF(features); i++)
    for (const Method *method = is_command ? features[i]->commands : features[i]->methods; method->name;
         method++)
      if (string_equal(method->name, name))
        return (Route){features[i], method};
  return (Route){0};
}

Route find_method(const char *name) {
  return find(name, false);
}

Route find_command(const char *name) {
  return find(name, true);
}

void advertise_features(cJSON *capabilities, const Client *client, bool is_companion) {
  cJSON *commands =
      cJSON_AddArrayToObject(cJSON_AddObjectToObject(capabilities, "executeCommandProvider"), "commands");
  for (size_t i = 0; i < COUNT_OF(features); i++) {
    const Feature *feature = features[i];
    if (feature->yields_to_companion && is_companion)
      continue;
    for (const Method *command = feature->commands; command->name; command++)
      cJSON_AddItemToArray(commands, cJSON_CreateString(command->name));
    cJSON *own = cJSON_Parse(feature->capabilities ? feature->capabilities : "{}");
    while (own->child) {
      cJSON *capability = cJSON_DetachItemViaPointer(own, own->child);
      cJSON_AddItemToArray(capabilities, capability);
    }
    cJSON_Delete(own);
    if (feature->advertise)
      feature->advertise(capabilities, client);
  }
}
