#include "analysis/flow/library/table.h"
#include "analysis/flow/library/allocations.h"
#include "analysis/flow/library/containers.h"
#include "analysis/flow/library/copies.h"
#include "analysis/flow/library/devices.h"
#include "analysis/flow/library/groups.h"
#include "analysis/flow/library/intrinsics.h"
#include "analysis/flow/library/launches.h"
#include "analysis/flow/library/numbers.h"
#include "analysis/flow/library/owners.h"
#include "analysis/flow/library/standard.h"
#include "analysis/flow/library/streams.h"
#include "analysis/flow/library/unknown.h"
#include "analysis/flow/machine/globals.h"
#include "base/strings.h"
#include <string.h>

/* Of the names that end in `*`, the first that fits counts. */
static const Chapter chapters[] = {
    {host_allocation_rows, false}, {standard_rows, false},       {number_rows, false},
    {container_rows, false},       {owner_rows, false},          {intrinsic_rows, false},
    {group_rows, false},           {cuda_allocation_rows, true}, {copy_rows, true},
    {stream_rows, true},           {launch_rows, true},          {device_rows, true},
};

static const LibraryRow unknown_row = {"", "", call_unknown_library, "", 0};

typedef struct {
  const char *start;
  const LibraryRow *row;
} Prefix;

typedef struct {
  Arena *arena;
  Map rows;
  LIST(Prefix) prefixes;
} Table;

static void add_names(Table *table, const char *scope, const LibraryRow *row) {
  Strings names = strings_split(table->arena, row->names, " ");
  EACH (name, names) {
    /* A name's own space is written as `~`. */
    char *whole = arena_printf(table->arena, "%s%s", scope, replace_all(table->arena, name, "~", " "));
    if (ends_with(whole, "*") && !ends_with(whole, "operator*"))
      PUSH(table->arena, table->prefixes,
           (Prefix){arena_strndup(table->arena, whole, strlen(whole) - 1), row});
    else
      map_put(table->arena, &table->rows, hash_string(whole), row);
  }
}

static void add_row(Table *table, const LibraryRow *row) {
  Strings scopes = strings_split(table->arena, row->scopes, " ");
  EACH (scope, scopes)
    add_names(table, scope, row);
  if (!scopes.count || ends_with(row->scopes, " "))
    add_names(table, "", row);
}

static const LibraryRow *row_named(Table *table, const char *name) {
  static const char *const editions[] = {"_ptds", "_ptsz", "_v2"};
  const LibraryRow *row = map_get(&table->rows, hash_string(name));
  for (size_t i = 0; i < COUNT_OF(editions) && !row; i++)
    if (ends_with(name, editions[i]))
      row = row_named(table, arena_strndup(table->arena, name, strlen(name) - strlen(editions[i])));
  EACH (prefix, table->prefixes)
    row = !row && starts_with(name, prefix.start) ? prefix.row : row;
  map_put(table->arena, &table->rows, hash_string(name), row = row ? row : &unknown_row);
  return row;
}

bool is_cuda_row(const LibraryRow *row) {
  static const LibraryRow *ends[COUNT_OF(chapters)];
  for (size_t i = 0; i < COUNT_OF(chapters); i++) {
    while (!ends[i] || ends[i]->run)
      ends[i] = ends[i] ? ends[i] + 1 : chapters[i].rows;
    if ((uintptr_t)row >= (uintptr_t)chapters[i].rows && (uintptr_t)row < (uintptr_t)ends[i])
      return chapters[i].is_cuda;
  }
  return false;
}

bool is_worth_a_visit(const Callee *callee, const LibraryRow *row) {
  return callee->kind == CALLS_KERNEL || (row && is_cuda_row(row) && strpbrk(row->roles, "kny"));
}

static void weigh_own_code(Image *image, Table *table, Linked *routine) {
  const Body *body = routine->code->body;
  const LibraryRow **rows = routine->code->rows =
      routine->code->rows ? routine->code->rows
                          : NEW_ARRAY(image->arena, const LibraryRow *, body->callees.count + 1);
  for (uint32_t i = 0; i < body->callees.count; i++) {
    const Callee *callee = &body->callees.items[i];
    if (callee->kind == CALLS_LIBRARY && !rows[i])
      rows[i] = row_named(table, callee->name);
    routine->calls_cuda |= callee->kind == CALLS_KERNEL || (rows[i] && is_cuda_row(rows[i]));
    routine->allocates |= rows[i] && is_cuda_row(rows[i]) && rows[i]->roles[0] == 'o' && rows[i]->variant;
    image->sets_attributes |= rows[i] && is_word_in("cudaFuncSetAttribute", rows[i]->names);
    image->registers_memory |= rows[i] && is_word_in("cudaHostRegister", rows[i]->names);
  }
  EACH_REF (global, body->globals)
    routine->names_symbols |= is_symbol_space(global->space) && routine->routine->kind != ROUTINE_INITIALIZER;
  routine->matters = routine->calls_cuda || routine->names_symbols;
}

static bool take_from_callees(const Image *image, Linked *routine) {
  bool mattered = routine->matters, called = routine->calls_cuda, allocated = routine->allocates;
  for (uint32_t i = 0; i < routine->code->body->callees.count; i++) {
    Linked *target = image_target(
        image, routine, i,
        routine->routine->spaces & SIDE_HOST && routine->routine->kind != ROUTINE_KERNEL ? SIDE_HOST
                                                                                         : SIDE_DEVICE);
    if (!target || target == routine)
      continue;
    target->has_callers = true;
    routine->matters |= target->matters;
    routine->allocates |= target->allocates;
    routine->calls_cuda |= target->calls_cuda && target->routine->kind != ROUTINE_KERNEL;
  }
  return mattered != routine->matters || called != routine->calls_cuda || allocated != routine->allocates;
}

void find_rows(Image *image) {
  Table table = {.arena = image->arena};
  for (size_t i = 0; i < COUNT_OF(chapters); i++)
    for (const LibraryRow *row = chapters[i].rows; row->run; row++)
      add_row(&table, row);
  EACH (routine, image->routines)
    weigh_own_code(image, &table, routine);
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    EACH (routine, image->routines)
      has_grown |= take_from_callees(image, routine);
  }
}
