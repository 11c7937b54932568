#include "server/cli/fixing.h"

#include "analysis/edits/apply.h"
#include "base/encoding.h"
#include "base/file.h"
#include "base/rewrite.h"
#include "base/strings.h"
#include "protocol/report/patch.h"
#include "server/engine/edit_guard.h"

static MendedFile *file_for(Mending *mending, Path path) {
  EACH_REF (file, mending->files)
    if (file->path == path)
      return file;
  Arena *arena = mending->session->arena;
  const Text *text = source_text(workspace_sources(mending->session->workspace), path);
  Buffer stored = {0};
  file_read_bytes(path, &stored, NULL);
  PUSH(arena, mending->files,
       (MendedFile){.path = path,
                    .before = {arena_strndup(arena, text->bytes, text->length), text->length},
                    .encoding = marked_encoding(stored.bytes, stored.length)});
  buffer_release(&stored);
  return &LAST(mending->files);
}

static void note_moves(Mending *mending, const Fix *fix) {
  Path receiver = NULL;
  EACH (edit, fix->edits)
    receiver = edit.is_arrival ? edit.span.path : receiver;
  EACH (edit, fix->edits) {
    MendedFile *file = file_for(mending, edit.span.path);
    file->receives |= file->path == receiver;
    file->gives |= receiver && file->path != receiver;
  }
}

bool mend_in_memory(Mending *mending, Findings findings) {
  Session *session = mending->session;
  EditGuard guard = {.arena = session->arena,
                     .workspace = session->workspace,
                     .carrier = session->options->shows_diff ? CARRIED_BY_PATCH : CARRIED_BY_US};
  Fix whole = {0};
  bool is_outdated = false;
  mending->refusals.count = 0;
  EACH (finding, findings) {
    const Fix *fix = preferred_fix(finding, session->options->allows_unsafe);
    Error error = {0};
    EditVerdict verdict = fix ? guard_edit(&guard, fix, &error) : EDIT_IS_REFUSED;
    is_outdated |= verdict == EDIT_IS_OUTDATED;
    if (error.message)
      strings_add(session->arena, &mending->refusals, arena_strdup(session->arena, error.message));
    error_release(&error);
    if (verdict == EDIT_IS_SOUND && fix_join(session->arena, &whole, fix)) {
      mending->fixed++;
      note_moves(mending, fix);
    }
  }
  /* The edits die with the analysis, so all are applied before any buffer is set. */
  Paths paths = fix_paths(session->arena, &whole);
  EACH (path, paths) {
    const Text *text = source_text(workspace_sources(session->workspace), path);
    file_for(mending, path)->after = fix_apply(session->arena, &whole, path, text);
  }
  EACH (file, mending->files)
    workspace_set_buffer(session->workspace, file.path, file.after.bytes, file.after.length);
  EACH (source, whole.gets_rdc)
    workspace_assume_rdc(session->workspace, source);
  mending->has_changed_build |= whole.gets_rdc.count > 0;
  return (is_outdated && workspace_poll(session->workspace)) || paths.count > 0;
}

void mending_patch(const Mending *mending, Buffer *output) {
  Path root = workspace_project(mending->session->workspace)->root;
  EACH (file, mending->files)
    render_patch(output, path_display(root, file.path), file.before, file.after);
}

static bool encode(Arena *arena, Bytes *text, const char *encoding) {
  Buffer encoded = {0};
  buffer_append(&encoded, text->bytes, text->length);
  bool is_valid = !encoding || transcode(&encoded, "UTF-8", encoding);
  text->length = encoded.length;
  text->bytes = buffer_finish(&encoded, arena);
  return is_valid;
}

/* Whenever the writing stops, a definition that moves is in some file. */
static int turn_of(MendedFile file) {
  return !file.gives ? 0 : file.receives ? 1 : 2;
}

bool mending_save(const Mending *mending, Error *error) {
  enum { TURNS = 3 };
  Arena *arena = mending->session->arena;
  Rewrites rewrites = {0};
  for (int turn = 0; turn < TURNS; turn++)
    EACH (file, mending->files) {
      if (turn_of(file) != turn)
        continue;
      if (!encode(arena, &file.before, file.encoding) || !encode(arena, &file.after, file.encoding))
        return fail(error, "cannot write %s as %s; no file was changed", file.path, file.encoding);
      PUSH(arena, rewrites, (Rewrite){file.path, file.before, file.after});
    }
  session_heed_signals(mending->session);
  return rewrite_files(workspace_project(mending->session->workspace)->root, rewrites, error);
}
