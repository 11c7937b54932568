#include "analysis/ide/mentions.h"
#include "base/strings.h"
#include "protocol/lsp/kinds.h"
#include "server/lsp/feature.h"

static const char *const types[] = {"variable", "parameter",     "property",  "function",
                                    "method",   "struct",        "enum",      "enumMember",
                                    "type",     "typeParameter", "namespace", "macro"};
static const char *const modifiers[] = {"declaration", "readonly", "defaultLibrary", "constant", "device",
                                        "managed",     "shared",   "host",           "kernel"};
enum { DECLARATION, READONLY, LIBRARY, CONSTANT, DEVICE, MANAGED, SHARED, HOST, KERNEL };

static unsigned modifiers_of(const Mention *mention) {
  static const unsigned spaces[] = {[SPACE_CONSTANT] = 1 << CONSTANT | 1 << READONLY,
                                    [SPACE_DEVICE] = 1 << DEVICE,
                                    [SPACE_MANAGED] = 1 << MANAGED,
                                    [SPACE_SHARED] = 1 << SHARED};
  const Entity *entity = mention->entity;
  unsigned bits = spaces[entity->space] | (mention->roles & ROLE_DECLARATION ? 1U << DECLARATION : 0) |
                  (entity->is_library ? 1U << LIBRARY : 0);
  if (!entity_is_function(entity))
    return bits | (entity->is_const ? 1U << READONLY : 0);
  if (entity->kind == ENTITY_KERNEL)
    return bits | 1U << KERNEL;
  return bits | (entity->sides & SIDE_DEVICE ? 1U << DEVICE : 0) |
         (entity->sides != SIDE_DEVICE ? 1U << HOST : 0);
}

static cJSON *semantic_tokens(Request *request) {
  Mentions mentions = mentions_in(request->arena, request->analysis, request->path);
  LIST(int) data = {0};
  Position last = {0};
  uint32_t covered = 0;
  EACH_REF (mention, mentions) {
    size_t type = 0;
    while (type < COUNT_OF(types) && !string_equal(types[type], lsp_token_type(mention->entity)))
      type++;
    Position start = wire_position(request->wire, request->path, mention->span.begin),
             end = wire_position(request->wire, request->path, mention->span.end);
    /* CUDA's specifiers are macros to clang, and keywords to a reader. */
    bool is_specifier = mention->entity->kind == ENTITY_MACRO && mention->entity->is_library &&
                        starts_with(mention->entity->name, "__");
    if (type == COUNT_OF(types) || is_specifier || mention->roles & ROLE_GENERATED ||
        mention->span.begin < covered || start.line != end.line)
      continue;
    uint32_t numbers[] = {start.line - last.line, start.column - (start.line == last.line ? last.column : 0),
                          end.column - start.column, (uint32_t)type, modifiers_of(mention)};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
      PUSH(request->arena, data, (int)numbers[i]);
    last = start;
    covered = mention->span.end;
  }
  cJSON *result = cJSON_CreateObject();
  cJSON_AddItemToObject(result, "data",
                        data.count ? cJSON_CreateIntArray(data.items, (int)data.count) : cJSON_CreateArray());
  return result;
}

static void advertise(cJSON *capabilities, const Client *client) {
  cJSON *provider = cJSON_AddObjectToObject(capabilities, "semanticTokensProvider"),
        *legend = cJSON_AddObjectToObject(provider, "legend");
  cJSON_AddItemToObject(legend, "tokenTypes", cJSON_CreateStringArray(types, COUNT_OF(types)));
  cJSON_AddItemToObject(legend, "tokenModifiers", cJSON_CreateStringArray(modifiers, COUNT_OF(modifiers)));
  cJSON_AddTrueToObject(provider, "full");
}

const Feature feature_semantic_tokens = {
    .methods = {{"textDocument/semanticTokens/full", semantic_tokens, ABOUT_DOCUMENT, NEEDS_FACTS}},
    .advertise = advertise,
    .yields_to_companion = true};
