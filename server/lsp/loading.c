#include "server/lsp/loading.h"

static void on_parsed(void *owner) {
  Folder *folder = owner;
  folder->has_news = true;
  folder->server->on_news(folder->server);
}

void folder_allow_nvcc(Folder *folder) {
  if (folder->costs)
    return;
  folder->costs = costs_open((CostsOptions){.workspace = folder->workspace,
                                            .cuda_path = folder->server->overrides->cuda_path,
                                            .most_at_once = 1,
                                            .keeps_listings = true,
                                            .on_measured = on_parsed,
                                            .owner = folder});
  folder->has_news = true;
}

void folder_focus(Folder *folder, Path path) {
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
      folder_focus(folder, document->path);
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
