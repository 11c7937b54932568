/* Their commands are the editor's to run: see docs/protocol.md. */
#include "analysis/ide/costs/wording.h"
#include "analysis/ide/kernel.h"
#include "analysis/ide/summary.h"
#include "analysis/source/wording.h"
#include "base/strings.h"
#include "protocol/json.h"
#include "server/lsp/feature.h"

/* The first extension for VS Code announced only that it takes the status. */
static bool runs_command(const Client *client, const char *command) {
  return client_lists(client, "experimental.commands.commands", command) ||
         (client_supports(client, "experimental.cudalensStatus") &&
          is_word_in(command, "cudalens.showLayout cudalens.showPlaces"));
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

static void add_symbol(Request *request, cJSON *lenses, Span name, const Program *program,
                       const SymbolCopy *copy) {
  Arena *arena = request->arena;
  SymbolSummary summary = symbol_summary(arena, program, copy);
  Spans uploads = spans_of(arena, summary.writers, EFFECT_UPLOAD);
  add_lens(request, lenses, name, bytes_text(arena, copy->variable->type->size), "cudalens.showLayout");
  add_places(request, lenses, name, count_text(arena, uploads.count, "upload", "uploads"), uploads);
  add_places(request, lenses, name,
             count_text(arena, site_functions(arena, summary.readers).count, "reader", "readers"),
             spans_of(arena, summary.readers, EFFECT_ALL));
}

/* This command is the server's own, so any client can run it. */
static void add_invitation(Request *request, cJSON *lenses, Span name) {
  cJSON *lens = json_append_object(lenses), *call = cJSON_AddObjectToObject(lens, "command");
  cJSON_AddItemToObject(lens, "range", lsp_range(request->wire, name));
  cJSON_AddStringToObject(call, "title", "measure");
  cJSON_AddStringToObject(call, "command", "cudalens.measureKernels");
  cJSON_AddItemToObject(json_append_object(cJSON_AddArrayToObject(call, "arguments")), "uri",
                        lsp_uri(request->wire, name.path));
}

static void add_kernel(Request *request, cJSON *lenses, Mention kernel, KernelInstances measured) {
  Arena *arena = request->arena;
  Spans launches = kernel_launches(arena, request->analysis, kernel);
  KernelInstances instances = instances_named_by(arena, measured, kernel);
  add_places(request, lenses, kernel.span, count_text(arena, launches.count, "launch", "launches"), launches);
  if (instances.count)
    add_lens(request, lenses, kernel.span, instances_title(arena, instances), "cudalens.showAssembly");
  else if (!measured.count && kernel.roles & ROLE_DEFINITION && request->analysis->project->toolkit.root)
    add_invitation(request, lenses, kernel.span);
}

static Map copies_by_declaration(Arena *arena, const Module *module) {
  Map copies = {0};
  if (module)
    EACH (variable, module->facts->variables)
      EACH (declaration, variable->declarations)
        if (!map_get(&copies, span_key(declaration.name)))
          map_put(arena, &copies, span_key(declaration.name), module->copies[variable->index]);
  return copies;
}

static cJSON *code_lenses(Request *request) {
  Arena *arena = request->arena;
  Mentions mentions = mentions_in(arena, request->analysis, request->path);
  ModuleIn in = mentions.count ? module_of(request->analysis, mentions.items[0].facts) : (ModuleIn){0};
  cJSON *lenses = cJSON_CreateArray();
  KernelInstances measured = costs_in_file(arena, request->costs, request->path);
  Map seen = {0}, copies = copies_by_declaration(arena, in.module);
  EACH (mention, mentions) {
    const SymbolCopy *copy = mention.roles & ROLE_DECLARATION && mention.entity->kind == ENTITY_VARIABLE
                                 ? map_get(&copies, span_key(mention.entity->declaration))
                                 : NULL;
    bool is_kernel = mention.roles & ROLE_DECLARATION && mention.entity->kind == ENTITY_KERNEL;
    if (!(copy || is_kernel) || !map_add(arena, &seen, mention.span.begin))
      continue;
    if (is_kernel)
      add_kernel(request, lenses, mention, measured);
    else
      add_symbol(request, lenses, mention.span, in.program, copy);
  }
  return lenses;
}

const Feature feature_code_lenses = {
    .methods = {{"textDocument/codeLens", code_lenses, ABOUT_DOCUMENT, NEEDS_FACTS}},
    .capabilities = "{\"codeLensProvider\": {}}"};
