#include "server/engine/pool.h"

#include "server/engine/worker_process.h"

/* The last worker of each kind stays a while, for the next keystroke. */
enum { LINGER_MILLISECONDS = 60 * 1000 };
/* Longer than the gap between two keystrokes. */
enum { HOLD_MILLISECONDS = 300 };

/* How long a parse that nobody wants may run. Most are over sooner than a new worker would be ready, and the
 * one that keeps a file has more to lose. */
enum { GRACE_MILLISECONDS = 200, KEPT_FILE_GRACE_MILLISECONDS = 5000 };

typedef enum { GATE_UNTRIED, GATE_CLOSED, GATE_OPEN } GateState;

typedef struct Slot {
  Pool *pool;
  struct Slot *next;
  WorkerProcess *process;
  Task *task; /* NULL if it is idle, or its task was cancelled */
  Hash gate;
  ReplyStatus phase; /* its last notice or answer */
  uint64_t phase_start;
  Crew crew;
  bool is_busy, is_lowered;
} Slot;

struct Pool {
  uv_loop_t *loop;
  uv_idle_t dispatcher;
  uv_timer_t lingering, holding, reaping;
  Slot *slots; /* the one that last did urgent work comes first */
  int worker_limit, open_handles;
  Task queues[PRIORITY_COUNT]; /* each is the head of a ring */
  Arena arena;
  Map gates;
};

static void on_dispatch(uv_idle_t *dispatcher);

static GateState *gate_state(Pool *pool, Hash gate) {
  GateState *state = map_get(&pool->gates, gate);
  if (!state)
    map_put(&pool->arena, &pool->gates, gate, state = NEW(&pool->arena, GateState));
  return state;
}

static void unlink_slot(Slot *slot) {
  Slot **link = &slot->pool->slots;
  while (*link != slot)
    link = &(*link)->next;
  *link = slot->next;
}

static void dismiss(Slot *slot) {
  unlink_slot(slot);
  worker_process_end(slot->process);
  free(slot);
}

static void on_reply(void *owner, Reply reply) {
  Slot *slot = owner;
  Pool *pool = slot->pool;
  Task *task = slot->task;
  ReplyStatus phase = slot->phase;
  if (reply.status == REPLY_UNPREPARED) {
    if (task)
      task->is_unprepared = true;
    return;
  }
  if (reply.status == REPLY_SLOW) {
    if (task && task->on_slow)
      task->on_slow(task);
    return;
  }
  if (slot->is_busy && reply.status != REPLY_PRECOMPILING)
    *gate_state(pool, slot->gate) = GATE_OPEN;
  slot->phase_start = reply.status == phase ? slot->phase_start : uv_now(pool->loop);
  slot->phase = reply.status;
  uv_idle_start(&pool->dispatcher, on_dispatch);
  if (reply.status > REPLY_FAILED)
    return;
  slot->task = NULL;
  slot->is_busy = false;
  if (reply.has_ended)
    dismiss(slot);
  if (!task)
    return;
  task->has_crashed_precompiling = reply.has_crashed && phase == REPLY_PRECOMPILING;
  task->finish(task, reply.result, reply.failure);
}

static void dequeue(Task *task) {
  task->previous->next = task->next;
  task->next->previous = task->previous;
  task->next = task->previous = NULL;
}

static bool is_urgent(const Task *task) {
  return task->priority <= PRIORITY_OPEN_FILE;
}

/* The extra worker would otherwise get only a share of a core. */
static void make_way(Pool *pool) {
  for (Slot *slot = pool->slots; slot; slot = slot->next)
    if (slot->task && !is_urgent(slot->task) && !slot->is_lowered) {
      worker_process_lower_priority(slot->process);
      slot->is_lowered = true;
    }
}

static int busy_count(const Pool *pool) {
  int count = 0;
  for (const Slot *slot = pool->slots; slot; slot = slot->next)
    count += slot->is_busy;
  return count;
}

static Slot *free_slot(Pool *pool, const Task *task) {
  int busy = 0;
  Slot *idle = NULL;
  for (Slot *slot = pool->slots; slot; slot = slot->next) {
    if (slot->crew != task->crew)
      continue;
    busy += slot->is_busy;
    if (!slot->is_busy &&
        (!idle || (idle->is_lowered == is_urgent(task) && slot->is_lowered != idle->is_lowered)))
      idle = slot;
  }
  if (busy >= (task->crew == CREW_KEPT_FILE ? 1 : pool->worker_limit + is_urgent(task)))
    return NULL;
  if (task->crew == CREW_OPEN_FLOW ? is_urgent(task) && busy_count(pool) >= pool->worker_limit
                                   : task->crew == CREW_COMMON && busy >= pool->worker_limit)
    make_way(pool);
  if (idle && idle->is_lowered && is_urgent(task)) {
    dismiss(idle);
    idle = NULL;
  }
  if (idle)
    unlink_slot(idle);
  Slot *slot = idle ? idle : checked_calloc(sizeof *slot), **link = &pool->slots;
  while (*link && !is_urgent(task))
    link = &(*link)->next;
  slot->pool = pool;
  slot->crew = task->crew;
  slot->next = *link;
  *link = slot;
  if (!idle)
    slot->process = worker_process_start(pool->loop, on_reply, slot);
  return slot;
}

static void start(Slot *slot, Task *task) {
  Arena scratch = {0};
  Job job = {0};
  GateState *gate = gate_state(slot->pool, task->gate);
  if (task->gate && *gate == GATE_UNTRIED)
    *gate = GATE_CLOSED;
  dequeue(task);
  task->is_unprepared = false;
  slot->task = task;
  slot->gate = task->gate;
  slot->is_busy = true;
  task->prepare(task, &scratch, &job);
  worker_process_send(slot->process, &job);
  arena_release(&scratch);
}

