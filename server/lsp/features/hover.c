#include "analysis/ide/hover.h"

#include "protocol/json.h"
#include "protocol/markdown.h"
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
  add_part(&page, is_markdown, NULL, found.comment);
  cJSON *result = cJSON_CreateObject(), *contents = cJSON_AddObjectToObject(result, "contents");
  cJSON_AddStringToObject(contents, "kind", is_markdown ? "markdown" : "plaintext");
  json_add_string(contents, "value", buffer_finish(&page, request->arena));
  cJSON_AddItemToObject(result, "range", lsp_range(request->wire, word));
  return result;
}

const Feature feature_hover = {.methods = {{"textDocument/hover", hover, ABOUT_POSITION, NEEDS_FACTS}},
                               .capabilities = "{\"hoverProvider\": true}"};
