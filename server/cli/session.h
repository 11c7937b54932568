/* A workspace for the length of one command. */
#pragma once
#include "server/cli/options.h"
#include "server/engine/costs.h"

#include <stdio.h>

enum { STATUS_CLEAN, STATUS_FINDINGS, STATUS_FAILED };

typedef struct {
  Arena *arena;
  const Options *options;
  Paths paths; /* those to report on; empty for all */
  Cache cache;
  Pool *pool;
  Workspace *workspace;
  Costs *costs; /* NULL unless kernels are measured */
  uv_signal_t interruptions[2];
  bool shows_bar;
  int signal_number; /* of one that has come, else 0 */
} Session;

/* Close it whether or not this succeeds. */
bool session_open(Session *session, Strings paths, Error *error);
void session_close(Session *session);
void session_heed_signals(Session *session); /* after Ctrl-C, closes the session and ends the process */
void session_wait(Session *session);         /* for one turn of the loop, and likewise */
/* A bar on a terminal, which is taken away once all is done. */
void session_show_progress(Session *session, const char *activity, Progress progress);
/* Waits until every unit is parsed, with a progress bar on a terminal. Borrowed until the next change. */
const Analysis *session_analysis(Session *session);
bool session_covers(const Session *session, Path path);
bool session_has_cuda(const Session *session, Error *error);
/* Fails, with the first reason, if no unit was parsed, or none of those that the paths name. */
bool session_has_parsed(Session *session, Error *error);

bool flush_output(Buffer *output, Error *error); /* to stdout; a reader that has left is no failure */
bool has_colour(FILE *stream);
void say(Arena *arena, const char *format, ...)
    PRINTF_LIKE(2, 3); /* one line on stderr, safe for a terminal */
