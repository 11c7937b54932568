/* Private to the language server: its state, and the ways to speak to the client. */
#pragma once
#include "protocol/lsp/rpc.h"
#include "protocol/lsp/shapes.h"
#include "server/engine/costs.h"
#include "server/lsp/transport.h"

typedef struct Server Server;

typedef struct Folder {
  struct Folder *next;
  Server *server;
  Path root;
  Workspace *workspace; /* NULL until it is loaded, and while it cannot be */
  Costs *costs;         /* NULL until the user has asked for kernels to be measured */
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
  const Settings *overrides;       /* the command line's */
  void (*on_news)(Server *server); /* some background work has ended */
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

/* These take over `params`. */
void server_notify(Server *server, const char *method, cJSON *params);
int server_ask(Server *server, const char *method, cJSON *params); /* returns the request's id */
void server_show(Server *server, int type, const char *message);
void server_refuse(Server *server, const cJSON *id, RpcCode code, const char *message);
