/* Their commands are the editor's to run: see docs/protocol.md. */
#include "analysis/ide/kernel.h"
#include "analysis/ide/summary.h"
#include "analysis/source/wording.h"
#include "protocol/json.h"
#include "server/lsp/feature.h"

/* The first extension for VS Code announced only that it takes the status. */
static bool runs_command(const Client *client, const char *command) {
  return client_lists(client, "experimental.commands.commands", command) ||
         client_supports(client, "experimental.cudalensStatus");
}

/* A lens with an empty command is a label. Returns the command's arguments, which start with the name's file
 * and position. */
static cJSON *add_lens(Request *request, cJSON *lenses, Span name, const char *title, const char *command) {
  cJSON *lens = json_append_object(lenses), *call = cJSON_AddObjectToObject(lens, "command"),
        *arguments = cJSON_AddArrayToObject(call, "arguments");
  cJSON_AddItemToObject(lens, "range", lsp_range(request->wire, name));
  json_add_string(call, "title", title);
  cJSON_AddStringToObject(call, "command", runs_command(request->client, command) ? command : "");
  cJSON_AddItemToArray(arguments, lsp_uri(request->wire, name.path));
  cJSON_AddItemToArray(arguments, lsp_position(request->wire, name.path, name.begin));
  return arguments;
}

static void add_places(Request *request, cJSON *lenses, Span name, const char *title, Spans places) {
  cJSON *locations = cJSON_CreateArray();
  EACH (place, places)
    cJSON_AddItemToArray(locations, lsp_location(request->wire, place));
  cJSON_AddItemToArray(add_lens(request, lenses, name, title, "cudalens.showPlaces"), locations);
}

static Spans spans_of(Arena *arena, UsePlaces sites, Effects wanted) {
  Spans spans = {0};
  EACH (site, sites)
    if (site.effects & wanted)
      PUSH(arena, spans, site.span);
  return spans;
}

static void add_symbol(Request *request, cJSON *lenses, Span name, const Program *program, const Copy *copy) {
  Arena *arena = request->arena;
  SymbolSummary summary = symbol_summary(arena, program, copy);
  Spans uploads = spans_of(arena, summary.writers, EFFECT_UPLOAD);
  add_lens(request, lenses, name, bytes_text(arena, copy->variable->type->size), "cudalens.showLayout");
  add_places(request, lenses, name, count_text(arena, uploads.count, "upload", "uploads"), uploads);
  add_places(request, lenses, name,
             count_text(arena, site_functions(arena, summary.readers).count, "reader", "readers"),
             spans_of(arena, summary.readers, EFFECT_ALL));
}

static cJSON *code_lenses(Request *request) {
  Arena *arena = request->arena;
  Mentions mentions = mentions_in(arena, request->analysis, request->path);
  ModuleIn in = mentions.count ? module_of(request->analysis, mentions.items[0].facts) : (ModuleIn){0};
  cJSON *lenses = cJSON_CreateArray();
  Map seen = {0};
  EACH (mention, mentions) {
    const Copy *copy = mention.roles & ROLE_DECLARATION && mention.entity->kind == ENTITY_VARIABLE
                           ? copy_named_by(in, mention)
                           : NULL;
    bool is_kernel = mention.roles & ROLE_DECLARATION && mention.entity->kind == ENTITY_KERNEL;
    if (!(copy || is_kernel) || !map_add(arena, &seen, mention.span.begin))
      continue;
    Spans launches = is_kernel ? kernel_launches(arena, request->analysis, mention) : (Spans){0};
    if (is_kernel)
      add_places(request, lenses, mention.span, count_text(arena, launches.count, "launch", "launches"),
                 launches);
    else
      add_symbol(request, lenses, mention.span, in.program, copy);
  }
  return lenses;
}

const Feature feature_code_lenses = {
    .methods = {{"textDocument/codeLens", code_lenses, ABOUT_DOCUMENT, NEEDS_FACTS}},
    .capabilities = "{\"codeLensProvider\": {}}"};
