/* Formatting is clang-format's, with the project's own .clang-format. */
#include "base/child.h"
#include "base/strings.h"
#include "server/lsp/edits.h"

#define FORMATTER "clang-format"

static const char *unescaped(Arena *arena, const char *text) {
  static const char *const entities[][2] = {{"&#10;", "\n"}, {"&#13;", "\r"}, {"&lt;", "<"}, {"&amp;", "&"}};
  for (size_t i = 0; i < COUNT_OF(entities); i++)
    text = replace_all(arena, text, entities[i][0], entities[i][1]);
  return text;
}

/* <replacement offset='12' length='1'>&#10;  </replacement> */
static Fix read_replacements(Request *request, const char *at) {
  Fix fix = {.title = "Format"};
  for (char *rest; (at = strstr(at, "<replacement offset='")); at = rest) {
    Span span = {.path = request->path, .begin = (uint32_t)strtoul(strchr(at, '\'') + 1, &rest, 10)};
    span.end = span.begin + (uint32_t)strtoul(rest + strcspn(rest, "0123456789"), &rest, 10);
    rest += strspn(rest, "'") ? 2 : 0;
    fix_replace(request->arena, &fix, span,
                unescaped(request->arena, arena_strndup(request->arena, rest, strcspn(rest, "<"))));
  }
  return fix;
}

static cJSON *edits_of(Request *request, const Fix *fix) {
  Error error = {0};
  EditGuard guard = request_guard(request);
  if (fix->edits.count && !request_may_edit(request, &guard, fix, &error)) {
    request_fail(request, RPC_REQUEST_FAILED, "%s", error.message);
    error_release(&error);
    return NULL;
  }
  cJSON *list = cJSON_CreateArray();
  EACH (edit, fix->edits)
    cJSON_AddItemToArray(list, lsp_text_edit(request->wire, edit.span, edit.text));
  return list;
}

static cJSON *format(Request *request) {
  Arena *arena = request->arena;
  const char *arguments[] = {program_on_path(FORMATTER),
                             "--output-replacements-xml",
                             arena_printf(arena, "--assume-filename=%s", request->path),
                             arena_printf(arena, "--offset=%u", request->range.begin),
                             arena_printf(arena, "--length=%u", request->range.end - request->range.begin),
                             NULL};
  if (!arguments[0])
    return request_fail(request, RPC_REQUEST_FAILED, "formatting needs " FORMATTER " on PATH");
  ChildResult result = child_run((ChildOptions){
      .folder = "/", .arguments = arguments, .input = {request->text->bytes, request->text->length}});
  const char *output = buffer_finish(&result.output, arena), *errors = buffer_finish(&result.errors, arena);
  if (result.status)
    return request_fail(request, RPC_REQUEST_FAILED, FORMATTER " failed: %s", trimmed(arena, errors));
  Fix fix = read_replacements(request, output);
  return edits_of(request, &fix);
}

static void advertise(cJSON *capabilities, const Client *client) {
  if (!program_on_path(FORMATTER))
    return;
  cJSON_AddTrueToObject(capabilities, "documentFormattingProvider");
  cJSON_AddTrueToObject(capabilities, "documentRangeFormattingProvider");
}

const Feature feature_formatting = {
    .methods = {{"textDocument/formatting", format, ABOUT_DOCUMENT, NEEDS_TEXT},
                {"textDocument/rangeFormatting", format, ABOUT_DOCUMENT, NEEDS_TEXT}},
    .advertise = advertise,
    .yields_to_companion = true,
};
