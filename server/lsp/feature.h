/* A feature is one file in features/, defining `const Feature feature_<file name>`; the build lists them.
 * A handler is a plain function from a Request to its result. Waiting, cancellation, invalid params, URIs and
 * position encodings are dealt with before it is called. */
#pragma once
#include "protocol/lsp/rpc.h"
#include "protocol/lsp/shapes.h"
#include "server/engine/costs.h"

/* Everything here is borrowed until the handler returns. */
typedef struct {
  Arena *arena;        /* lives until the request is answered */
  const cJSON *params; /* for a command, its first argument; may be NULL */
  const Client *client;
  const Wire *wire;  /* for lsp_range, lsp_location and their kin */
  bool is_companion; /* another server gives what is not particular to CUDA */

  Workspace *workspace;
  Costs *costs; /* NULL until request_allow_nvcc has been called for this workspace */
  Sources *sources;
  const Analysis *analysis; /* NULL under NEEDS_TEXT; see workspace_analysis */

  /* From `textDocument`, or from a hierarchy `item`. NULL for a method ABOUT_WORKSPACE. */
  Path path;
  const Text *text;
  uint32_t offset; /* of `position`, of an item's name, or of the start of `range` */
  Span range;      /* `range`; the whole file if there is none */
} Request;

/* Returns the result, which the caller frees; NULL stands for null. */
typedef cJSON *Handler(Request *request);

typedef enum {
  ABOUT_POSITION,
  ABOUT_DOCUMENT,
  ABOUT_WORKSPACE, /* the handler is called for each workspace; arrays are joined, else the first result wins
                    */
} Subject;

/* What a request waits for. If its document is edited meanwhile, it fails with ContentModified. */
typedef enum {
  NEEDS_FACTS, /* the document's current text is parsed */
  NEEDS_INDEX, /* every unit is up to date with the disk as it is now */
  NEEDS_TEXT,  /* a first parse: facts may describe an older text */
} Needs;

typedef struct {
  const char *name;
  Handler *handle;
  Subject about;
  Needs needs;
} Method;

enum { MOST_METHODS = 8 };

typedef struct {
  Method methods[MOST_METHODS];
  Method commands[MOST_METHODS]; /* of workspace/executeCommand; they are advertised for you */
  const char *capabilities;      /* a JSON object, or NULL */
  void (*advertise)(cJSON *capabilities,
                    const Client *client); /* for what depends on the client; may be NULL */
  bool yields_to_companion;                /* in companion mode it is not advertised, and answers null */
} Feature;

typedef struct {
  const Feature *feature;
  const Method *method; /* NULL if no feature has it */
} Route;

/* Write `return request_fail(...)`. RPC_REQUEST_FAILED is the code for a refusal that the user should read.
 */
cJSON *request_fail(Request *request, RpcCode code, const char *format, ...) PRINTF_LIKE(3, 4);

/* For an answer that only a worker can give: write `return request_ask_worker(...)`.
 * `amend` turns a job for the document's unit, unsaved buffers included, into the question. `answer` is
 * called with a renewed Request, unless it was cancelled; if the worker fails, or no unit reads the file,
 * `result` is empty. The job, `text`, `offset` and `wire` keep to the text of the time of asking, though the
 * user types on. */
typedef struct {
  void (*amend)(Request *request, Arena *arena, Job *job);
  cJSON *(*answer)(Request *request, Bytes result);
} WorkerQuestion;
cJSON *request_ask_worker(Request *request, WorkerQuestion question);

/* The disk is ahead of the analysis: drops the handler's result, and calls it again once that has caught up.
 * A file that never rests does not hold a request for ever, so the result must be fit to send. */
void request_again(Request *request);
/* Drops the handler's result, and calls it again when some background work has ended. */
cJSON *request_postpone(Request *request);
void request_allow_nvcc(Request *request);                           /* only at the user's own asking */
void request_warn(Request *request, const char *message);            /* shows it to the user */
bool request_is_first_to_say(Request *request, const char *message); /* in this session */

/* Asks the client to apply a WorkspaceEdit, which this frees. For commands, if it has workspace.applyEdit. */
void request_apply_edit(Request *request, const char *label, cJSON *edit);
