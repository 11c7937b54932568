/* A unique_ptr and a shared_ptr are held as their
 * address alone. A shared_ptr is never known to be the last. */
#include "analysis/flow/library/owners.h"
#include "analysis/flow/checks/access.h"
#include "analysis/flow/library/allocations.h"
#include "analysis/flow/library/unknown.h"
#include "analysis/flow/machine/memory.h"
#include <string.h>

static Value owned_by(Call *call, uint32_t position) {
  return load_scalar(call->thread, call->values[position], SCALAR_POINTER);
}

static const CodeType *deleter_of(const CodeType *owner) {
  return &owner->table[owner->policy];
}

static Linked *routine_named(Call *call, Id id) {
  return id ? image_find(call->thread->machine->image, top_frame(call->thread)->context->routine->unit, id,
                         side_of(call->thread))
            : NULL;
}

static void dispose(Call *call, Value pointer) {
  const CodeType *type = argument_type(call, 0), *element = element_of(type);
  if (!strstr(type->name, "unique_ptr<") || !pointer.object || is_foreign(pointer.object) ||
      call->thread->lane)
    return;
  if (type->policy) {
    call->sequel = routine_named(call, deleter_of(type)->call);
    call->sequel_values[0] = call->values[0];
    call->sequel_values[1] = pointer;
  } else if (element->destructor) {
    call->sequel = routine_named(call, element->destructor);
    call->sequel_values[0] = pointer;
  } else if (is_pageable(pointer.object->storage) || !describe_type(element).is_record) {
    /* For its own types, a program may specialise the default deleter. */
    release_as(call, pointer, element->is_array ? STORAGE_NEW_ARRAY : STORAGE_NEW);
  }
}

static Value pointer_given(Call *call) {
  const Argument *given = call->callee->arguments.count > 1 ? &call->callee->arguments.items[1] : NULL;
  if (!given || !argument_type(call, 1)->is_library || !(given->is_reference || given->is_record))
    return given ? call->values[1] : known(0);
  Value pointer = owned_by(call, 1);
  if (strstr(argument_type(call, 1)->name, "unique_ptr<"))
    store_scalar(call->thread, call->values[1], SCALAR_POINTER, known(0));
  return pointer;
}

static void construct(Call *call) {
  store_scalar(call->thread, call->values[0], SCALAR_POINTER, pointer_given(call));
}

static void replace(Call *call) {
  Value pointer = pointer_given(call), old = owned_by(call, 0);
  store_scalar(call->thread, call->values[0], SCALAR_POINTER, pointer);
  dispose(call, old);
  call->result = call->values[0];
}

static void destroy(Call *call) {
  dispose(call, owned_by(call, 0));
}

static void adopt(Call *call) {
  give_pointer(call, call->values[0]);
}

static void make(Call *call) {
  const CodeType *held = element_of(&call->body->types.items[call->callee->result_type]),
                 *element = held->is_array ? element_of(held) : held;
  if (call->thread->lane || element->is_record || element->size <= 0) {
    call_unknown_library(call);
    return;
  }
  Value size = arithmetic(call, OPERATION_MULTIPLY, held->is_array ? number_at(call, 0) : known(1),
                          known(element->size));
  Object *object = new_buffer(call, held->is_array ? STORAGE_NEW_ARRAY : STORAGE_NEW, size, CELL_UNKNOWN);
  object->type = element;
  give_pointer(call, address_in(object, 0));
}

static void get(Call *call) {
  call->result = owned_by(call, 0);
}

static void test(Call *call) {
  call->result = as_condition(terms_of(call->thread), owned_by(call, 0));
}

static void let_go(Call *call) {
  get(call);
  store_scalar(call->thread, call->values[0], SCALAR_POINTER, known(0));
}

static void index_into(Call *call) {
  int64_t size = call->body->types.items[call->callee->result_type].size;
  Value offset = size > 0 ? arithmetic(call, OPERATION_MULTIPLY, number_at(call, 1), known(size))
                          : unknown_value(call->thread, SCALAR_I64, false);
  call->result = arithmetic(call, OPERATION_ADD, owned_by(call, 0), offset);
}

#define OWNERS "std::unique_ptr:: std::shared_ptr:: std::__shared_ptr:: std::__shared_ptr_access::"

const LibraryRow owner_rows[] = {
    {OWNERS, "(construct) (copy) (move)", construct, "", 0},
    {OWNERS, "(assign) (move-assign) operator= reset", replace, "", 0},
    {OWNERS, "(destroy)", destroy, "", 0},
    {OWNERS, "(adopt)", adopt, "", 0},
    {OWNERS, "get operator-> operator*", get, "", 0},
    {OWNERS, "operator~bool", test, "", 0},
    {OWNERS, "release", let_go, "", 0},
    {OWNERS, "operator[]", index_into, "", 0},
    {"std::", "make_unique make_shared", make, "", 0},
    {0},
};
