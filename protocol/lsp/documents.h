/* The client's open documents, and how it spells the names of files. A zeroed Documents is empty. */
#pragma once
#include "analysis/project/unit.h"
#include "base/error.h"
#include "base/text.h"

#include <cjson/cJSON.h>

typedef struct Document {
  struct Document *next;
  Arena arena; /* holds the URI and the text, and is renewed by each edit */
  const char *uri;
  Path path;
  const Text *text;
  int version;
} Document;

/* A folder that the client reaches through a symbolic link. */
typedef struct {
  Path folder;
  const char *spelling;
} Alias;

typedef struct {
  Document *first; /* the last one opened or edited */
  Arena arena;
  LIST(Alias) aliases;
} Documents;

Document *documents_open(Documents *documents, const char *uri, Path path, const char *text, int version);
void documents_close(Documents *documents, Document *document);
void documents_release(Documents *documents);

/* Applies `contentChanges`: all of them, or none if one is malformed. */
bool documents_edit(Documents *documents, Document *document, const cJSON *changes, int version,
                    ColumnUnit unit, Error *error);

Document *document_named(const Documents *documents, const char *uri); /* NULL if it is not open */
Document *document_at(const Documents *documents, Path path);          /* likewise */

/* Files in and around this folder will be named through the same links. */
void documents_add_alias(Documents *documents, const char *spelling);
const char *documents_uri(Arena *arena, const Documents *documents, Path path);