static void dismiss_idle(Pool *pool, bool is_lingering) {
  bool has_spared[CREW_COUNT] = {0};
  for (Slot *slot = pool->slots, *next; slot; slot = next) {
    next = slot->next;
    bool is_spared = is_lingering && !has_spared[slot->crew] && !slot->is_lowered;
    has_spared[slot->crew] |= !slot->is_busy && !slot->is_lowered;
    if (!slot->is_busy && !is_spared)
      dismiss(slot);
  }
}

static void on_lingered(uv_timer_t *timer) {
  dismiss_idle(timer->data, false);
}

static void on_due(uv_timer_t *timer) {
  uv_idle_start(&((Pool *)timer->data)->dispatcher, on_dispatch);
}

/* A precompiled header is always finished, since the next parse needs it. */
static void reap_cancelled(Pool *pool) {
  uint64_t now = uv_now(pool->loop), next_due = UINT64_MAX;
  for (Slot *slot = pool->slots, *next; slot; slot = next) {
    next = slot->next;
    if (!slot->is_busy || slot->task || slot->phase != REPLY_PARSING)
      continue;
    uint64_t due = slot->phase_start +
                   (slot->crew == CREW_KEPT_FILE ? KEPT_FILE_GRACE_MILLISECONDS : GRACE_MILLISECONDS);
    if (due <= now)
      dismiss(slot);
    else if (due < next_due)
      next_due = due;
  }
  if (next_due != UINT64_MAX)
    uv_timer_start(&pool->reaping, on_due, next_due - now, 0);
}

/* What is urgent does not wait for a worker that has been lowered. */
static bool is_gated(Pool *pool, const Task *task) {
  if (*gate_state(pool, task->gate) != GATE_CLOSED)
    return false;
  for (Slot *slot = pool->slots; slot; slot = slot->next)
    if (slot->is_busy && slot->gate == task->gate && !(slot->is_lowered && is_urgent(task)))
      return true;
  return false;
}

static void on_dispatch(uv_idle_t *dispatcher) {
  Pool *pool = dispatcher->data;
  uv_idle_stop(dispatcher);
  reap_cancelled(pool);
  bool has_waiting = false;
  for (Task *queue = pool->queues; queue < pool->queues + PRIORITY_COUNT; queue++)
    for (Task *task = queue->next, *next; task != queue; task = next) {
      next = task->next;
      has_waiting = true;
      if (is_gated(pool, task) || (!is_urgent(task) && uv_is_active((uv_handle_t *)&pool->holding)))
        continue;
      Slot *slot = free_slot(pool, task);
      if (slot)
        start(slot, task);
      else if (task->crew == CREW_COMMON)
        return;
    }
  if (!has_waiting)
    dismiss_idle(pool, true);
  uv_timer_start(&pool->lingering, on_lingered, LINGER_MILLISECONDS, 0);
}

Pool *pool_create(uv_loop_t *loop, int workers) {
  Pool *pool = checked_calloc(sizeof *pool);
  *pool = (Pool){.loop = loop, .worker_limit = workers, .open_handles = 4};
  for (Task *queue = pool->queues; queue < pool->queues + PRIORITY_COUNT; queue++)
    queue->next = queue->previous = queue;
  uv_idle_init(loop, &pool->dispatcher);
  uv_timer_init(loop, &pool->lingering);
  uv_timer_init(loop, &pool->holding);
  uv_timer_init(loop, &pool->reaping);
  pool->dispatcher.data = pool->reaping.data = pool->lingering.data = pool->holding.data = pool;
  return pool;
}

static void on_closed(uv_handle_t *handle) {
  Pool *pool = handle->data;
  if (--pool->open_handles)
    return;
  arena_release(&pool->arena);
  free(pool);
}

void pool_close(Pool *pool) {
  for (Slot *slot = pool->slots; slot; slot = slot->next)
    slot->is_busy = false;
  dismiss_idle(pool, false);
  uv_close((uv_handle_t *)&pool->dispatcher, on_closed);
  uv_close((uv_handle_t *)&pool->lingering, on_closed);
  uv_close((uv_handle_t *)&pool->holding, on_closed);
  uv_close((uv_handle_t *)&pool->reaping, on_closed);
}

void pool_submit(Pool *pool, Task *task, Priority priority) {
  Task *queue = &pool->queues[priority];
  task->priority = priority;
  task->next = queue;
  task->previous = queue->previous;
  queue->previous = queue->previous->next = task;
  uv_idle_start(&pool->dispatcher, on_dispatch);
}

void pool_cancel(Pool *pool, Task *task) {
  if (task->next)
    dequeue(task);
  for (Slot *slot = pool->slots; slot; slot = slot->next)
    if (slot->task == task) {
      slot->task = NULL;
      uv_idle_start(&pool->dispatcher, on_dispatch);
    }
}

bool pool_promote(Pool *pool, Task *task, Priority priority) {
  task->priority = priority;
  for (Slot *slot = pool->slots; slot; slot = slot->next)
    if (slot->task == task)
      return !slot->is_lowered;
  return true;
}

void pool_hold_background(Pool *pool) {
  uv_timer_start(&pool->holding, on_due, HOLD_MILLISECONDS, 0);
}

Hash job_gate(const Job *job) {
  Hash gate = hash_combine(dialect_key(&job->unit), header_set_hash(job->headers));
  return job->cache_folder && (job->headers.names.count || job->unit.language == LANGUAGE_CUDA) ? gate : 0;
}
