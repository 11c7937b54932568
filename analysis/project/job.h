/* What the server asks of a worker. On the pipe each message is its length in four bytes, then its bytes.
 * A request is an encoded Job. A reply is one ReplyStatus byte, then the result or the failure's reason. */
#pragma once
#include "analysis/project/toolkit.h"
#include "analysis/project/unit.h"
#include "analysis/source/span.h"
#include "base/file.h"

typedef enum {
  JOB_EXTRACT,  /* gives encoded Facts */
  JOB_FLOW,     /* gives the encoded Runs of `program`, and needs nothing else */
  JOB_CATALOG,  /* gives encoded Candidates: the global names of the libraries that the unit includes */
  JOB_COMPLETE, /* gives encoded Candidates: what may be written at `cursor`, and the calls around it */
} JobKind;
/* All but the first two are notices, with nothing after them: any number may come before the answer. */
typedef enum {
  REPLY_DONE,
  REPLY_FAILED,
  REPLY_PRECOMPILING,
  REPLY_PARSING,
  REPLY_UNPREPARED, /* the same job with PREAMBLES_BUILD would make the next one quicker */
  REPLY_SLOW,       /* a flow job is not one of the quick ones */
} ReplyStatus;

/* See extract/parse/preamble.h. */
typedef enum {
  PREAMBLES_SHARE, /* build one that several units start with */
  PREAMBLES_USE,   /* the user waits: build none */
  PREAMBLES_BUILD, /* the longest that the unit can have */
} PreamblePolicy;

/* A worker that has to give up leaves with one of these. */
enum { EXIT_OUT_OF_MEMORY = 90, EXIT_BLOCKED = 91 };

typedef struct {
  Path path;
  Bytes text;
} UnsavedFile;

/* Headers to precompile together: a guess, which may hold more or fewer than the unit includes. */
typedef struct {
  Strings names;
  bool has_library;    /* a large one, so they are read with `folders` and all of the unit's macros */
  Paths folders;       /* those of the unit's -I that hold libraries */
  Strings definitions; /* the worker's own choice: #define lines of the workspace's that the headers test */
} HeaderSet;

typedef struct {
  JobKind kind;
  Bytes program; /* an encoded FlowInput */
  Path root;
  Path resources;    /* the folder of our own headers */
  Path cache_folder; /* for precompiled headers; NULL to parse with none */
  Toolkit toolkit;
  Unit unit;
  Paths foreign_folders; /* see foreign_folders.h */
  Strings foreign_names; /* the worker's own finding: the headers from there that the workspace includes */
  HeaderSet headers;
  HeaderSet fewer_headers; /* worth a try if those would change the unit's meaning; may be empty */
  PreamblePolicy preambles;
  Path typed_file; /* the one that was last edited, and so belongs in no preamble; or NULL */
  Hash extractor;  /* see Cache.identity */
  LIST(UnsavedFile) unsaved;
  Twins twins;
  uint64_t library_changes;    /* when this moves, the worker forgets what it knew of system headers */
  bool is_written_for_windows; /* so the last parse found, which spares this one a try */
  Strings legacy_headers;      /* likewise; see include/legacy */
  bool shows_clang;            /* the worker's own choice, for a second try; see dialect/identity.h */
  LIST(UnsavedFile) hollowed;  /* likewise: texts for the host pass; see dialect/hollow.h */
  Spans hollow_bodies;
  struct {
    Path path;
    uint32_t line, column; /* from 1, in bytes */
    Hash context;          /* of the unit's headers and directives: while it holds, they need no new parse */
  } cursor;
} Job;

void codec_job(Codec *codec, Job *job);
UnsavedFile *job_unsaved(const Job *job, Path path); /* or NULL */
Hash header_set_hash(HeaderSet headers);
bool is_heavy_header(const char *name); /* of the toolkit's */
/* Equal for units that can share a precompiled header. */
Hash dialect_key(const Unit *unit);
/* Whether a "-DNAME=VALUE" or "-UNAME" looks meant for system headers, and so goes into the precompiled one.
 */
bool configures_libraries(const char *macro_option);
