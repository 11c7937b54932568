#include "server/engine/typing.h"

#include "analysis/source/lines.h"
#include "base/file.h"
#include "server/engine/entry.h"

typedef struct {
  Path path;
  const Text *saved, *now;
  Map saved_lines;
} EditedFile;
typedef LIST(EditedFile) EditedFiles;

static EditedFiles edited_files(Arena *arena, FileStore *files) {
  EditedFiles edited = {0};
  EACH (path, files->buffered) {
    if (!file_store_is_unsaved(files, path))
      continue;
    Buffer disk = {0};
    file_read(path, &disk, NULL);
    EditedFile file = {
        path, text_create(arena, disk.bytes, disk.length), source_text(&files->sources, path), {0}};
    if (text_key(file.saved) != text_key(file.now))
      PUSH(arena, edited, file);
    buffer_release(&disk);
  }
  return edited;
}

static Hash line_key_at(Sources *sources, Span span) {
  const Text *text = source_text(sources, span.path);
  return hash_combine(line_key(text, text_line_of(text, span.begin)), POINTER_KEY(span.path));
}

static Hash problem_key(Sources *sources, const Problem *problem) {
  return hash_combine(line_key_at(sources, problem->span), hash_string(problem->message));
}

static Hash finding_key(Sources *sources, const Finding *finding) {
  return hash_combine(hash_combine(line_key_at(sources, finding->span), POINTER_KEY(finding->rule)),
                      hash_string(finding->symbol));
}

static bool reads_any(const Entry *entry, EditedFiles edited) {
  EACH (file, edited)
    if (entry_reads(entry, file.path))
      return true;
  return false;
}

static void compare_problems(Entry *entry, bool is_edited) {
  const Analysis *analysis = &entry->workspace->analysis;
  SavedProblems *saved = &entry->saved;
  if (!entry->parsed.facts || entry->is_pending || saved->version == entry->parsed.version)
    return;
  bool is_new_start = !is_edited || !saved->version;
  if (is_new_start) {
    arena_release(&saved->arena);
    *saved = (SavedProblems){.version = entry->parsed.version};
  }
  saved->has_new_error = false;
  EACH_REF (problem, entry->parsed.facts->problems)
    if (is_new_start)
      map_add(&saved->arena, &saved->problems, problem_key(analysis->sources, problem));
    else
      saved->has_new_error =
          saved->has_new_error ||
          (!problem->is_dialect && !map_get(&saved->problems, problem_key(analysis->sources, problem)) &&
           (problem_is_syntax(problem) || !analysis_explains(analysis, problem)));
}

typedef struct {
  Workspace *workspace;
  Arena arena;
  EditedFiles edited;
  LIST(const Entry *) half_typed;
  bool is_awaited; /* a unit that reads an edited file has yet to say */
} Typing;

/* It lexes whole files, so it is asked only when there is a finding to decide on. */
static void find_half_typed(Typing *typing) {
  EditedFiles unfinished = {0};
  EACH_REF (file, typing->edited) {
    file->saved_lines = line_keys(&typing->arena, file->saved);
    if (has_unfinished_statement(&typing->arena, file->saved, file->now))
      PUSH(&typing->arena, unfinished, *file);
  }
  EACH (entry, typing->workspace->entries) {
    if (!reads_any(entry, typing->edited))
      continue;
    typing->is_awaited |= entry->is_pending;
    if (entry->saved.has_new_error || reads_any(entry, unfinished))
      PUSH(&typing->arena, typing->half_typed, entry);
  }
}

static bool is_touched(const Typing *typing, Span span) {
  EACH (file, typing->edited)
    if (file.path == span.path)
      return !map_get(&file.saved_lines, line_key(file.now, text_line_of(file.now, span.begin)));
  return false;
}

/* What is said to be missing may be the very thing that is being typed. */
static bool may_be_mending(const Typing *typing, const Finding *finding) {
  EACH (entry, typing->half_typed)
    if (finding->rule->claims_absence && entry_reads(entry, finding->span.path))
      return true;
  return false;
}

static void withhold(Typing *typing) {
  Analysis *analysis = &typing->workspace->analysis;
  Shown *shown = &typing->workspace->shown;
  bool has_looked = false;
  uint32_t kept = 0;
  EACH (finding, analysis->findings) {
    Hash key = finding_key(analysis->sources, finding);
    bool is_new = !map_get(&shown->findings, key);
    if (!has_looked && typing->edited.count && (is_new || finding->rule->claims_absence)) {
      find_half_typed(typing);
      has_looked = true;
    }
    if (!typing->half_typed.count && !typing->is_awaited)
      map_add(&shown->arena, &shown->findings, key);
    if (!typing->half_typed.count || is_touched(typing, finding->span) ||
        !((is_new && shown->is_known) || may_be_mending(typing, finding)))
      analysis->findings.items[kept++] = finding;
  }
  analysis->findings.count = kept;
}

void withhold_half_typed(Workspace *workspace) {
  Typing typing = {.workspace = workspace};
  typing.edited = edited_files(&typing.arena, &workspace->files);
  EACH (entry, workspace->entries)
    compare_problems(entry, reads_any(entry, typing.edited));
  if (!typing.edited.count && !workspace->pending) {
    arena_release(&workspace->shown.arena);
    workspace->shown = (Shown){0};
  }
  withhold(&typing);
  workspace->shown.is_known |= !workspace->pending && !typing.half_typed.count;
  arena_release(&typing.arena);
}
