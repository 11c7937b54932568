#include "analysis/flow/run/scenes.h"
#include "analysis/flow/checks/order.h"
#include "analysis/flow/library/call.h"
#include "analysis/flow/machine/memory.h"
#include "analysis/flow/machine/paths.h"
#include "analysis/flow/run/execute.h"
#include "analysis/flow/run/launch.h"
#include "analysis/flow/run/names.h"
#include "analysis/flow/run/numbers.h"

enum {
  MAIN_STEPS = 3000000,
  FUNCTION_STEPS = 500000,
  MAIN_KERNEL_STEPS = 12000000,
  FUNCTION_KERNEL_STEPS = 4000000,
  MOST_BUFFERS_SHOWN = 400
};

static Thread new_thread(Machine *machine, uint64_t limit) {
  return (Thread){.machine = machine, .realm = &machine->host, .limit = limit};
}

static void run_to_end(Thread *thread) {
  for (run_thread(thread); thread->state == AT_LAUNCH; run_thread(thread))
    run_launch(thread);
  thread->machine->run->steps += steps_spent(thread);
  thread->machine->run->is_spent |= thread->state == OUT_OF_STEPS;
}

static void run_main(Machine *machine, Linked *entry, bool has_arguments) {
  Thread thread = new_thread(machine, MAIN_STEPS);
  machine->starts_at_main = machine->is_before_main = true;
  machine->state->device = 0;
  EACH (routine, machine->image->routines)
    if (routine->routine->kind == ROUTINE_INITIALIZER && routine->code->body->callees.count &&
        routine->routine->sides & SIDE_HOST && routine->code->body->globals.count &&
        !routine->code->body->globals.items[0].is_in_function)
      initialize_global(machine, routine);
  machine->is_before_main = false;
  push_frame(&thread, entry);
  for (uint32_t i = 0; i < entry->code->body->parameters.count; i++)
    top_frame(&thread)->registers[i + 1] =
        i || has_arguments ? unknown_value(&thread, i ? SCALAR_POINTER : SCALAR_I32, false) : known(1);
  run_to_end(&thread);
}

static void forget_zeros(Thread *thread, Object *object) {
  EACH_REF (cell, object->cells)
    if (cell->kind == CELL_ZEROS ||
        (cell->kind == CELL_SCALAR && (is_number(cell->value, 0) || cell->value.marks & MARK_BOOLEAN ||
                                       (cell->size == 1 && is_known(cell->value))))) {
      *cell = (Cell){cell->offset, cell->size, unknown_contents(thread, false).value, CELL_UNKNOWN};
      cell->value.marks |= MARK_FORGOTTEN;
    }
}

/* Callers may do anything between two calls, in any order. Only what was allocated, and how large, is kept.
 */
static void let_time_pass(Thread *thread, Object *self) {
  Machine *machine = thread->machine;
  wait_for_stream(thread, NULL);
  set_capturing(thread, false);
  machine->state->device = UNKNOWN;
  machine->earlier_objects = machine->objects;
  forget_symbols(thread);
  EACH (buffer, machine->buffers) {
    buffer->life->is_freed = false;
    buffer->is_escaped = true;
    buffer->size = buffer->life->is_rivalled ? unknown_value(thread, SCALAR_U64, false) : buffer->size;
    forget_numbers(thread, buffer);
  }
  forget_releases(machine);
  EACH (variable, machine->variables)
    forget_zeros(thread, variable);
  forget_zeros(thread, self);
}

