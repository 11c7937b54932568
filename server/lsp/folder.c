#include "server/lsp/folder.h"

#include <string.h>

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
