#include "server/cli/fixing.h"

#include "analysis/edits/apply.h"
#include "base/file.h"
#include "protocol/report/patch.h"

static MendedFile *file_for(Mending *mending, Path path, const Text *text) {
  EACH_REF (file, mending->files)
    if (file->path == path)
      return file;
  Arena *arena = mending->session->arena;
  PUSH(arena, mending->files,
       (MendedFile){.path = path, .before = {arena_strndup(arena, text->bytes, text->length), text->length}});
  const Facts *facts = workspace_facts(mending->session->workspace, path);
  const SourceFile *parsed = facts ? facts_file(facts, path) : NULL;
  LAST(mending->files).is_outdated = parsed && parsed->hash != text->hash;
  return &LAST(mending->files);
}

bool mend_in_memory(Mending *mending, Findings findings) {
  Session *session = mending->session;
  Fix whole = {0};
  EACH (finding, findings) {
    const Fix *fix = preferred_fix(finding, session->options->allows_unsafe);
    mending->fixed += fix && fix_join(session->arena, &whole, fix);
  }
  /* The edits die with the analysis, so all are applied before any buffer is set. */
  Paths paths = fix_paths(session->arena, &whole);
  EACH (path, paths) {
    const Text *text = source_text(workspace_sources(session->workspace), path);
    file_for(mending, path, text)->after = fix_apply(session->arena, &whole, path, text);
  }
  EACH (file, mending->files)
    workspace_set_buffer(session->workspace, file.path, file.after.bytes, file.after.length);
  EACH (source, whole.gets_rdc)
    workspace_assume_rdc(session->workspace, source);
  mending->has_changed_build |= whole.gets_rdc.count > 0;
  return paths.count > 0;
}

void mending_patch(const Mending *mending, Buffer *output) {
  Path root = workspace_project(mending->session->workspace)->root;
  EACH (file, mending->files)
    render_patch(output, path_display(root, file.path), file.before, file.after);
}

static bool may_replace(const Mending *mending, MendedFile file, Error *error) {
  Hash read = hash_bytes(file.before.bytes, file.before.length);
  if (file.is_outdated || file_hash(file.path) != read)
    return fail(error, "%s has changed since it was read", file.path);
  return file_info(file.path).mode & 0222 || fail(error, "%s is read-only", file.path);
}

bool mending_save(const Mending *mending, Error *error) {
  Arena *arena = mending->session->arena;
  Error cause = {0};
  Strings staged = {0};
  EACH (file, mending->files)
    if (!cause.message)
      PUSH(arena, staged,
           file_stage(arena, file.path, file.after.bytes, file.after.length, file_info(file.path).mode,
                      &cause));
  EACH (file, mending->files)
    if (!cause.message)
      may_replace(mending, file, &cause);
  uint32_t replaced = 0;
  while (!cause.message && replaced < staged.count)
    replaced += file_rename(staged.items[replaced], mending->files.items[replaced].path, &cause);
  if (!cause.message)
    return true;
  for (uint32_t i = replaced; i < staged.count; i++)
    if (staged.items[i])
      file_remove(staged.items[i]);
  bool is_restored = true;
  for (const MendedFile *file = mending->files.items; file < mending->files.items + replaced; file++) {
    const char *old = file_stage(arena, file->path, file->before.bytes, file->before.length,
                                 file_info(file->path).mode, NULL);
    is_restored &= old && file_rename(old, file->path, NULL);
  }
  fail(error, "%s; %s", cause.message, is_restored ? "no file was changed" : "some other files were mended");
  error_release(&cause);
  return false;
}
