/* A vector is held as the address of its elements and their number; an iterator as an address alone. */
#include "analysis/flow/library/containers.h"
#include "analysis/flow/checks/access.h"
#include "analysis/flow/checks/order.h"
#include "analysis/flow/library/allocations.h"
#include "analysis/flow/library/unknown.h"
#include "analysis/flow/machine/memory.h"
#include <string.h>

enum { LENGTH_AT = 8 };

typedef struct {
  Value self, elements, length;
  const CodeType *element;
  Storage storage;
} Vector;

static bool is_of_family(const CodeType *type, const char *family) {
  const char *found = strstr(type->name, family);
  return found && found + strlen(family) - 1 == strchr(type->name, '<');
}

/* False where the elements may lie anywhere, as with an allocator of the program's own. */
static bool open_vector(Call *call, uint32_t position, Vector *vector) {
  const CodeType *type = argument_type(call, position);
  bool is_device = is_of_family(type, "device_vector<"),
       is_host = is_of_family(type, "::host_vector<") || is_of_family(type, "::vector<");
  if (call->thread->lane || type->policy || !(is_device || is_host) || element_of(type)->size <= 0 ||
      element_of(type)->scalar == SCALAR_BOOL)
    return false;
  *vector = (Vector){.self = call->values[position],
                     .element = element_of(type),
                     .storage = is_device ? STORAGE_DEVICE_VECTOR : STORAGE_VECTOR};
  vector->elements = load_scalar(call->thread, vector->self, SCALAR_POINTER);
  vector->length = load_scalar(call->thread, plus(vector->self, LENGTH_AT), SCALAR_U64);
  vector->length.marks |= MARK_LENGTH;
  return true;
}

static bool open_self(Call *call, Vector *vector) {
  bool is_open = open_vector(call, 0, vector);
  if (!is_open)
    call_unknown_library(call);
  return is_open;
}

static Value bytes_of(Call *call, const Vector *vector, Value count) {
  Value bytes = arithmetic(call, OPERATION_MULTIPLY, count, known(vector->element->size));
  bytes.marks |= MARK_SIZE;
  bytes.origin = make_origin(ORIGIN_UNIT, (uint64_t)vector->element->size);
  return bytes;
}

static Value element_at(Call *call, const Vector *vector, Value index) {
  return arithmetic(call, OPERATION_ADD, vector->elements,
                    arithmetic(call, OPERATION_MULTIPLY, index, known(vector->element->size)));
}

static void store_vector(Call *call, const Vector *vector) {
  store_scalar(call->thread, vector->self, SCALAR_POINTER, vector->elements);
  store_scalar(call->thread, plus(vector->self, LENGTH_AT), SCALAR_U64, vector->length);
}

static bool is_plain_data(const Vector *vector) {
  return vector->element->is_trivial && (!vector->element->is_record || vector->element->is_library);
}

/* Elements that have constructors of their own start out unknown. */
static void allocate(Call *call, Vector *vector, Value length, bool is_cleared) {
  Object *object = new_buffer(
      call, vector->storage, bytes_of(call, vector, length),
      is_cleared && is_plain_data(vector) && !vector->element->is_record ? CELL_ZEROS : CELL_UNKNOWN);
  uint32_t wrappers;
  object->type = vector->element;
  object->life->holder = argument_site(call->thread, &call->callee->arguments.items[0], &wrappers, NULL);
  object->life->maker = vector->storage == STORAGE_VECTOR ? "std::vector" : "thrust::device_vector";
  vector->elements = address_in(object, 0);
  vector->length = length;
  store_vector(call, vector);
}

static void give_up_elements(Call *call, const Vector *vector) {
  Object *object = vector->elements.object;
  if (object && object->storage == STORAGE_DEVICE_VECTOR)
    wait_for_stream(call->thread, NULL);
  if (object && object->storage == vector->storage)
    end_life(call, object);
}

static void take_elements(Call *call, Vector *vector, Value source, Value length) {
  bool crosses = vector->storage == STORAGE_DEVICE_VECTOR ||
                 (source.object && source.object->storage == STORAGE_DEVICE_VECTOR);
  if (crosses)
    wait_for_stream(call->thread, NULL);
  allocate(call, vector, length, false);
  if (vector->element->is_trivial)
    copy_bytes(call->thread, vector->elements, source, bytes_of(call, vector, length));
  else
    escape(call->thread, source, false);
}

