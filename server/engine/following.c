#include "server/engine/following.h"

/* How long a flow may have taken the last time, for diagnostics to wait for it: always, and to spare its
 * findings a flicker. One that took longer starts only once the typing pauses. */
enum { QUICK_MILLISECONDS = 20, BEARABLE_MILLISECONDS = 400 };

typedef struct FollowedProgram {
  Task task; /* first, so that callbacks can get back here */
  Following *following;
  const Group *group; /* as of the last update */
  const Group *part;  /* what is followed of it */
  Hash name, key;     /* the latter of the code that `runs` is of, or is being made of */
  Buffer runs;
  const DecodedRuns *decoded; /* once they are asked for */
  Arena arena;
  Error failure;
  uint64_t round, started_at, milliseconds;
  bool is_pending, is_sent, had_findings;
  bool is_slow_now, was_slow; /* by its CPU time */
} FollowedProgram;

static void set_pending(FollowedProgram *program, bool is_pending) {
  program->following->pending += (uint32_t)(is_pending - program->is_pending);
  program->is_pending = is_pending;
}

static void prepare(Task *task, Arena *arena, Job *job) {
  FollowedProgram *program = (FollowedProgram *)task;
  Workspace *workspace = program->following->workspace;
  /* Once anything has changed, the group's facts may be gone. The job is then empty, and is asked for again.
   */
  program->is_sent = workspace->is_linked;
  program->started_at = uv_hrtime();
  FlowInput input =
      program->is_sent ? flow_input(arena, program->part, workspace->analysis.is_indexed) : (FlowInput){0};
  input.previous = (Bytes){program->runs.bytes, program->runs.length};
  Buffer encoded = {0};
  Codec codec = codec_encoder(&encoded, NULL);
  codec_flow_input(&codec, &input);
  codec_finish(&codec);
  *job = (Job){.kind = JOB_FLOW,
               .program = {arena_strndup(arena, encoded.bytes, encoded.length), encoded.length}};
  buffer_release(&encoded);
}

static bool has_unsaved_text(Workspace *workspace) {
  EACH (path, workspace->files.buffered)
    if (file_store_is_unsaved(&workspace->files, path))
      return true;
  return false;
}

static void finish(Task *task, Bytes result, const char *failure) {
  FollowedProgram *program = (FollowedProgram *)task;
  Workspace *workspace = program->following->workspace;
  set_pending(program, false);
  if (!program->is_sent) {
    program->key = 0;
  } else if (failure) {
    fail(&program->failure, "its flow could not be followed: %s", failure);
  } else {
    program->decoded = NULL;
    program->runs.length = 0;
    buffer_append(&program->runs, result.bytes, result.length);
    program->milliseconds = (uv_hrtime() - program->started_at) / 1000000;
    program->was_slow = program->is_slow_now;
    if (!has_unsaved_text(workspace))
      cache_store_runs(workspace->options.cache, program->name, program->key, result);
  }
  workspace->is_linked = false;
  if (workspace->options.on_parsed)
    workspace->options.on_parsed(workspace->options.owner);
}

static void on_slow(Task *task) {
  FollowedProgram *program = (FollowedProgram *)task;
  WorkspaceOptions options = program->following->workspace->options;
  program->is_slow_now = true;
  if (options.on_parsed && options.follows_disk)
    options.on_parsed(options.owner);
}

static bool is_unbearable(const FollowedProgram *program) {
  return program->was_slow && program->milliseconds > BEARABLE_MILLISECONDS;
}

/* It stays the same while the program is edited. */
static Hash name_of(const Group *group) {
  Hash name = 0;
  EACH (parsed, group->units)
    name = hash_combine(name, parsed->key);
  return name;
}

/* NULL if it has none. */
static const Group *open_units(Following *following, const Group *group) {
  Group *part = NULL;
  EACH (entry, following->workspace->entries)
    if (entry->is_focused)
      EACH (parsed, group->units)
        if (parsed == &entry->parsed) {
          part = part ? part : NEW(&following->parts, Group);
          PUSH(&following->parts, part->units, parsed);
        }
  return part;
}

