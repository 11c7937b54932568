#include "protocol/lsp/documents.h"

#include "base/file.h"
#include "base/strings.h"
#include "protocol/lsp/fields.h"
#include "protocol/lsp/uri.h"

enum { PAIR_BYTES = 4 };

/* Editors take a BOM off; one that sends it counts it as a character. */
static const Text *client_text(Arena *arena, const char *bytes, size_t length) {
  Text *text = text_create(arena, bytes, length);
  text->line_starts.items[0] = 0;
  return text;
}

static void unlink_document(Documents *documents, Document *document) {
  Document **link = &documents->first;
  while (*link != document)
    link = &(*link)->next;
  *link = document->next;
}

static void put_first(Documents *documents, Document *document) {
  document->next = documents->first;
  documents->first = document;
}

Document *documents_open(Documents *documents, const char *uri, Path path, const char *text, int version) {
  Document *document = checked_calloc(sizeof *document);
  document->uri = arena_strdup(&document->arena, uri);
  document->text = client_text(&document->arena, text, strlen(text));
  document->path = path;
  document->version = version;
  put_first(documents, document);
  return document;
}

void documents_close(Documents *documents, Document *document) {
  unlink_document(documents, document);
  arena_release(&document->arena);
  free(document);
}

void documents_release(Documents *documents) {
  while (documents->first)
    documents_close(documents, documents->first);
  arena_release(&documents->arena);
  *documents = (Documents){0};
}

/* An editor can change one half of a surrogate pair. The half that stays is then U+FFFD here. */
static bool splits_pair(const Text *text, const cJSON *change, const char *end, uint32_t offset,
                        ColumnUnit unit) {
  Position asked;
  return unit == COLUMNS_UTF16 && offset >= PAIR_BYTES && field_position(change, end, &asked) &&
         text_position(text, offset, unit).column == asked.column + 1 &&
         text_line_of(text, offset) == asked.line;
}

/* Renews `arena`, which holds the result. NULL if the change is malformed. */
static const Text *apply_change(Arena *arena, const Text *text, const cJSON *change, ColumnUnit unit) {
  const char *inserted = field_string(change, "text");
  const cJSON *range = field(change, "range");
  uint32_t begin = 0, end = text->length;
  if (!inserted || (range && !cJSON_IsNull(range) && !field_range(change, "range", text, unit, &begin, &end)))
    return NULL;
  Buffer changed = {0};
  bool splits_first = splits_pair(text, change, "range.start", begin, unit);
  buffer_append(&changed, text->bytes, splits_first ? begin - PAIR_BYTES : begin);
  buffer_puts(&changed, splits_first ? REPLACEMENT_CHARACTER : "");
  buffer_puts(&changed, inserted);
  buffer_puts(&changed, splits_pair(text, change, "range.end", end, unit) ? REPLACEMENT_CHARACTER : "");
  buffer_append(&changed, text->bytes + end, text->length - end);
  arena_release(arena);
  text = changed.length <= FILE_SIZE_LIMIT ? client_text(arena, changed.bytes, changed.length) : NULL;
  buffer_release(&changed);
  return text;
}

bool documents_edit(Documents *documents, Document *document, const cJSON *changes, int version,
                    ColumnUnit unit, Error *error) {
  Arena arena = {0};
  const Text *text = cJSON_IsArray(changes) ? document->text : NULL;
  const cJSON *change;
  cJSON_ArrayForEach (change, changes)
    text = text ? apply_change(&arena, text, change, unit) : NULL;
  if (!text) {
    arena_release(&arena);
    return fail(error, "each of \"contentChanges\" needs a \"text\", and a valid \"range\" or none");
  }
  if (changes->child) {
    document->uri = arena_strdup(&arena, document->uri);
    arena_release(&document->arena);
    document->arena = arena;
    document->text = text;
  }
  document->version = version;
  unlink_document(documents, document);
  put_first(documents, document);
  return true;
}

Document *document_named(const Documents *documents, const char *uri) {
  Document *document = documents->first;
  while (document && !uri_equal(document->uri, uri))
    document = document->next;
  return document;
}

Document *document_at(const Documents *documents, Path path) {
  Document *document = documents->first;
  while (document && document->path != path)
    document = document->next;
  return document;
}

void documents_add_alias(Documents *documents, const char *spelling) {
  Arena scratch = {0};
  for (; !path_is_root(spelling); spelling = path_folder(&scratch, spelling)) {
    Alias alias = {file_resolve(spelling), path_intern(spelling)};
    bool is_new = alias.folder != alias.spelling;
    EACH (known, documents->aliases)
      is_new = is_new && known.folder != alias.folder;
    if (is_new)
      PUSH(&documents->arena, documents->aliases, alias);
  }
  arena_release(&scratch);
}

const char *documents_uri(Arena *arena, const Documents *documents, Path path) {
  const Document *document = document_at(documents, path);
  if (document)
    return document->uri;
  Alias nearest = {"/", "/"};
  EACH (alias, documents->aliases)
    if (path_inside(alias.folder, path) && strlen(alias.folder) > strlen(nearest.folder))
      nearest = alias;
  return uri_from_path(arena, path_join(arena, nearest.spelling, path_display(nearest.folder, path)));
}
