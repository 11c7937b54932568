/* Private to the language server: its state, and what its parts ask of each other. */
#pragma once
#include "protocol/lsp/rpc.h"
#include "server/lsp/feature.h"
#include "server/lsp/serve.h"
#include "server/lsp/transport.h"

typedef struct Server Server;

typedef struct Folder {
  struct Folder *next;
  Server *server;
  Path root;
  Workspace *workspace; /* NULL until it is loaded, and while it cannot be */
  bool is_tried;
  bool is_lone;           /* opened for a file outside the client's folders, and closed with it */
  bool has_news;          /* something has changed since its diagnostics were last all out */
  bool was_indexed;       /* its first indexing is over */
  Hash complaint;         /* of what the user was last told is wrong */
  uint64_t next_sweep;    /* when closed files' diagnostics may go out again during indexing */
  uint64_t pending_since; /* when some unit began to wait; 0 if none does */
  Error error;            /* why there is no workspace */
} Folder;

typedef enum { STAGE_NEW, STAGE_STARTING, STAGE_RUNNING, STAGE_SHUT_DOWN, STAGE_GONE } Stage;
typedef enum { BAR_NONE, BAR_ASKED, BAR_SHOWN, BAR_REFUSED } BarStage;

struct Server {
  const ServeOptions *options;
  Transport transport;
  Stage stage;
  int status;  /* to exit with */
  int last_id; /* of our own requests */
  int parent;  /* the client's process, or 0 */
  Client client;
  Documents documents;
  Cache cache;
  Pool *pool;
  Folder *folders;
  Arena settings_arena;
  Settings settings; /* the editor's, with the command line's on top */
  struct Waiter *waiters;
  uv_timer_t loader, poller;
  Arena arena;
  Map published;              /* path -> Published; see diagnostics.c */
  Map said;                   /* the hashes of warnings that are given once */
  const char *settings_error; /* why the editor's last settings were not taken, or NULL */
  Hash told_status;
  bool is_status_old;
  struct {
    BarStage stage;
    int id; /* of the request that creates it, and its token */
    bool is_owed;
    uint32_t percentage;
  } bar;
};

enum { SHOW_ERROR = 1, SHOW_WARNING = 2 };

/* serve.c. These take over `params`. */
void server_notify(Server *server, const char *method, cJSON *params);
int server_ask(Server *server, const char *method, cJSON *params); /* returns the request's id */
void server_show(Server *server, int type, const char *message);
void server_refuse(Server *server, const cJSON *id, RpcCode code, const char *message);
void server_catch_up(Server *server); /* answers and publishes all that no longer has to wait */
void server_leave(Server *server);

/* lifecycle.c: false if the method is not its own. */
bool handle_lifecycle(Server *server, const Message *message);
/* sync.c */
void handle_sync(Server *server, const Message *message);
void sync_follow_links(Server *server); /* a document whose name now leads elsewhere is that other file */

/* folders.c */
void folder_add(Server *server, Path root, bool is_lone);
void folder_remove(Server *server, Path root);
Folder *folder_of(Server *server, Path path); /* NULL if none holds or reads it */
void folders_load(Server *server);            /* those that have not been tried */
void folders_reconfigure(Server *server);
void folders_poll(Server *server);
void folders_follow_edits(Server *server); /* polls those whose guesses an edit has outdated */
void folders_show_document(Server *server, const Document *document, bool is_new);
void folders_forget_document(Server *server, Path path);
Wire folder_wire(const Folder *folder);
bool folder_is_companion(const Folder *folder);
const char *folder_error(const Folder *folder); /* why its settings or database are not in use; else NULL */
bool is_cuda_file(Path path);

/* requests.c */

void requests_accept(Server *server, const Message *message);
void requests_answer_ready(Server *server);
void requests_cancel(Server *server, const cJSON *id); /* with NULL, all of them */
void requests_cancel_in(Server *server, const Folder *folder);
void requests_outdate(Server *server, Path edited_file);

/* diagnostics.c */
void diagnostics_publish(Server *server);
void diagnostics_owe(Server *server, Path path);   /* they go out again, changed or not */
void diagnostics_clear(Server *server, Path path); /* under the name that they went out with */
void diagnostics_withdraw(Server *server, const Folder *folder);

/* progress.c */
void progress_report(Server *server);
void progress_on_reply(Server *server, const Message *message);
