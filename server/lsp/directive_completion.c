#include "server/lsp/directive_completion.h"

#include "analysis/ide/matching.h"
#include "analysis/project/system_headers.h"
#include "base/strings.h"
#include "protocol/json.h"

enum { KIND_KEYWORD = 14, KIND_FILE = 17, KIND_FOLDER = 19, MOST_ITEMS = 500 };

typedef struct {
  Request *request;
  Span replaced;
  const char *typed;
  cJSON *list, *items;
  Map seen;
} Menu;

static Menu menu_from(Request *request, uint32_t begin) {
  cJSON *list = cJSON_CreateObject();
  cJSON_AddTrueToObject(list, "isIncomplete");
  return (Menu){request,
                {.path = request->path, .begin = begin, .end = request->offset},
                text_slice(request->arena, request->text, begin, request->offset),
                list,
                .items = cJSON_AddArrayToObject(list, "items")};
}

static void add_item(Menu *menu, const char *label, const char *ending, int kind) {
  Request *request = menu->request;
  if (match_name(label, menu->typed) < MATCH_PREFIX || menu->seen.count == MOST_ITEMS ||
      !map_add(request->arena, &menu->seen, hash_string(label)))
    return;
  cJSON *item = json_append_object(menu->items);
  json_add_string(item, "label", label);
  cJSON_AddNumberToObject(item, "kind", kind);
  cJSON_AddStringToObject(item, "sortText", arena_printf(request->arena, "%03u", menu->seen.count));
  cJSON_AddItemToObject(
      item, "textEdit",
      lsp_text_edit(request->wire, menu->replaced, arena_printf(request->arena, "%s%s", label, ending)));
}

static cJSON *choices_from(Request *request, uint32_t begin, const char *words) {
  Menu menu = menu_from(request, begin);
  Strings choices = strings_split(request->arena, words, " ");
  EACH (word, choices)
    add_item(&menu, word, "", KIND_KEYWORD);
  return menu.list;
}

static Strings search_folders(Request *request, bool is_quoted) {
  Arena *arena = request->arena;
  Job job = {0};
  workspace_prepare_job(request->workspace, request->path, arena, &job);
  Strings folders = {0};
  if (is_quoted)
    PUSH(arena, folders, path_folder(arena, request->path));
  Paths lists[] = {is_quoted ? job.unit.quote_folders : (Paths){0}, job.unit.include_folders,
                   job.unit.system_folders, job.toolkit.more};
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    EACH (folder, lists[i])
      PUSH(arena, folders, folder);
  if (job.toolkit.include) {
    PUSH(arena, folders, job.toolkit.include);
    PUSH(arena, folders, path_join(arena, job.toolkit.include, "cccl"));
  }
  Paths installed = installed_include_folders();
  EACH (folder, installed) {
    PUSH(arena, folders, arena_printf(arena, "%s/c++/%u", folder, installed_gcc_version()));
    PUSH(arena, folders, folder);
  }
  return folders;
}

static cJSON *headers_from(Request *request, uint32_t opener) {
  Arena *arena = request->arena;
  const char *bytes = request->text->bytes, *closer = bytes[opener] == '"' ? "\"" : ">";
  const char *written = text_slice(arena, request->text, opener + 1, request->offset),
             *slash = strrchr(written, '/');
  if (strstr(written, closer))
    return NULL;
  const char *below = arena_strndup(arena, written, slash ? (size_t)(slash - written) + 1 : 0);
  Menu menu = menu_from(request, opener + 1 + (uint32_t)strlen(below));
  bool is_closed = bytes[request->offset + strcspn(bytes + request->offset, "\">\r\n")] == *closer;
  Strings folders = search_folders(request, *closer == '"');
  EACH (folder, folders) {
    FolderEntries entries = folder_list(arena, path_join(arena, folder, below));
    /* The standard library's headers have no extension. */
    bool takes_bare_names = !project_contains(workspace_project(request->workspace), path_intern(folder));
    EACH (entry, entries)
      if (*entry.name != '.' && entry.kind == FILE_FOLDER)
        add_item(&menu, arena_printf(arena, "%s/", entry.name), "", KIND_FOLDER);
      else if (is_header(entry.name) || (takes_bare_names && !strchr(entry.name, '.')))
        add_item(&menu, entry.name, is_closed ? "" : closer, KIND_FILE);
  }
  return menu.list;
}

cJSON *complete_directive(Request *request, const Surroundings *around) {
  Tokens tokens = around->directive;
  if (tokens.count == 1)
    return choices_from(request, around->word_begin,
                        "include define undef if ifdef ifndef elif else endif pragma error warning line");
  if (tokens.count == 2 && token_is(tokens.items[1], "pragma"))
    return choices_from(
        request, around->word_begin,
        "unroll once nv_diag_suppress nv_diag_default nv_diagnostic nv_exec_check_disable pack omp");
  if (tokens.count > 2 && token_is(tokens.items[1], "include") && strchr("\"<", *tokens.items[2].text))
    return headers_from(request, tokens.items[2].begin);
  return NULL;
}
