#include "analysis/flow/run/interpret.h"
#include "analysis/flow/library/table.h"
#include "analysis/flow/machine/machine.h"
#include "analysis/flow/run/scenes.h"

enum {
  STEPS_FOR_A_PROGRAM = 60000000,
  STEPS_FOR_A_UNIT = 3000000,
  MOST_LAUNCH_STEPS = 3200000,
  LEAST_LAUNCH_STEPS = 200000
};

typedef struct {
  Arena *arena, scratch;
  Image image;
  Hash outline; /* see image_outline */
  Hash start;   /* of the initializers that may run before `main`, in their order */
  Map hashes;   /* the routines as they are now */
  Map previous; /* a run's key -> that Run */
  Map visited;
  Runs runs;
  uint64_t steps, budget;
} Plan;

static bool still_holds(const Plan *plan, const Run *run) {
  EACH (routine, run->routines)
    if (!map_get(&plan->hashes, mix(routine.unit, routine.hash)))
      return false;
  EACH (reliance, run->reliances)
    if ((map_get(&plan->visited, reliance.call) != NULL) != reliance.was_visited)
      return false;
  return image_finds_the_same(&plan->image, run);
}

static void play(Plan *plan, const Scene *scene) {
  Run run = {.key = mix(plan->outline, scene->kind)};
  if (scene->kind <= SCENE_MAIN_ARGUMENTS)
    run.key = mix(run.key, plan->start);
  EACH (entry, scene->entries)
    run.key = mix(run.key, entry->outline);
  const Run *previous = map_get(&plan->previous, run.key);
  if (plan->steps > plan->budget) {
    plan->runs.unstarted += scene->entries.count;
    return;
  }
  if (previous && still_holds(plan, previous)) {
    run = *previous;
    plan->runs.kept++;
  } else {
    Watch watch = {.arena = plan->arena, .run = &run};
    image_watch(&plan->image, &watch);
    run_scene(&plan->image, scene, plan->runs.list.count + 1, &plan->visited, plan->arena, &run);
    image_watch(&plan->image, NULL);
  }
  EACH (visit, run.visited)
    map_add(&plan->scratch, &plan->visited, visit);
  plan->steps += run.steps;
  PUSH(plan->arena, plan->runs.list, run);
}

static void play_alone(Plan *plan, SceneKind kind, Linked *entry) {
  play(plan, &(Scene){kind, {&entry, 1, 0}});
}

static bool uses_first_parameter(const Body *body) {
  enum { FIRST = 1 };
  bool is_used = false;
  EACH_REF (instruction, body->instructions)
    is_used |= (opcode_uses(instruction->opcode) & READS_A && instruction->a == FIRST) ||
               (opcode_uses(instruction->opcode) & READS_B && instruction->b == FIRST);
  EACH_REF (callee, body->callees)
    EACH_REF (argument, callee->arguments)
      is_used |= argument->value == FIRST;
  return is_used && body->parameters.count;
}

static bool can_be_entry(const Plan *plan, const Linked *routine, Sides side) {
  const Routine *own = routine->routine;
  bool is_device_code = own->kind == ROUTINE_KERNEL || !(own->spaces & SIDE_HOST);
  return own->kind != ROUTINE_INITIALIZER && own->kind != ROUTINE_IMPLICIT &&
         is_device_code == (side == SIDE_DEVICE) &&
         image_find(&plan->image, routine->unit, own->id, side) == routine;
}

static bool is_left(const Plan *plan, const Linked *routine, Sides side) {
  return can_be_entry(plan, routine, side) && !map_get(&plan->visited, entry_key(routine));
}

static Hash group_of(const Linked *routine) {
  return routine->routine->owner ? routine->routine->owner : routine->unit->source->key;
}

static int rank_in_scene(const Linked *routine) {
  return routine->routine->kind == ROUTINE_CONSTRUCTOR  ? 0
         : routine->routine->kind == ROUTINE_DESTRUCTOR ? 3
         : routine->allocates                           ? 1
                                                        : 2;
}

