/* Definitions, declarations, types, implementations, references and highlights. */
#include "analysis/ide/deduced.h"
#include "analysis/ide/lookup.h"
#include "analysis/ide/origin.h"
#include "analysis/ide/relatives.h"
#include "analysis/ide/subject.h"
#include "protocol/json.h"
#include "protocol/lsp/fields.h"
#include "server/lsp/feature.h"

static Mention mention_asked(Request *request) {
  return mention_or_guess_at(request->arena, request->analysis, request->path, request->offset);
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

static cJSON *only_location(Request *request, Span span) {
  cJSON *locations = cJSON_CreateArray();
  if (span.path)
    cJSON_AddItemToArray(locations, lsp_location(request->wire, span));
  return locations;
}

static cJSON *type_definition(Request *request) {
  Mention asked = mention_asked(request);
  asked =
      asked.entity ? asked : deduced_at(request->arena, request->analysis, request->path, request->offset);
  if (!asked.entity)
    return NULL;
  bool is_type = asked.entity->kind == ENTITY_STRUCT || asked.entity->kind == ENTITY_ENUM ||
                 (asked.entity->kind == ENTITY_TYPEDEF && !asked.entity->type_declaration.path);
  return only_location(request, is_type ? asked.entity->declaration : asked.entity->type_declaration);
}

static cJSON *declarations_with(Request *request, Roles preferred) {
  Mention asked = mention_asked(request);
  if (!asked.entity)
    return type_definition(request);
  Mentions all = asked.entity->is_library ? (Mentions){0}
                                          : mentions_of(request->arena, request->analysis, asked.entity),
           chosen = {0};
  EACH (mention, all)
    if ((mention.roles & (ROLE_DECLARATION | ROLE_DEFINITION)) == preferred)
      PUSH(request->arena, chosen, mention);
  chosen = in_same_program(request, asked, chosen);
  if (!chosen.count)
    return only_location(
        request, entity_origin(request->arena, request->analysis->project, request->sources, asked.entity));
  cJSON *locations = cJSON_CreateArray();
  EACH (mention, chosen)
    cJSON_AddItemToArray(locations, lsp_location(request->wire, mention.span));
  return locations;
}

static cJSON *definition(Request *request) {
  return declarations_with(request, ROLE_DECLARATION | ROLE_DEFINITION);
}

static cJSON *declaration(Request *request) {
  return declarations_with(request, ROLE_DECLARATION);
}

static cJSON *implementations(Request *request) {
  Mention asked = mention_asked(request);
  Mentions heirs = asked.entity ? heirs_of(request->arena, request->analysis, asked.entity) : (Mentions){0};
  if (!heirs.count)
    return definition(request);
  cJSON *locations = cJSON_CreateArray();
  EACH (heir, heirs)
    if (heir.roles & ROLE_DEFINITION)
      cJSON_AddItemToArray(locations, lsp_location(request->wire, heir.span));
  return locations;
}

static cJSON *references(Request *request) {
  Mention asked = mention_asked(request);
  Mentions all = asked.entity ? linked_mentions_of(request->arena, request->analysis, asked) : (Mentions){0};
  cJSON *locations = cJSON_CreateArray();
  EACH (mention, all)
    if (!(mention.roles & ROLE_DECLARATION) || field_is_true(request->params, "context.includeDeclaration"))
      cJSON_AddItemToArray(locations, lsp_location(request->wire, mention.span));
  Spans unsure = unsure_places(request->arena, request->analysis, all);
  EACH (span, unsure) {
    cJSON *location = lsp_location(request->wire, span);
    cJSON_AddTrueToObject(location, "unsure");
    cJSON_AddItemToArray(locations, location);
  }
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
                {"textDocument/typeDefinition", type_definition, ABOUT_POSITION, NEEDS_FACTS},
                {"textDocument/implementation", implementations, ABOUT_POSITION, NEEDS_INDEX},
                {"textDocument/references", references, ABOUT_POSITION, NEEDS_INDEX},
                {"textDocument/documentHighlight", highlights, ABOUT_POSITION, NEEDS_FACTS}},
    .capabilities = "{\"definitionProvider\": true, \"declarationProvider\": true, \"referencesProvider\": "
                    "true, \"documentHighlightProvider\": true, \"typeDefinitionProvider\": true, "
                    "\"implementationProvider\": true}",
    .yields_to_companion = true,
};