static Value address_in_iterator(Call *call, uint32_t position) {
  const Argument *argument = &call->callee->arguments.items[position];
  if (!argument->is_record && !argument->is_reference)
    return call->values[position];
  return argument_type(call, position)->size == scalar_size(SCALAR_POINTER)
             ? load_scalar(call->thread, call->values[position], SCALAR_POINTER)
             : opaque(1, 0);
}

static bool is_count(Call *call, uint32_t position) {
  return position < call->callee->arguments.count && !call->callee->arguments.items[position].is_address;
}

/* The arguments of a constructor, of `assign` or of `=`. */
static void fill_from_arguments(Call *call, Vector *vector) {
  Thread *thread = call->thread;
  uint32_t count = call->callee->arguments.count;
  Vector other;
  if (count == 1) {
    vector->elements = vector->length = known(0);
    store_vector(call, vector);
  } else if (open_vector(call, 1, &other)) {
    take_elements(call, vector, other.element->size == vector->element->size ? other.elements : opaque(1, 0),
                  other.length);
  } else if (is_of_family(argument_type(call, 1), "initializer_list<")) {
    take_elements(call, vector, load_scalar(thread, call->values[1], SCALAR_POINTER),
                  load_scalar(thread, plus(call->values[1], LENGTH_AT), SCALAR_U64));
  } else if (is_count(call, 1)) {
    bool has_value = count > 2 && !is_of_family(argument_type(call, 2), "allocator<");
    if (has_value)
      escape_held(thread, call->values[2], known(vector->element->size));
    allocate(call, vector, call->values[1], !has_value || is_number(number_at(call, 2), 0));
  } else {
    Value first = address_in_iterator(call, 1), last = count > 2 ? address_in_iterator(call, 2) : known(0);
    bool is_range = first.object && first.object == last.object &&
                    (!first.object->type || describe_type(first.object->type).size == vector->element->size);
    Value length = is_range
                       ? arithmetic(call, OPERATION_DIVIDE, arithmetic(call, OPERATION_SUBTRACT, last, first),
                                    known(vector->element->size))
                       : unknown_value(thread, SCALAR_U64, false);
    if (is_range && !call->callee->arguments.items[1].is_record && vector->storage == STORAGE_VECTOR)
      touch_on_host(thread, first, opaque(1, 0), READS);
    take_elements(call, vector, is_range ? first : opaque(1, 0), length);
  }
}

static void construct(Call *call) {
  Vector vector;
  if (open_self(call, &vector))
    fill_from_arguments(call, &vector);
}

/* It may keep its memory, so pointers into that stay good. */
static void assign(Call *call) {
  Vector vector;
  if (!open_self(call, &vector))
    return;
  escape(call->thread, vector.elements, false);
  fill_from_arguments(call, &vector);
  call->result = vector.self;
}

typedef enum { MOVES_INTO_NEW, MOVES_OVER_OLD, SWAPS } Handover;

static void hand_over(Call *call) {
  Vector to, from;
  if (!open_vector(call, 1, &from)) {
    call_unknown_library(call);
    return;
  }
  if (!open_self(call, &to))
    return;
  Vector left = call->row->variant == SWAPS ? to : (Vector){0};
  if (call->row->variant == MOVES_OVER_OLD)
    give_up_elements(call, &to);
  left.self = from.self;
  from.self = call->result = to.self;
  store_vector(call, &left);
  store_vector(call, &from);
}

static void destroy(Call *call) {
  Vector vector;
  if (open_vector(call, 0, &vector))
    give_up_elements(call, &vector);
}

static void resize(Call *call) {
  Vector vector;
  if (!open_self(call, &vector))
    return;
  Vector old = vector;
  Value length = number_at(call, 1);
  if (is_same_value(length, old.length))
    return;
  bool was_empty = is_number(old.length, 0);
  if (call->callee->arguments.count > 2)
    escape_held(call->thread, call->values[2], known(vector.element->size));
  if (was_empty && is_known(old.elements)) {
    allocate(call, &vector, length, call->callee->arguments.count == 2);
    return;
  }
  allocate(call, &vector, length, false);
  if (is_known(length) && is_known(old.length))
    copy_bytes(call->thread, vector.elements, old.elements,
               bytes_of(call, &vector, length.number < old.length.number ? length : old.length));
  escape_held(call->thread, is_known(length) && is_known(old.length) ? known(0) : old.elements, opaque(1, 0));
  if (old.elements.object)
    old.elements.object->size = unknown_value(call->thread, SCALAR_U64, false);
}

