/* A request that has not been answered yet. */
#pragma once
#include "server/lsp/feature.h"
#include "server/lsp/folder.h"

enum { MOST_POLLS = 4 };

typedef struct Waiter {
  Request request; /* first, so that a handler's calls can get back here */
  Task task;
  struct Waiter *next;
  Server *server;
  Arena arena;
  cJSON *id, *params;
  Route route;
  Folder *folder;
  Wire wire;
  RpcCode code;
  const char *problem;
  WorkerQuestion question; /* set while a worker has it */
  Buffer encoded_job;
  int polls; /* how often the disk was looked at for it */
  bool is_outdated, is_postponed;
  Map edited; /* the roots of the folders whose edit has gone out, which a second try must not repeat */
} Waiter;

void waiter_aim(Waiter *waiter, Folder *folder);   /* renews its Request */
void waiter_finish(Waiter *waiter, cJSON *result); /* sends the answer, and frees both */
