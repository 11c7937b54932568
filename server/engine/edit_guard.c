#include "server/engine/edit_guard.h"

#include "analysis/edits/apply.h"
#include "base/encoding.h"
#include "base/file.h"
#include "base/strings.h"
#include "server/engine/entry.h"

typedef struct {
  Path path, real;
  Path twin; /* another name of this file that was met first, or NULL */
  bool exists, is_open, is_utf16;
  bool is_ascii, is_utf8; /* on the disk, once decoded */
  bool is_misread;        /* the editor's buffer has lost some of its bytes */
  Hash hash;              /* of its text as the user sees it */
  Hash editors_hash;      /* the same without a BOM, which editors take off when they open a file */
} Target;

static void read_target(EditGuard *guard, Target *target) {
  Sources *sources = workspace_sources(guard->workspace);
  const Text *buffer = sources->find_edited(sources, target->path);
  Buffer disk = {0};
  bool is_read = file_read_bytes(target->path, &disk, NULL);
  const char *encoding = marked_encoding(disk.bytes, disk.length);
  target->is_utf16 = encoding && transcode(&disk, encoding, "UTF-8");
  target->is_ascii = is_ascii(disk.bytes, disk.length);
  target->is_utf8 = !is_read || (is_utf8(disk.bytes, disk.length) && strlen(disk.bytes) == disk.length);
  target->is_open = buffer != NULL;
  target->is_misread = buffer && (!is_utf8(buffer->bytes, buffer->length) ||
                                  (!target->is_utf8 && strstr(buffer->bytes, REPLACEMENT_CHARACTER)));
  Bytes text = buffer ? (Bytes){buffer->bytes, buffer->length} : (Bytes){disk.bytes, disk.length};
  if (buffer || is_read) {
    const char *start = past_byte_order_mark(text.bytes);
    target->hash = hash_bytes(text.bytes, text.length);
    target->editors_hash = hash_bytes(start, text.length - (size_t)(start - text.bytes));
  }
  buffer_release(&disk);
}

static const Target *target_at(EditGuard *guard, Path path) {
  Target *target = map_get(&guard->files, POINTER_KEY(path));
  if (target)
    return target;
  map_put(guard->arena, &guard->files, POINTER_KEY(path), target = NEW(guard->arena, Target));
  FileInfo info = file_info(path);
  *target =
      (Target){.path = path, .real = file_resolve(path), .exists = info.kind != FILE_MISSING || info.is_link};
  if (info.names > 1 && !(target->twin = map_get(&guard->identities, info.identity)))
    map_put(guard->arena, &guard->identities, info.identity, path);
  read_target(guard, target);
  return target;
}

Hash guard_fingerprint(EditGuard *guard, const char *path) {
  const Target *target = target_at(guard, file_resolve(path));
  return hash_combine(hash_combine(target->editors_hash, hash_string(target->real)),
                      target->exists || target->is_open);
}

/* The places come from facts, and the new text from the store: both must have seen this very text.
 * An edit of several files was planned for a whole program, so none of their units may be missing from it. */
static bool is_as_expected(Workspace *workspace, const Target *target, bool is_one_of_several) {
  bool is_read = false, is_seen = false;
  EACH (entry, workspace->entries) {
    const SourceFile *file = entry->parsed.facts ? facts_file(entry->parsed.facts, target->path) : NULL;
    if (file && (entry->is_pending ? is_one_of_several : file->hash != target->hash))
      return false;
    is_read |= file != NULL;
    is_seen |= file && file->hash == target->hash;
  }
  const Text *text = source_find(&workspace->files.sources, target->path);
  return is_read == is_seen && text && text->hash == target->hash;
}

/* Letters beyond ASCII in an edit's text came from one of its files, and are in that file's encoding. */
static const char *why_bytes_are_lost(const EditGuard *guard, const Target *target, const char *text,
                                      bool carries_letters) {
  if (guard->carrier == CARRIED_BY_PATCH && target->is_utf16)
    return "it is UTF-16, which a patch cannot describe";
  if (guard->carrier != CARRIED_BY_EDITOR)
    return is_ascii(text, strlen(text)) || target->is_ascii || is_utf8(text, strlen(text)) == target->is_utf8
               ? NULL
               : "the text that would move there is in another encoding, since one of the two files is not "
                 "UTF-8";
  if (target->is_misread || (!target->is_utf8 && (!target->is_open || carries_letters)))
    return "it is not UTF-8, so an editor might misplace the edit or change its other letters; convert it to "
           "UTF-8 first";
  return NULL;
}

static EditVerdict refuse(const EditGuard *guard, EditVerdict verdict, Path path, const char *reason,
                          Error *error) {
  fail(error, "cannot edit %s: %s", path_display(guard->workspace->options.root, path), reason);
  return verdict;
}

EditVerdict guard_edit(EditGuard *guard, const Fix *fix, Error *error) {
  bool carries_letters = false, has_several_files = fix_paths(guard->arena, fix).count > 1;
  Path checked = NULL;
  EACH (edit, fix->edits) {
    carries_letters |= !is_ascii(edit.text, strlen(edit.text));
    if (edit.span.path == checked)
      continue;
    const Target *target = target_at(guard, checked = edit.span.path);
    if (!path_inside(guard->workspace->options.root, target->path))
      return refuse(guard, EDIT_IS_REFUSED, target->path, "it lies outside the workspace", error);
    if (edit.creates_file && (target->exists || target->is_open))
      return refuse(guard, EDIT_IS_REFUSED, target->path, "it exists already", error);
    if (target->real != target->path ||
        (!edit.creates_file && !is_as_expected(guard->workspace, target, has_several_files)))
      return refuse(guard, EDIT_IS_OUTDATED, target->path, "it has changed since it was read", error);
    if (target->twin)
      return refuse(guard, EDIT_IS_REFUSED, target->path,
                    arena_printf(guard->arena, "it is a hard link to %s, which is edited too", target->twin),
                    error);
  }
  EACH (edit, fix->edits) {
    const char *reason =
        why_bytes_are_lost(guard, target_at(guard, edit.span.path), edit.text, carries_letters);
    if (reason)
      return refuse(guard, EDIT_IS_REFUSED, edit.span.path, reason, error);
  }
  return EDIT_IS_SOUND;
}
