#include "analysis/ide/hover.h"

#include "base/strings.h"
#include "protocol/json.h"
#include "protocol/markdown.h"
#include "protocol/report/kernels.h"
#include "server/lsp/feature.h"

static void add_part(Buffer *page, bool is_markdown, const char *language, const char *text) {
  if (!*text)
    return;
  buffer_puts(page, page->length ? "\n\n" : "");
  if (!is_markdown)
    buffer_puts(page, text);
  else if (language)
    markdown_code(page, language, text);
  else
    markdown_text(page, text);
}

static const char *costs_text(Request *request) {
  enum { MOST_INSTANCES = 12 };
  Arena *arena = request->arena;
  Mention kernel =
      request->costs ? mention_at(arena, request->analysis, request->path, request->offset) : (Mention){0};
  if (!kernel.entity || kernel.entity->kind != ENTITY_KERNEL)
    return "";
  KernelInstances instances =
      instances_named_by(arena, costs_in_file(arena, request->costs, request->path), kernel);
  uint32_t more = instances.count > MOST_INSTANCES ? instances.count - MOST_INSTANCES : 0;
  instances.count -= more;
  const char *text = trimmed(arena, kernels_text(arena, request->analysis, instances));
  return more ? arena_printf(arena, "%s\n\nand %u more", text, more) : text;
}

static cJSON *hover(Request *request) {
  Span word;
  Hover found = hover_at(request->arena, request->analysis, request->path, request->offset, &word);
  if (!found.declaration || (request->is_companion && !found.is_about_cuda))
    return NULL;
  bool is_markdown = client_lists(request->client, "textDocument.hover.contentFormat", "markdown");
  Buffer page = {0};
  add_part(&page, is_markdown, "cpp", found.declaration);
  add_part(&page, is_markdown, NULL, found.facts);
  add_part(&page, is_markdown, "text", found.table);
  add_part(&page, is_markdown, NULL, found.usage);
  EACH (note, found.flow)
    add_part(&page, is_markdown, NULL, note);
  add_part(&page, is_markdown, "text", costs_text(request));
  add_part(&page, is_markdown, NULL, found.comment);
  cJSON *result = cJSON_CreateObject(), *contents = cJSON_AddObjectToObject(result, "contents");
  cJSON_AddStringToObject(contents, "kind", is_markdown ? "markdown" : "plaintext");
  json_add_string(contents, "value", buffer_finish(&page, request->arena));
  cJSON_AddItemToObject(result, "range", lsp_range(request->wire, word));
  return result;
}

const Feature feature_hover = {.methods = {{"textDocument/hover", hover, ABOUT_POSITION, NEEDS_FACTS}},
                               .capabilities = "{\"hoverProvider\": true}"};
