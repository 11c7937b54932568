#include "server/lsp/folders.h"

#include "analysis/project/root.h"
#include "server/lsp/diagnostics.h"
#include "server/lsp/requests.h"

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
      costs_close(folder->costs);
      workspace_close(folder->workspace);
      error_release(&folder->error);
      server->is_status_old = true;
      free(folder);
      return;
    }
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
        folder_focus(folder, path);
      workspace_set_buffer(folder->workspace, path, document->text->bytes, document->text->length);
      if (folder == owner && is_new)
        folder_focus(folder, path);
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