static FollowedProgram *program_for(Following *following, const Group *group, const Group *part) {
  Hash name = name_of(part);
  FollowedProgram *program = map_get(&following->by_name, name);
  if (!program) {
    program = checked_calloc(sizeof *program);
    *program = (FollowedProgram){.task = {.prepare = prepare, .finish = finish, .on_slow = on_slow},
                                 .following = following,
                                 .name = name};
    map_put(&following->arena, &following->by_name, name, program);
    PUSH(&following->arena, following->programs, program);
  }
  program->group = group;
  program->part = part;
  program->round = following->round;
  return program;
}

static void renew(FollowedProgram *program, Hash key) {
  Workspace *workspace = program->following->workspace;
  pool_cancel(workspace->pool, &program->task);
  error_release(&program->failure);
  program->key = key;
  bool is_known = key && !program->runs.length &&
                  cache_load_runs(workspace->options.cache, program->name, &program->runs) == key;
  set_pending(program, key && !is_known);
  if (!program->is_pending)
    return;
  bool is_open = open_units(program->following, program->group) != NULL;
  program->is_slow_now = false;
  program->task.crew = is_open ? CREW_OPEN_FLOW : CREW_COMMON;
  if (is_open && is_unbearable(program))
    pool_hold_background(workspace->pool);
  pool_submit(workspace->pool, &program->task,
              !is_open                 ? PRIORITY_BACKGROUND
              : is_unbearable(program) ? PRIORITY_EARLY
                                       : PRIORITY_OPEN_FILE);
}

static const DecodedRuns *find(FlowSource *source, const Group *group, const char **failure) {
  Following *following = (Following *)source;
  Workspace *workspace = following->workspace;
  bool is_indexed = workspace->analysis.is_indexed;
  /* While units still arrive, the open ones are followed alone, so that no arrival starts the flow again. */
  const Group *part = is_indexed ? group : open_units(following, group);
  if (!part)
    return NULL;
  FollowedProgram *program = program_for(following, group, part);
  Hash key = flow_key(part, is_indexed);
  if (key != program->key)
    renew(program, key);
  *failure = program->failure.message;
  if (!key || program->is_pending || *failure)
    return NULL;
  if (!program->decoded) {
    arena_release(&program->arena);
    program->decoded = flow_decode(&program->arena, (Bytes){program->runs.bytes, program->runs.length});
  }
  return program->decoded;
}

void following_begin(Following *following, Workspace *workspace) {
  following->source.find = find;
  following->workspace = workspace;
  following->round++;
  arena_release(&following->parts);
}

static void discard(FollowedProgram *program) {
  pool_cancel(program->following->workspace->pool, &program->task);
  set_pending(program, false);
  map_put(&program->following->arena, &program->following->by_name, program->name, NULL);
  buffer_release(&program->runs);
  arena_release(&program->arena);
  error_release(&program->failure);
  free(program);
}

void following_end(Following *following) {
  uint32_t kept = 0;
  EACH (program, following->programs) {
    if (program->round != following->round) {
      discard(program);
      continue;
    }
    following->programs.items[kept++] = program;
    if (program->key && !program->is_pending)
      program->had_findings = analysis_has_flow_findings(&following->workspace->analysis, program->group);
  }
  following->programs.count = kept;
}

void following_release(Following *following) {
  EACH (program, following->programs)
    discard(program);
  arena_release(&following->parts);
  arena_release(&following->arena);
}

bool following_is_worth_waiting_for(const Following *following) {
  EACH (program, following->programs)
    if (program->is_pending &&
        (program->had_findings ? !is_unbearable(program)
                               : !program->is_slow_now && program->milliseconds < QUICK_MILLISECONDS))
      return true;
  return false;
}