static void reserve(Call *call) {
  Vector vector;
  if (!open_self(call, &vector))
    return;
  Value length = vector.length;
  if (is_number(vector.elements, 0)) {
    allocate(call, &vector, number_at(call, 1), false);
    store_scalar(call->thread, plus(vector.self, LENGTH_AT), SCALAR_U64, length);
  } else if (vector.elements.object) {
    vector.elements.object->size = unknown_value(call->thread, SCALAR_U64, false);
  }
  if (vector.elements.object && vector.elements.object->life)
    vector.elements.object->life->has_loose_size = true;
}

static void grow(Thread *thread, Object *object, void *size) {
  bool is_sure = object->born_blind >= thread->blind && object->born_under == thread->guard && object->life;
  Value wanted = *(Value *)size;
  if (is_sure && object->life->has_loose_size && is_known(wanted) && is_known(object->size))
    object->size = wanted.number > object->size.number ? wanted : object->size;
  else
    object->size =
        is_sure && !object->life->has_loose_size ? wanted : unknown_value(thread, SCALAR_U64, false);
}

static void append(Call *call) {
  Thread *thread = call->thread;
  Vector vector;
  if (!open_self(call, &vector))
    return;
  if (is_number(vector.elements, 0))
    allocate(call, &vector, known(0), false);
  Value place = call->result = element_at(call, &vector, vector.length), size = known(vector.element->size);
  vector.length = plus(vector.length, 1);
  Value bytes = bytes_of(call, &vector, vector.length);
  each_target(thread, vector.elements, grow, &bytes);
  store_vector(call, &vector);
  const CodeType *given = argument_type(call, 1);
  if (call->callee->arguments.count == 2 && vector.element->is_trivial && given->size == size.number &&
      given->scalar == vector.element->scalar && given->id == vector.element->id &&
      vector.storage == STORAGE_VECTOR) {
    copy_between(thread, place, call->values[1], size.number, 1);
    return;
  }
  for (uint32_t i = 1; i < call->callee->arguments.count; i++)
    escape(thread,
           argument_type(call, i)->is_trivial && !argument_type(call, i)->is_record &&
                   argument_type(call, i)->scalar != SCALAR_POINTER
               ? known(0)
               : call->values[i],
           false);
  forget_bytes(thread, place, size, false);
}

static void clear(Call *call) {
  Vector vector;
  if (!open_self(call, &vector))
    return;
  store_scalar(call->thread, plus(vector.self, LENGTH_AT), SCALAR_U64, known(0));
  if (vector.elements.object && vector.elements.object->life)
    vector.elements.object->life->has_loose_size = true;
}

typedef enum { ASK_START, ASK_END, ASK_LAST, ASK_ELEMENT, ASK_LENGTH, ASK_EMPTINESS } Question;

static void answer_about(Call *call, const Vector *vector) {
  Question question = (Question)call->row->variant;
  if (question >= ASK_LENGTH) {
    call->result =
        question == ASK_LENGTH ? vector->length : arithmetic(call, OPERATION_EQUAL, vector->length, known(0));
    return;
  }
  Value index = question == ASK_START     ? known(0)
                : question == ASK_ELEMENT ? number_at(call, 1)
                                          : plus(vector->length, question == ASK_LAST ? -1 : 0);
  give_pointer(call, element_at(call, vector, index));
}

static void ask_vector(Call *call) {
  Vector vector;
  if (open_self(call, &vector))
    answer_about(call, &vector);
}

static void ask_array(Call *call) {
  const CodeType *type = argument_type(call, 0);
  if (element_of(type)->size > 0)
    answer_about(call, &(Vector){.elements = call->values[0],
                                 .length = {.number = type->count, .marks = MARK_LENGTH},
                                 .element = element_of(type)});
  else
    call_unknown_library(call);
}

