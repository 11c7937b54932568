/* One workspace for each of the client's folders, and for each CUDA file outside them. */
#include "analysis/project/load.h"
#include "base/strings.h"
#include "server/lsp/server.h"

#include <string.h>

static void on_parsed(void *owner) {
  Folder *folder = owner;
  folder->has_news = true;
  server_catch_up(folder->server);
}

void folder_add(Server *server, Path root, bool is_lone) {
  const Folder *known = folder_of(server, root);
  if (known && known->root == root && known->is_lone && !is_lone)
    folder_remove(server, root);
  Folder **link = &server->folders;
  while (*link && (*link)->root != root)
    link = &(*link)->next;
  if (!*link) {
    *link = checked_calloc(sizeof **link);
    **link = (Folder){.server = server, .root = root, .is_lone = is_lone};
  }
}

void folder_remove(Server *server, Path root) {
  for (Folder **link = &server->folders; *link; link = &(*link)->next)
    if ((*link)->root == root) {
      Folder *folder = *link;
      if (server->stage == STAGE_RUNNING)
        diagnostics_withdraw(server, folder);
      requests_cancel_in(server, folder);
      *link = folder->next;
      workspace_close(folder->workspace);
      error_release(&folder->error);
      server->is_status_old = true;
      free(folder);
      return;
    }
}

static bool holds(const Folder *folder, Path path) {
  const char *below = path_inside(folder->root, path);
  return below && !(folder->workspace && workspace_project(folder->workspace)->is_flat && strchr(below, '/'));
}

Folder *folder_of(Server *server, Path path) {
  Folder *best = NULL;
  for (Folder *folder = server->folders; folder; folder = folder->next)
    if (holds(folder, path) && (!best || path_inside(best->root, folder->root)))
      best = folder;
  for (Folder *folder = server->folders; folder && !best; folder = folder->next)
    if (folder->workspace &&
        ((!path_inside(folder->root, path) && project_contains(workspace_project(folder->workspace), path)) ||
         workspace_reads(folder->workspace, path)))
      best = folder;
  return best;
}

Wire folder_wire(const Folder *folder) {
  return (Wire){.client = &folder->server->client,
                .documents = &folder->server->documents,
                .sources = workspace_sources(folder->workspace)};
}

bool folder_is_companion(const Folder *folder) {
  return workspace_project(folder->workspace)->settings.companion == CHOICE_ON;
}

const char *folder_error(const Folder *folder) {
  const char *error = folder->workspace ? workspace_load_error(folder->workspace) : folder->error.message;
  return error ? error : folder->server->settings_error;
}

bool is_cuda_file(Path path) {
  return is_cuda_source(path) || is_cuda_header(path);
}

static void focus(Folder *folder, Path path) {
  bool has_cuda = workspace_project(folder->workspace)->units.count > 0;
  if (is_cuda_file(path) || workspace_reads(folder->workspace, path) ||
      (has_cuda && (is_header(path) || is_host_source(path))))
    workspace_focus(folder->workspace, path);
}

/* Each complaint is made once, however often the project is loaded. */
static void complain(Folder *folder) {
  const char *error = folder->workspace ? workspace_load_error(folder->workspace) : folder->error.message;
  Strings warnings = folder->workspace ? workspace_project(folder->workspace)->warnings : (Strings){0};
  Hash complaint = hash_string(error);
  EACH (warning, warnings)
    complaint = hash_combine(complaint, hash_string(warning));
  if (complaint != folder->complaint && error)
    server_show(folder->server, SHOW_ERROR, error);
  else if (complaint != folder->complaint)
    for (uint32_t i = 0; i < warnings.count && i < 3; i++)
      server_show(folder->server, SHOW_WARNING, warnings.items[i]);
  folder->server->is_status_old |= complaint != folder->complaint;
  folder->complaint = complaint;
}

static void after_loading(Folder *folder) {
  Server *server = folder->server;
  complain(folder);
  folder->has_news = true;
  for (const Document *document = server->documents.first; document && folder->workspace;
       document = document->next) {
    const Text *text = document_at(&server->documents, document->path)->text;
    workspace_set_buffer(folder->workspace, document->path, text->bytes, text->length);
    if (folder_of(server, document->path) == folder)
      focus(folder, document->path);
  }
}

static void load(Folder *folder) {
  Server *server = folder->server;
  error_release(&folder->error);
  WorkspaceOptions options = {.root = folder->root,
                              .overrides = &server->settings,
                              .cache = &server->cache,
                              .is_lone = folder->is_lone,
                              .follows_disk = true,
                              .on_parsed = on_parsed,
                              .owner = folder};
  folder->workspace = workspace_open(server->pool, options, &folder->error);
  server->bar.is_owed |= folder->workspace || !folder->is_tried;
  folder->is_tried = true;
  after_loading(folder);
}

void folders_load(Server *server) {
  for (Folder *folder = server->folders; folder; folder = folder->next)
    if (!folder->is_tried)
      load(folder);
}

void folders_reconfigure(Server *server) {
  for (Folder *folder = server->folders; folder; folder = folder->next)
    if (folder->workspace) {
      workspace_reload(folder->workspace, &server->settings, NULL);
      after_loading(folder);
    }
}

static void poll(Folder *folder) {
  if (!folder->workspace)
    load(folder);
  else if (workspace_poll(folder->workspace))
    after_loading(folder);
}

void folders_poll(Server *server) {
  for (Folder *folder = server->folders; folder; folder = folder->next)
    poll(folder);
}

void folders_follow_edits(Server *server) {
  for (Folder *folder = server->folders; folder; folder = folder->next)
    if (folder->workspace && workspace_wants_poll(folder->workspace))
      poll(folder);
}

/* Going to a definition opens a library's headers, which are no project of the user's. */
static bool is_library_file(Server *server, Path path) {
  for (Folder *folder = server->folders; folder; folder = folder->next) {
    Path toolkit = folder->workspace ? workspace_project(folder->workspace)->toolkit.root : NULL;
    if (toolkit && !is_cuda_source(path) && path_inside(toolkit, path))
      return true;
  }
  return false;
}

void folders_show_document(Server *server, const Document *document, bool is_new) {
  Path path = document->path;
  if (is_new && !folder_of(server, path) && is_cuda_file(path) && !is_library_file(server, path)) {
    Arena scratch = {0};
    folder_add(server, project_find_root(path, path_intern(path_folder(&scratch, path))), true);
    arena_release(&scratch);
  }
  Folder *owner = folder_of(server, path);
  for (Folder *folder = server->folders; folder; folder = folder->next)
    if (folder->workspace) {
      /* Before the edit, so that the unit which shows the file is the first to be parsed again. */
      if (folder == owner && !is_new)
        focus(folder, path);
      workspace_set_buffer(folder->workspace, path, document->text->bytes, document->text->length);
      if (folder == owner && is_new)
        focus(folder, path);
      folder->has_news |= folder == owner || workspace_reads(folder->workspace, path);
    }
  if (is_new)
    diagnostics_owe(server, path);
}

void folders_forget_document(Server *server, Path path) {
  Folder *owner = folder_of(server, path);
  for (Folder *folder = server->folders; folder; folder = folder->next)
    if (folder->workspace) {
      workspace_drop_buffer(folder->workspace, path);
      folder->has_news = true;
    }
  bool is_needed = !owner || !owner->is_lone;
  for (const Document *document = server->documents.first; document && !is_needed; document = document->next)
    is_needed = folder_of(server, document->path) == owner;
  if (!is_needed)
    folder_remove(server, owner->root);
}
