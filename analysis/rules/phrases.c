#include "analysis/rules/phrases.h"

#include "analysis/edits/arguments.h"
#include "analysis/findings/syntax.h"
#include "analysis/source/wording.h"
#include "base/strings.h"

#include <inttypes.h>

enum { LONGEST_NAME = 48, MOST_ASSUMPTIONS = 4 };

static const char *as_name(Check *check, Span span) {
  const char *text = span.path && !span.in_macro ? span_text(check->arena, check->sources, span) : "";
  return *text && strlen(text) <= LONGEST_NAME && !strpbrk(text, "\r\n") ? text : NULL;
}

static const char *pointer_text(Check *check, Witness witness, Site site) {
  Span span = site.place.end ? site_span(witness, site) : (Span){0};
  return span.in_macro ? NULL : as_name(check, bare_pointer(check, span).core);
}

/* The `p` of `p = (float *)malloc(n)`, or of `std::vector<float> p(n)`. */
static const char *assigned_name(Check *check, Span born) {
  const Text *text = source_text(check->sources, born.path);
  if (born.begin > text->length)
    return NULL;
  Tokens line = lex_code(&check->scratch, text->bytes, text_line_start(text, text_line_of(text, born.begin)),
                         born.begin);
  for (uint32_t i = line.count; i > 1 && !token_is(line.items[i - 1], ";"); i--)
    if (token_is(line.items[i - 1], "=") && line.items[i - 2].kind == TOKEN_IDENTIFIER)
      return token_text(check->arena, line.items[i - 2]);
  return NULL;
}

const char *buffer_name(Check *check, Witness witness, const Pointer *pointer) {
  if (*pointer->name && pointer->storage != STORAGE_STRING)
    return pointer->name;
  bool is_vector = pointer->storage == STORAGE_VECTOR || pointer->storage == STORAGE_DEVICE_VECTOR;
  const char *name = (amount_is(&pointer->offset, 0) && !is_vector) || !pointer->object
                         ? pointer_text(check, witness, pointer->argument)
                         : NULL;
  name = name ? name : pointer_text(check, witness, pointer->holder);
  name =
      name || !is_pageable(pointer->storage) ? name : assigned_name(check, site_span(witness, pointer->born));
  return name ? name : pointer_text(check, witness, pointer->argument);
}

const char *buffer_label(Check *check, Witness witness, const Pointer *pointer) {
  const char *name = buffer_name(check, witness, pointer);
  return name ? arena_printf(check->arena, "'%s'", name) : pointer->object ? "the buffer" : "the pointer";
}

const char *element_label(Check *check, Witness witness, const Pointer *pointer) {
  const char *name = buffer_name(check, witness, pointer);
  if (!amount_is_known(&pointer->offset))
    return arena_printf(check->arena, "an element of %s", buffer_label(check, witness, pointer));
  int64_t offset = amount_at(&pointer->offset, 0), size = pointer->element.size, row = pointer->row_bytes;
  if (!name || size <= 0 || offset % size || (pointer->variable && amount_is(&pointer->size, size)))
    return !offset && name ? buffer_label(check, witness, pointer)
                           : arena_printf(check->arena, "byte %" PRId64 " of %s", offset,
                                          buffer_label(check, witness, pointer));
  return row > 0 && offset >= 0 ? arena_printf(check->arena, "%s[%" PRId64 "][%" PRId64 "]", name,
                                               offset / row, offset % row / size)
                                : arena_printf(check->arena, "%s[%" PRId64 "]", name, offset / size);
}

const char *amount_phrase(Check *check, const Amount *bytes) {
  return amount_is_known(bytes) ? bytes_text(check->arena, amount_at(bytes, 0))
                                : "a number of bytes that is not known";
}

const char *size_phrase(Check *check, const Pointer *pointer) {
  int64_t size = amount_is_known(&pointer->size) ? amount_at(&pointer->size, 0) : UNKNOWN,
          element = pointer->element.size;
  return size > 0 && element > 1 && size % element == 0
             ? arena_printf(check->arena, "%s of %s",
                            count_text(check->arena, size / element, "element", "elements"),
                            pointer->element.name)
             : amount_phrase(check, &pointer->size);
}

