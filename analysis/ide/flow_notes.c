#include "analysis/ide/flow_notes.h"

#include "analysis/findings/syntax.h"
#include "analysis/ide/kernel.h"
#include "analysis/rules/phrases.h"
#include "analysis/rules/witness.h"
#include "analysis/source/wording.h"
#include "base/strings.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_NOTES = 4 };

typedef struct {
  Check check; /* for its phrases */
  const Analysis *analysis;
  Mention mention;
  Strings notes;
} Notes;

static const char *place_text(Notes *notes, Span span) {
  return span_label(notes->check.arena, notes->analysis->sources, notes->analysis->project->root, span);
}

static void add_part(Notes *notes, Strings *parts, const char *deed, Span span) {
  if (span.path)
    PUSH(notes->check.arena, *parts,
         arena_printf(notes->check.arena, "%s at %s", deed, place_text(notes, span)));
}

static void add_sentence(Notes *notes, Witness witness, const char *subject, Strings parts) {
  Arena *arena = notes->check.arena;
  const char *assumed = assumptions_phrase(&notes->check, witness), *text = strings_join(arena, parts, " · ");
  strings_add(arena, &notes->notes,
              *assumed ? arena_printf(arena, "%s %s (%s)", subject, text, assumed)
                       : arena_printf(arena, "%s %s", subject, text));
}

static bool has_pointed_to(Notes *notes, Witness buffer) {
  const Entity *entity = notes->mention.entity;
  Arena *scratch = &notes->check.scratch;
  EACH (site, buffer.event->other) {
    Span span = site_span(buffer, site);
    if (!span.path || !ends_with(span_text(scratch, notes->analysis->sources, span), entity->name))
      continue;
    Mention named = mention_at(scratch, notes->analysis, span.path, span.end - 1);
    if (named.entity && named.entity->id == entity->id &&
        span_equal(named.entity->declaration, entity->declaration))
      return true;
  }
  return false;
}

static void describe_buffer(Notes *notes, Witness witness) {
  Check *check = &notes->check;
  const Pointer *buffer = witness.event->first;
  Span holder = site_span(witness, buffer->holder);
  Strings parts = {0};
  PUSH(check->arena, parts, memory_phrase(check, buffer));
  if (amount_is_known(&buffer->size))
    PUSH(check->arena, parts,
         buffer->element.size > 1 ? arena_printf(check->arena, "%s, %s", size_phrase(check, buffer),
                                                 amount_phrase(check, &buffer->size))
                                  : size_phrase(check, buffer));
  add_part(notes, &parts, "allocated", holder.path ? holder : origin_span(witness, buffer));
  add_part(notes, &parts, "last written", site_span(witness, buffer->sent));
  add_part(notes, &parts, "freed", site_span(witness, buffer->freed));
  add_sentence(notes, witness, "Points to", parts);
}

static void describe_launch(Notes *notes, Witness witness) {
  Check *check = &notes->check;
  const Event *event = witness.event;
  Strings parts = {0};
  PUSH(check->arena, parts,
       arena_printf(check->arena, "a grid of %s", shape_phrase(check, event, AMOUNT_GRID_X)));
  PUSH(check->arena, parts,
       arena_printf(check->arena, "blocks of %s", shape_phrase(check, event, AMOUNT_BLOCK_X)));
  PUSH(check->arena, parts,
       amount_is(event->amounts[AMOUNT_COUNT], 0)
           ? "no dynamic shared memory"
           : arena_printf(check->arena, "%s of dynamic shared memory",
                          amount_phrase(check, event->amounts[AMOUNT_COUNT])));
  if (event->first->storage == STORAGE_STREAM)
    add_part(notes, &parts, "the stream that is created", origin_span(witness, event->first));
  else
    PUSH(check->arena, parts,
         event->first->storage == STORAGE_NULL ? "the default stream" : "a stream that is not known");
  add_sentence(notes, witness, "This launch has", parts);
}

static double waste_of(const Event *pattern) {
  return pattern ? (double)amount_at(pattern->amounts[AMOUNT_VALUE], 0) /
                       (double)amount_at(pattern->amounts[AMOUNT_LIMIT], 0)
                 : 0;
}

static void describe_worst_accesses(Notes *notes) {
  Arena *arena = notes->check.arena;
  Witness global = {0}, shared = {0};
  EACH (program, notes->analysis->programs)
    EACH (witness, program->flow->witnesses[EVENT_PATTERN]) {
      Witness *worst = is_shared_memory(witness.event->first->storage) ? &shared : &global;
      if (waste_of(witness.event) > waste_of(worst->event) && is_in_kernel(witness, notes->mention))
        *worst = witness;
    }
  if (global.event)
    PUSH(arena, notes->notes,
         arena_printf(
             arena, "Its worst global access, at %s, touches %s for a warp where %" PRId64 " would do",
             place_text(notes, event_span(global)),
             count_text(arena, amount_at(global.event->amounts[AMOUNT_VALUE], 0), "sector", "sectors"),
             amount_at(global.event->amounts[AMOUNT_LIMIT], 0)));
  if (shared.event)
    PUSH(
        arena, notes->notes,
        arena_printf(arena, "Its worst shared access, at %s, takes %s for a warp",
                     place_text(notes, event_span(shared)),
                     count_text(arena, amount_at(shared.event->amounts[AMOUNT_VALUE], 0), "pass", "passes")));
}

static void describe_in(Notes *notes, const Program *program) {
  const Entity *entity = notes->mention.entity;
  notes->check.program = program;
  if (!entity || entity->kind == ENTITY_KERNEL) {
    EACH (witness, program->flow->witnesses[EVENT_LAUNCH])
      if (span_contains(event_span(witness), notes->mention.span))
        describe_launch(notes, witness);
  } else if (!entity->is_library && !entity_is_function(entity)) {
    EACH (witness, program->flow->witnesses[EVENT_BUFFER])
      if (notes->notes.count <= MOST_NOTES && has_pointed_to(notes, witness))
        describe_buffer(notes, witness);
  }
}

Strings flow_notes(Arena *arena, const Analysis *analysis, Mention mention) {
  Notes notes = {
      {.arena = arena, .project = analysis->project, .sources = analysis->sources}, analysis, mention, {0}};
  EACH (program, analysis->programs)
    describe_in(&notes, program);
  if (notes.notes.count > MOST_NOTES) {
    notes.notes.count = MOST_NOTES;
    PUSH(arena, notes.notes, "And others");
  }
  if (mention.entity && mention.entity->kind == ENTITY_KERNEL)
    describe_worst_accesses(&notes);
  arena_release(&notes.check.scratch);
  return notes.notes;
}

Span launch_shape_at(Arena *arena, const Analysis *analysis, Path path, uint32_t offset) {
  EACH (program, analysis->programs)
    EACH (witness, program->flow->witnesses[EVENT_LAUNCH]) {
      Span launch = event_span(witness);
      if (!span_touches(launch, path, offset) || launch.in_macro)
        continue;
      const char *text = span_text(arena, analysis->sources, launch), *begin = strstr(text, "<<<"),
                 *end = begin ? strstr(begin, ">>>") : NULL;
      Span shape = launch;
      shape.begin += end ? (uint32_t)(begin - text) : 0;
      shape.end = launch.begin + (end ? (uint32_t)(end + strlen(">>>") - text) : 0);
      if (end && span_touches(shape, path, offset))
        return shape;
    }
  return (Span){0};
}
