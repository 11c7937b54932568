#include "analysis/findings/silence.h"

static Hash module_state(const Check *check, const Module *module) {
  const Program *program = check->program;
  Hash state = hash_combine(hash_bytes(module->reach, module->facts->functions.count), module->version);
  for (uint32_t i = 0; i < module->facts->variables.count; i++)
    state = hash_combine(state, module->copies[i] ? module->copies[i]->effects : 0);
  if (map_get(&program->flow->transfers, POINTER_KEY(module)))
    state = hash_combine(state, program->flow->serial);
  return hash_combine(state, program->outline);
}

void silence_begin(Check *check, const Silence *previous) {
  const Program *program = check->program;
  Silence *silence = check->silence = NEW(check->arena, Silence);
  EACH (module, program->modules) {
    Hash state = module_state(check, module);
    if (previous && map_get(&previous->modules, state))
      map_add(check->arena, &silence->modules, state);
    else
      PUSH(&check->scratch, check->modules, module);
  }
  silence->state = hash_combine(hash_combine(program->outline, program->flow->serial),
                                check->is_indexed && program->is_whole);
  check->earlier_silence = previous && previous->state == silence->state ? previous : NULL;
  for (EventKind kind = 0; kind < EVENT_KIND_COUNT; kind++) {
    uint32_t count = program->flow->witnesses[kind].count;
    silence->events[kind] = NEW_ARRAY(check->arena, bool, count);
    for (uint32_t i = 0; i < count; i++)
      silence->events[kind][i] = true;
  }
}

void silence_end(Check *check) {
  Map blamed = {0};
  EACH (finding, check->findings) {
    map_add(&check->scratch, &blamed, POINTER_KEY(finding->span.path));
    EACH (note, finding->notes)
      map_add(&check->scratch, &blamed, POINTER_KEY(note.span.path));
  }
  EACH (module, check->modules) {
    bool is_silent = true;
    EACH_REF (file, module->facts->files)
      is_silent = is_silent && !map_get(&blamed, POINTER_KEY(file->path));
    if (is_silent)
      map_add(check->arena, &check->silence->modules, module_state(check, module));
  }
  if (check->has_rival_layouts)
    check->silence->modules = (Map){0};
}