static void run_functions(Machine *machine, const Scene *scene) {
  Thread between = new_thread(machine, 0);
  Value self = unknown_value(&between, SCALAR_POINTER, false);
  machine->state->device = UNKNOWN;
  EACH (entry, scene->entries) {
    const Body *body = entry->code->body;
    Thread thread = new_thread(machine, FUNCTION_STEPS);
    if (entry != scene->entries.items[0] && map_get(&machine->visits, entry_key(entry)))
      continue;
    push_frame(&thread, entry);
    Value *registers = top_frame(&thread)->registers;
    registers[RESULT_REGISTER] = unknown_value(&thread, SCALAR_POINTER, false);
    for (uint32_t i = 0; i < body->parameters.count; i++) {
      Scalar scalar = body->parameters.items[i].scalar;
      registers[i + 1] =
          !i && entry->routine->owner
              ? self
              : unknown_value(&thread, scalar ? scalar : SCALAR_POINTER, scalar_is_integer(scalar));
      name_value(&thread, registers[i + 1], body->parameters.items[i].place);
    }
    run_to_end(&thread);
    if (thread.state != ENDED) {
      escape(&between, self, false);
      forget_globals(&between, true);
    }
    let_time_pass(&between, self.object);
  }
}

static void record_buffer(Thread *thread, Object *buffer) {
  Draft draft;
  Life *life = buffer->life;
  if (!life->is_used_by_cuda || !life->names.count || buffer->storage >= STORAGE_STREAM ||
      !buffer->born.context ||
      !begin_event_at(&draft, thread, buffer->born, EVENT_BUFFER, identity_of(buffer->size)))
    return;
  thread->guard = buffer->born_under;
  draft.event->first = describe_pointer(&draft, address_in(buffer, 0));
  draft.event->first->freed = site_of(thread->machine, life->freed);
  draft.event->first->sent = site_of(thread->machine, life->written);
  draft.event->other = life->names;
  finish_event(&draft);
}

/* The host may work out a grid's remainder long after the launch. */
static bool is_handled_tail(Machine *machine, const Event *event) {
  return event->kind == EVENT_TAIL &&
         map_get(&machine->remainders, remainder_key(amount_at(event->amounts[AMOUNT_COUNT], 0),
                                                     amount_at(event->amounts[AMOUNT_VALUE], 0)));
}

static Bytes encode_events(Machine *machine, Arena *arena) {
  Thread thread = new_thread(machine, 0);
  Events events = {0};
  Buffer output = {0};
  for (uint32_t i = 0; i < machine->buffers.count && i < MOST_BUFFERS_SHOWN; i++)
    record_buffer(&thread, machine->buffers.items[i]);
  EACH (recorded, machine->log.list)
    if (!is_handled_tail(machine, recorded.event))
      PUSH(&machine->host.arena, events, recorded.event);
  Codec codec = codec_encoder(&output, NULL);
  codec_events(&codec, &events);
  codec_finish(&codec);
  Bytes encoded = {arena_strndup(arena, output.bytes, output.length), output.length};
  buffer_release(&output);
  return encoded;
}

void run_scene(Image *image, const Scene *scene, uint32_t number, Map *visited, Arena *arena, Run *run) {
  HostState state = {0};
  Machine machine = {.image = image,
                     .run = run,
                     .run_arena = arena,
                     .run_number = number,
                     .visited = visited,
                     .state = &state,
                     .most_kernel_steps =
                         scene->kind <= SCENE_MAIN_ARGUMENTS ? MAIN_KERNEL_STEPS : FUNCTION_KERNEL_STEPS};
  machine.host.terms = (Terms){.arena = &machine.host.arena, .lookups = &machine.lookups};
  note_routine(&machine, scene->entries.items[0]);
  if (scene->kind <= SCENE_MAIN_ARGUMENTS) {
    run_main(&machine, scene->entries.items[0], scene->kind == SCENE_MAIN_ARGUMENTS);
  } else if (scene->kind != SCENE_DEVICE_CODE) {
    run_functions(&machine, scene);
  } else {
    Thread host = new_thread(&machine, 0);
    state.device = UNKNOWN;
    run_without_launch(&host, scene->entries.items[0]);
  }
  run->steps += machine.kernel_steps;
  run->events = encode_events(&machine, arena);
  arena_release(&machine.host.arena);
}