static void play_groups(Plan *plan, bool takes_callees) {
  Map groups = {0};
  LIST(Scene *) scenes = {0};
  for (int rank = 0; rank < 4; rank++)
    EACH (routine, plan->image.routines) {
      if (!routine->matters || rank_in_scene(routine) != rank || (routine->has_callers && !takes_callees) ||
          !is_left(plan, routine, SIDE_HOST))
        continue;
      Scene *scene = map_get(&groups, group_of(routine));
      if (!scene) {
        map_put(&plan->scratch, &groups, group_of(routine), scene = NEW(&plan->scratch, Scene));
        PUSH(&plan->scratch, scenes, scene);
      }
      PUSH(&plan->scratch, scene->entries, routine);
    }
  EACH (scene, scenes) {
    Scene left = {.kind = SCENE_FUNCTIONS};
    EACH (entry, scene->entries)
      if (is_left(plan, entry, SIDE_HOST) && map_add(&plan->scratch, &groups, entry_key(entry)))
        PUSH(&plan->scratch, left.entries, entry);
    if (left.entries.count)
      play(plan, &left);
  }
}

static bool has_unvisited_call(const Plan *plan, const Linked *routine) {
  const Body *body = routine->code->body;
  for (uint32_t at = 0; at < body->instructions.count; at++) {
    uint32_t callee = body->instructions.items[at].index;
    if (body->instructions.items[at].opcode == OP_CALL &&
        is_worth_a_visit(&body->callees.items[callee], routine->code->rows[callee]) &&
        !map_get(&plan->visited, call_key(routine, at)))
      return true;
  }
  return false;
}

/* The arguments that it was given so far may have led past some of its calls. */
static void play_passed_calls(Plan *plan) {
  EACH (routine, plan->image.routines)
    if (routine->calls_cuda && routine->routine->kind != ROUTINE_MAIN &&
        can_be_entry(plan, routine, SIDE_HOST) && has_unvisited_call(plan, routine))
      play_alone(plan, SCENE_FUNCTION_AGAIN, routine);
}

static void play_device_code(Plan *plan, bool takes_kernels) {
  EACH (routine, plan->image.routines)
    if ((takes_kernels ? routine->routine->kind == ROUTINE_KERNEL : routine->names_symbols) &&
        is_left(plan, routine, SIDE_DEVICE))
      play_alone(plan, SCENE_DEVICE_CODE, routine);
}

/* Where there are many kernels, each gets less, so that all get some. */
static uint64_t share_for_a_launch(const Plan *plan) {
  uint64_t kernels = 0, share = MOST_LAUNCH_STEPS;
  EACH (routine, plan->image.routines)
    kernels += routine->routine->kind == ROUTINE_KERNEL;
  while (share > LEAST_LAUNCH_STEPS && share * kernels > plan->budget / 2)
    share /= 2;
  return share;
}

Runs interpret(Arena *arena, const FlowInput *input) {
  Plan plan = {.arena = arena,
               .budget = STEPS_FOR_A_PROGRAM + (uint64_t)STEPS_FOR_A_UNIT * input->units.count};
  Runs previous;
  image_link(&plan.image, &plan.scratch, input);
  find_rows(&plan.image);
  plan.image.steps_for_a_launch = share_for_a_launch(&plan);
  plan.outline = image_outline(&plan.image);
  EACH (routine, plan.image.routines) {
    if (routine->routine->kind == ROUTINE_INITIALIZER && routine->code->body->callees.count)
      plan.start = mix(plan.start, routine->outline);
    map_add(&plan.scratch, &plan.hashes, mix(routine->unit->source->key, routine->hash));
  }
  runs_decode(arena, input->previous, &previous);
  EACH_REF (run, previous.list)
    map_put(&plan.scratch, &plan.previous, run->key, run);
  EACH (routine, plan.image.routines)
    if (routine->routine->kind == ROUTINE_MAIN && routine->routine->sides & SIDE_HOST) {
      play_alone(&plan, SCENE_MAIN, routine);
      if (uses_first_parameter(routine->code->body))
        play_alone(&plan, SCENE_MAIN_ARGUMENTS, routine);
    }
  play_groups(&plan, false);
  play_groups(&plan, true);
  play_passed_calls(&plan);
  play_device_code(&plan, true);
  play_device_code(&plan, false);
  arena_release(&plan.scratch);
  return plan.runs;
}
