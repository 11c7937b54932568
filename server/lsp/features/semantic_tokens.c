#include "analysis/ide/mentions.h"
#include "analysis/ide/structure.h"
#include "base/strings.h"
#include "protocol/lsp/kinds.h"
#include "server/lsp/feature.h"

static const char *const types[] = {"variable",  "parameter", "property",   "function", "method",
                                    "struct",    "enum",      "enumMember", "type",     "typeParameter",
                                    "namespace", "macro",     "comment"};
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

typedef struct {
  Request *request;
  LIST(int) data;
  Position last;
  uint32_t covered;
} Painting;

static void paint(Painting *painting, Span span, size_t type, unsigned bits) {
  Request *request = painting->request;
  Position start = wire_position(request->wire, request->path, span.begin),
           end = wire_position(request->wire, request->path, span.end), last = painting->last;
  if (span.begin < painting->covered || start.line != end.line || span.begin == span.end)
    return;
  uint32_t numbers[] = {start.line - last.line, start.column - (start.line == last.line ? last.column : 0),
                        end.column - start.column, (uint32_t)type, bits};
  for (size_t i = 0; i < COUNT_OF(numbers); i++)
    PUSH(request->arena, painting->data, (int)numbers[i]);
  painting->last = start;
  painting->covered = span.end;
}

/* As comments, which every editor dims. Takes those that start before `offset` off the list. */
static void paint_inactive(Painting *painting, Spans *inactive, uint32_t offset) {
  const Text *text = painting->request->text;
  for (; inactive->count && inactive->items->begin <= offset; inactive->items++, inactive->count--)
    for (uint32_t line = text_line_of(text, inactive->items->begin);
         line < text_line_of(text, inactive->items->end); line++)
      paint(painting, (Span){.begin = text_line_start(text, line), .end = text_line_end(text, line)},
            COUNT_OF(types) - 1, 0);
}

static int by_place(const void *a, const void *b) {
  return span_compare(*(const Span *)a, *(const Span *)b);
}

static cJSON *semantic_tokens(Request *request) {
  Mentions mentions = mentions_in(request->arena, request->analysis, request->path);
  Spans inactive = inactive_spans(request->arena, request->analysis, request->path);
  Painting painting = {.request = request};
  SORT(inactive, by_place);
  EACH_REF (mention, mentions) {
    size_t type = 0;
    while (type < COUNT_OF(types) && !string_equal(types[type], lsp_token_type(mention->entity)))
      type++;
    /* CUDA's specifiers are macros to clang, and keywords to a reader. */
    bool is_specifier = mention->entity->kind == ENTITY_MACRO && mention->entity->is_library &&
                        starts_with(mention->entity->name, "__");
    paint_inactive(&painting, &inactive, mention->span.begin);
    if (type < COUNT_OF(types) && !is_specifier && !(mention->roles & ROLE_GENERATED))
      paint(&painting, mention->span, type, modifiers_of(mention));
  }
  paint_inactive(&painting, &inactive, UINT32_MAX);
  cJSON *result = cJSON_CreateObject();
  cJSON_AddItemToObject(result, "data",
                        painting.data.count
                            ? cJSON_CreateIntArray(painting.data.items, (int)painting.data.count)
                            : cJSON_CreateArray());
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
