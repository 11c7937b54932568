/* What the server asks of a worker. On the pipe each message is its length in four bytes, then its bytes.
 * A request is an encoded Job. A reply is one ReplyStatus byte, then the result or the failure's reason. */
#pragma once
#include "analysis/project/toolkit.h"
#include "analysis/project/unit.h"

typedef enum { JOB_EXTRACT /* gives encoded Facts */ } JobKind;
typedef enum { REPLY_DONE, REPLY_FAILED } ReplyStatus;

typedef struct {
  Path path;
  Bytes text;
} UnsavedFile;

typedef struct {
  JobKind kind;
  Path root;
  Path resources;    /* the folder of our own headers */
  Path cache_folder; /* NULL for none */
  Toolkit toolkit;
  Unit unit;
  LIST(UnsavedFile) unsaved;
} Job;

void codec_job(Codec *codec, Job *job);