const char *memory_phrase(Check *check, const Pointer *pointer) {
  static const char *const phrases[STORAGE_COUNT] = {
      [STORAGE_LOCAL] = "a local variable of the host",
      [STORAGE_TEMPORARY] = "a temporary of the host",
      [STORAGE_GLOBAL] = "a host variable",
      [STORAGE_STRING] = "a string literal of the host",
      [STORAGE_NEW] = "host memory from new",
      [STORAGE_NEW_ARRAY] = "host memory from new[]",
      [STORAGE_VECTOR] = "the host memory of a vector",
      [STORAGE_TEXT] = "the host memory of a std::string",
      [STORAGE_STAND_IN] = "a device variable",
      [STORAGE_SYMBOL] = "a device variable",
      [STORAGE_DEVICE_VECTOR] = "the device memory of a Thrust vector",
      [STORAGE_PRIVATE] = "a thread's local memory",
      [STORAGE_SHARED] = "shared memory",
      [STORAGE_DYNAMIC_SHARED] = "dynamic shared memory",
  };
  const char *space = pointer->storage == STORAGE_PINNED    ? "pinned"
                      : pointer->storage == STORAGE_MANAGED ? "managed"
                      : pointer->storage == STORAGE_DEVICE  ? "device"
                                                            : "host";
  return phrases[pointer->storage] ? phrases[pointer->storage]
         : *pointer->maker         ? arena_printf(check->arena, "%s memory from %s", space, pointer->maker)
                                   : arena_printf(check->arena, "%s memory", space);
}

static uint32_t axes_in_use(const Event *event, AmountKind first_axis, const uint32_t index[3]) {
  uint32_t axes = 3;
  while (axes > 1 && !index[axes - 1] &&
         (!amount_is_known(event->amounts[first_axis + axes - 1]) ||
          amount_is(event->amounts[first_axis + axes - 1], 1)))
    axes--;
  return axes;
}

static const char *index_text(Arena *arena, const uint32_t index[3], uint32_t axes) {
  return axes == 1   ? arena_printf(arena, "%u", index[0])
         : axes == 2 ? arena_printf(arena, "(%u, %u)", index[0], index[1])
                     : arena_printf(arena, "(%u, %u, %u)", index[0], index[1], index[2]);
}

const char *thread_label(Check *check, const Event *event, Actor actor) {
  if (!actor.is_thread)
    return actor.is_host ? "the host" : "device code";
  const char *thread =
      index_text(check->arena, actor.thread, axes_in_use(event, AMOUNT_BLOCK_X, actor.thread));
  bool is_in_first_block = !(actor.block[0] | actor.block[1] | actor.block[2]);
  bool names_block =
      !is_in_first_block || memcmp(event->actor.block, event->rival.block, sizeof actor.block) != 0;
  return names_block ? arena_printf(check->arena, "thread %s of block %s", thread,
                                    index_text(check->arena, actor.block,
                                               axes_in_use(event, AMOUNT_GRID_X, actor.block)))
                     : arena_printf(check->arena, "thread %s", thread);
}

const char *shape_phrase(Check *check, const Event *event, AmountKind first_axis) {
  Strings extents = {0};
  uint32_t axes = 3;
  while (axes > 1 && amount_is(event->amounts[first_axis + axes - 1], 1))
    axes--;
  for (uint32_t axis = 0; axis < axes; axis++) {
    const Amount *extent = event->amounts[first_axis + axis];
    PUSH(check->arena, extents,
         amount_is_known(extent) ? arena_printf(check->arena, "%" PRId64, amount_at(extent, 0)) : "?");
  }
  return strings_join(check->arena, extents, " x ");
}

const char *kernel_name(Check *check, Witness witness) {
  const char *name = as_name(check, site_span(witness, witness.event->kernel));
  const Routine *routine = site_routine(witness, witness.event->kernel).routine;
  return name ? name : routine ? routine->name : NULL;
}

const char *assumptions_phrase(Check *check, Witness witness) {
  Strings parts = {0};
  if (witness.event->kind == EVENT_RACE && is_shared_memory(witness.event->first->storage))
    return ""; /* it rests on the block alone, which the launch's note gives */
  EACH (assumption, witness.event->assumptions) {
    const char *name = assumption.name.place.end ? as_name(check, site_span(witness, assumption.name)) : NULL;
    if (parts.count < MOST_ASSUMPTIONS)
      strings_add(check->arena, &parts,
                  arena_printf(check->arena, "%s%s %" PRId64, name ? name : "a run-time value",
                               name ? " =" : " of", assumption.number));
  }
  return parts.count ? arena_printf(check->arena, "with %s", strings_join(check->arena, parts, ", ")) : "";
}
