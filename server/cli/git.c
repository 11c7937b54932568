#include "server/cli/git.h"

#include "base/file.h"
#include "base/process.h"
#include "base/strings.h"

#define SUBMODULE_MODE "160000"

typedef struct {
  int status;
  const char *output, *end; /* NULs may part the output */
  const char *complaint;
} Answer;

static Answer ask(Arena *arena, const char *folder, const char *const *arguments) {
  Buffer output = {0}, complaint = {0};
  Answer answer = {.status = process_run(folder, arguments, &output, &complaint)};
  answer.output = arena_strndup(arena, output.bytes, output.length);
  answer.end = answer.output + output.length;
  answer.complaint = trimmed(arena, complaint.bytes);
  buffer_release(&output);
  buffer_release(&complaint);
  return answer;
}

/* A repository's settings can name a program as its monitor, which we must not run. */
#define GIT(arena, folder, ...)                                                                              \
  ask(arena, folder,                                                                                         \
      (const char *const[]){"git", "--no-optional-locks", "-c", "core.fsmonitor=false", __VA_ARGS__, NULL})

#define EACH_PART(part, answer)                                                                              \
  for (const char *part = (answer).output; part < (answer).end; part += strlen(part) + 1)

static const char *one_line(Arena *arena, const char *text) {
  return strings_join(arena, strings_split(arena, text, "\n\t"), " ");
}

static const char *name_in(Arena *arena, Answer answer) {
  return answer.status ? NULL : trimmed(arena, answer.output);
}

static const char *find_commit(Arena *arena, const char *folder, const char *revision) {
  return name_in(arena, GIT(arena, folder, "rev-parse", "--verify", "--quiet", "--end-of-options",
                            arena_printf(arena, "%s^{commit}", *revision ? revision : "HEAD")));
}

static bool fail_for_lack(bool is_shallow, const char *what, Error *error) {
  return is_shallow ? fail(error,
                           "this shallow clone has no %s; fetch it with 'git fetch --unshallow', or set "
                           "fetch-depth: 0 in CI",
                           what)
                    : fail(error, "git knows no %s", what);
}

bool git_resolve(Arena *arena, Path root, const char *range, Revisions *revisions, Error *error) {
  Answer shallow = GIT(arena, root, "rev-parse", "--is-shallow-repository");
  if (shallow.status < 0)
    return fail(error, "--since needs git, which could not be run; --baseline does without");
  if (shallow.status)
    return fail(error, "--since needs a git repository that git may read at %s, and git says: %s", root,
                one_line(arena, shallow.complaint));
  bool is_shallow = starts_with(shallow.output, "true");
  const char *dots = strstr(range, "..");
  bool wants_base = dots && dots[2] == '.';
  const char *first = dots ? arena_strndup(arena, range, (size_t)(dots - range)) : range,
             *second = dots ? dots + 2 + wants_base : "";
  const char *before = find_commit(arena, root, first), *after = find_commit(arena, root, second);
  if (!before || (dots && !after))
    return fail_for_lack(is_shallow, arena_printf(arena, "revision '%s'", before ? second : first), error);
  before = wants_base ? name_in(arena, GIT(arena, root, "merge-base", before, after)) : before;
  if (!before)
    return fail_for_lack(is_shallow, arena_printf(arena, "merge base for '%s'", range), error);
  *revisions = (Revisions){before, string_equal(after, find_commit(arena, root, "")) ? NULL : after};
  return true;
}

static bool has_answered(Arena *arena, const char *folder, Answer answer, Error *error) {
  return !answer.status ||
         fail(error, "git could not read %s: %s", folder, one_line(arena, answer.complaint));
}

static void add_change(Arena *arena, Changes *changes, const char *folder, const char *name,
                       const char *blob) {
  PUSH(arena, changes->files, (ChangedFile){path_intern(path_join(arena, folder, name)), folder, blob});
}

static bool is_clone(Arena *arena, const char *folder) {
  return file_info(path_join(arena, folder, ".git")).kind != FILE_MISSING;
}

static bool add_as_new(Arena *arena, const char *folder, Answer listing, Changes *changes, Error *error) {
  EACH_PART (name, listing)
    add_change(arena, changes, folder, name, NULL);
  return has_answered(arena, folder, listing, error);
}

/* Each entry is ":OLD_MODE NEW_MODE OLD_BLOB NEW_BLOB STATUS", and then its name. */
static bool add_tracked(Arena *arena, const char *folder, const char *commit, Changes *changes,
                        Error *error) {
  enum { OLD_MODE, NEW_MODE, OLD_BLOB, NEW_BLOB, STATUS };
  Answer entries = GIT(arena, folder, "diff-index", "-z", "--raw", "--no-abbrev", "--no-renames",
                       "--relative", "--ignore-submodules=dirty", commit, "--");
  if (!has_answered(arena, folder, entries, error))
    return false;
  EACH_PART (entry, entries) {
    Strings fields = strings_split(arena, entry, ": ");
    entry += strlen(entry) + 1;
    if (fields.count <= STATUS || string_equal(fields.items[OLD_MODE], SUBMODULE_MODE))
      continue;
    const char *inner = path_join(arena, folder, entry);
    if (!string_equal(fields.items[NEW_MODE], SUBMODULE_MODE))
      add_change(arena, changes, folder, entry, *fields.items[STATUS] == 'A' ? NULL : fields.items[OLD_BLOB]);
    else if (is_clone(arena, inner) &&
             !add_as_new(arena, inner, GIT(arena, inner, "ls-files", "-z", "--recurse-submodules"), changes,
                         error))
      return false;
  }
  return true;
}

/* Each entry is "MODE KIND COMMIT\tNAME". */
static bool add_submodules(Arena *arena, const char *folder, const char *commit, Changes *changes,
                           Error *error) {
  Answer entries = GIT(arena, folder, "ls-tree", "-z", "-r", commit);
  EACH_PART (entry, entries) {
    const char *rest = after_prefix(entry, SUBMODULE_MODE " commit "),
               *tab = rest ? strchr(rest, '\t') : NULL;
    Path inner = tab ? path_intern(path_join(arena, folder, tab + 1)) : NULL;
    if (!inner || !is_clone(arena, inner))
      continue;
    const char *pinned = find_commit(arena, inner, arena_strndup(arena, rest, (size_t)(tab - rest)));
    if (!pinned)
      PUSH(arena, changes->unread_submodules, inner);
    else if (!git_changes(arena, inner, pinned, changes, error))
      return false;
  }
  return has_answered(arena, folder, entries, error);
}

bool git_changes(Arena *arena, Path root, const char *commit, Changes *changes, Error *error) {
  return add_as_new(arena, root, GIT(arena, root, "ls-files", "-z", "--others", "--exclude-standard"),
                    changes, error) &&
         add_tracked(arena, root, commit, changes, error) &&
         add_submodules(arena, root, commit, changes, error);
}

bool git_read(Arena *arena, ChangedFile file, Buffer *text, Error *error) {
  Answer blob = file.blob ? GIT(arena, file.folder, "cat-file", "blob", file.blob) : (Answer){0};
  if (file.blob)
    buffer_append(text, blob.output, (size_t)(blob.end - blob.output));
  return has_answered(arena, file.path, blob, error);
}
