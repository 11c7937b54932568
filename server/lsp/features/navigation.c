/* Definitions, declarations, references and highlights. */
#include "analysis/ide/subject.h"
#include "protocol/json.h"
#include "protocol/lsp/fields.h"
#include "server/lsp/feature.h"

static Mention mention_asked(Request *request) {
  return mention_at(request->arena, request->analysis, request->path, request->offset);
}

/* Programs of one workspace can each define a name; the one that is linked with this file is meant. */
static Mentions in_same_program(Request *request, Mention asked, Mentions mentions) {
  const Program *program = module_of(request->analysis, asked.facts).program;
  Mentions near = {0};
  EACH (mention, mentions) {
    bool is_linked = false;
    if (program)
      EACH (module, program->modules)
        is_linked = is_linked || facts_file(module->facts, mention.span.path);
    if (is_linked)
      PUSH(request->arena, near, mention);
  }
  return near.count ? near : mentions;
}

static cJSON *declarations_with(Request *request, Roles preferred) {
  Mention asked = mention_asked(request);
  if (!asked.entity)
    return NULL;
  Mentions all = asked.entity->is_library ? (Mentions){0}
                                          : mentions_of(request->arena, request->analysis, asked.entity),
           chosen = {0};
  EACH (mention, all)
    if ((mention.roles & (ROLE_DECLARATION | ROLE_DEFINITION)) == preferred)
      PUSH(request->arena, chosen, mention);
  chosen = in_same_program(request, asked, chosen);
  cJSON *locations = cJSON_CreateArray();
  EACH (mention, chosen)
    cJSON_AddItemToArray(locations, lsp_location(request->wire, mention.span));
  if (!chosen.count && asked.entity->declaration.path)
    cJSON_AddItemToArray(locations, lsp_location(request->wire, asked.entity->declaration));
  return locations;
}

static cJSON *definition(Request *request) {
  return declarations_with(request, ROLE_DECLARATION | ROLE_DEFINITION);
}

static cJSON *declaration(Request *request) {
  return declarations_with(request, ROLE_DECLARATION);
}

static cJSON *references(Request *request) {
  Mention asked = mention_asked(request);
  Mentions all = asked.entity ? linked_mentions_of(request->arena, request->analysis, asked) : (Mentions){0};
  cJSON *locations = cJSON_CreateArray();
  EACH (mention, all)
    if (!(mention.roles & ROLE_DECLARATION) || field_is_true(request->params, "context.includeDeclaration"))
      cJSON_AddItemToArray(locations, lsp_location(request->wire, mention.span));
  return locations;
}

static cJSON *highlights(Request *request) {
  enum { AS_TEXT = 1, AS_READ, AS_WRITE };
  Mention asked = mention_asked(request);
  Mentions all = asked.entity ? mentions_in(request->arena, request->analysis, request->path) : (Mentions){0};
  cJSON *list = cJSON_CreateArray();
  EACH (mention, all)
    if (mention.entity->id == asked.entity->id) {
      cJSON *item = json_append_object(list);
      bool is_value = mention.entity->kind <= ENTITY_FIELD && !(mention.roles & ROLE_DECLARATION);
      cJSON_AddItemToObject(item, "range", lsp_range(request->wire, mention.span));
      cJSON_AddNumberToObject(item, "kind",
                              !is_value                    ? AS_TEXT
                              : mention.roles & ROLE_WRITE ? AS_WRITE
                                                           : AS_READ);
    }
  return list;
}

const Feature feature_navigation = {
    .methods = {{"textDocument/definition", definition, ABOUT_POSITION, NEEDS_FACTS},
                {"textDocument/declaration", declaration, ABOUT_POSITION, NEEDS_FACTS},
                {"textDocument/references", references, ABOUT_POSITION, NEEDS_INDEX},
                {"textDocument/documentHighlight", highlights, ABOUT_POSITION, NEEDS_FACTS}},
    .capabilities = "{\"definitionProvider\": true, \"declarationProvider\": true, \"referencesProvider\": "
                    "true, \"documentHighlightProvider\": true}",
    .yields_to_companion = true,
};