/* std::size and its kin. */
static void ask_any(Call *call) {
  const CodeType *type = argument_type(call, 0);
  if (type->is_array || is_of_family(type, "::array<"))
    ask_array(call);
  else
    ask_vector(call);
}

static void ask_list(Call *call) {
  const CodeType *type = argument_type(call, 0);
  if (element_of(type)->size > 0)
    answer_about(call,
                 &(Vector){.elements = load_scalar(call->thread, call->values[0], SCALAR_POINTER),
                           .length = load_scalar(call->thread, plus(call->values[0], LENGTH_AT), SCALAR_U64),
                           .element = element_of(type)});
  else
    call_unknown_library(call);
}

static void give_text(Call *call) {
  if (call->thread->lane || argument_type(call, 0)->policy)
    call_unknown_library(call);
  else
    call->result = address_in(new_object_of(call->thread, STORAGE_TEXT,
                                            unknown_value(call->thread, SCALAR_U64, false), CELL_UNKNOWN),
                              0);
}

static void unwrap(Call *call) {
  if (call->callee->arguments.count == 1)
    give_pointer(call, address_in_iterator(call, 0));
  else
    call_unknown_library(call);
}

static void wrap(Call *call) {
  if (call->callee->arguments.count == 2 && argument_type(call, 0)->size == scalar_size(SCALAR_POINTER))
    store_scalar(call->thread, call->values[0], SCALAR_POINTER, address_in_iterator(call, 1));
  else
    call_unknown_library(call);
}

/* Of std::vector's iterator, whose first argument is the pointer that it wraps. */
static void step(Call *call) {
  const CodeType *element = element_of(element_of(argument_type(call, 0)));
  if (element->size <= 0 || !is_count(call, 1)) {
    call_unknown_library(call);
    return;
  }
  Value steps = arithmetic(call, OPERATION_MULTIPLY, call->values[1], known(call->row->variant));
  give_pointer(
      call, element_at(call, &(Vector){.elements = address_in_iterator(call, 0), .element = element}, steps));
}

#define VECTORS "std::vector:: thrust::device_vector:: thrust::host_vector:: thrust::detail::vector_base::"
#define QUESTIONS(scopes, ask)                                                                               \
  {scopes, "data begin cbegin front (elements)", ask, "", ASK_START},                                        \
      {scopes, "end cend", ask, "", ASK_END}, {scopes, "back", ask, "", ASK_LAST},                           \
      {scopes, "operator[] at", ask, "", ASK_ELEMENT}, {scopes, "size (length)", ask, "", ASK_LENGTH}, {     \
    scopes, "empty", ask, "", ASK_EMPTINESS                                                                  \
  }

const LibraryRow container_rows[] = {
    {VECTORS, "(construct) (copy)", construct, "", 0},
    {VECTORS, "(assign) assign operator=", assign, "", 0},
    {VECTORS, "(move)", hand_over, "", MOVES_INTO_NEW},
    {VECTORS, "(move-assign)", hand_over, "", MOVES_OVER_OLD},
    {VECTORS, "swap", hand_over, "", SWAPS},
    {VECTORS, "(destroy)", destroy, "", 0},
    {VECTORS, "resize", resize, "", 0},
    {VECTORS, "reserve", reserve, "", 0},
    {VECTORS, "push_back emplace_back", append, "", 0},
    {VECTORS, "clear", clear, "", 0},
    QUESTIONS(VECTORS, ask_vector),
    QUESTIONS("std::array:: cuda::std::array::", ask_array),
    QUESTIONS("std::initializer_list::", ask_list),
    QUESTIONS("std::", ask_any),
    {"std::basic_string::", "data c_str", give_text, "", 0},
    {"thrust::", "raw_pointer_cast device_pointer_cast", unwrap, "", 0},
    {"thrust::pointer:: thrust::device_ptr:: thrust::reference:: thrust::device_reference::", "get operator&",
     unwrap, "", 0},
    {"__gnu_cxx::__normal_iterator::", "operator* operator->", unwrap, "", 0},
    {"thrust::device_ptr:: __gnu_cxx::__normal_iterator::", "(construct)", wrap, "", 0},
    {"__gnu_cxx::__normal_iterator::", "operator+ operator[]", step, "", 1},
    {"__gnu_cxx::__normal_iterator::", "operator-", step, "", -1},
    {0},
};
