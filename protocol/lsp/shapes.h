/* From the analysis's plain data to the protocol's shapes. The caller frees each result. */
#pragma once
#include "analysis/rules/rule.h"
#include "protocol/lsp/client.h"
#include "protocol/lsp/documents.h"

/* All that it takes to name a place as the client does. */
typedef struct {
  const Client *client;
  const Documents *documents;
  Sources *sources;
  Path pinned_path; /* if not NULL, places in this file refer to `pinned_text` */
  const Text *pinned_text;
} Wire;

const Text *wire_text(const Wire *wire, Path path); /* empty if there is no such file */
Position wire_position(const Wire *wire, Path path, uint32_t offset);

cJSON *lsp_uri(const Wire *wire, Path path);
cJSON *lsp_position(const Wire *wire, Path path, uint32_t offset);
cJSON *lsp_range(const Wire *wire, Span span);
cJSON *lsp_location(const Wire *wire, Span span);
cJSON *lsp_text_edit(const Wire *wire, Span span, const char *text);

/* NULL if the fix creates a file and the client cannot. Features call request_edit, which checks it first. */
cJSON *lsp_workspace_edit(const Wire *wire, const Fix *fix);

cJSON *lsp_diagnostic(const Wire *wire, const Finding *finding);
