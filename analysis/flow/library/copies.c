/* Roles: d the destination, f the source, n bytes, k the kind, s a stream, v a value, h rows, D and F the two
 * pitches, y a symbol, x an offset into it, o where a result goes. */
#include "analysis/flow/library/copies.h"
#include "analysis/flow/checks/garbage.h"
#include "analysis/flow/checks/order.h"
#include "analysis/flow/library/streams.h"
#include "analysis/flow/library/unknown.h"
#include "analysis/flow/machine/memory.h"

enum { MOST_SENT = 4 };

static Value symbol_of(Call *call) {
  Value symbol = value_as(call, 'y');
  if (symbol.object && symbol.object->storage == STORAGE_STAND_IN)
    symbol.object = symbol.object->twin;
  return symbol;
}

static bool is_symbol(Value value) {
  return value.object && value.object->global &&
         (value.object->storage == STORAGE_SYMBOL || value.object->storage == STORAGE_MANAGED);
}

static bool is_seen_by_device(const Object *object) {
  return object && !is_foreign(object) &&
         (!is_pageable(object->storage) || (object->life && object->life->is_registered));
}

/* The pointer in the variable, where the argument is the address of one. */
static bool describe_held(Draft *draft, Call *call, char role) {
  const Argument *argument = argument_as(call, role);
  Value address = value_as(call, role);
  const CodeType *type = argument ? &call->body->types.items[argument->type] : NULL;
  if (!type || type->scalar != SCALAR_POINTER || type->is_array ||
      (role == 'y' ? !argument->is_reference : argument->extent != type->size) || !address.object ||
      !(is_pageable(address.object->storage) || is_foreign(address.object)))
    return false;
  draft->event->held = describe_pointer(draft, read_cell(call->thread, address, SCALAR_POINTER));
  draft->event->held->pointee = describe_type(element_of(type));
  draft->event->held->argument = argument_site(call->thread, argument, &draft->event->held->wrappers, NULL);
  return true;
}

static void record_transfer(Call *call, EventKind kind, Value destination, Value source) {
  Draft draft;
  if (!begin_call_event(&draft, call, kind))
    return;
  if (kind != EVENT_QUERY)
    draft.event->first = pointer_argument(&draft, call, kind == EVENT_UPLOAD ? 'y' : 'd', destination);
  if (kind != EVENT_SET)
    draft.event->second = pointer_argument(&draft, call, argument_as(call, 'f') ? 'f' : 'y', source);
  if (argument_as(call, 'y'))
    describe_held(&draft, call, 'y');
  else if (!describe_held(&draft, call, 'd'))
    describe_held(&draft, call, 'f');
  static const char roles[] = {[AMOUNT_COUNT] = 'n',       [AMOUNT_OFFSET] = 'x', [AMOUNT_DIRECTION] = 'k',
                               [AMOUNT_VALUE] = 'v',       [AMOUNT_ROWS] = 'h',   [AMOUNT_FIRST_PITCH] = 'D',
                               [AMOUNT_SECOND_PITCH] = 'F'};
  for (size_t i = 0; i < COUNT_OF(roles); i++)
    amount_argument(&draft, call, (AmountKind)i, roles[i]);
  if (kind == EVENT_COPY && !argument_as(call, 'k'))
    add_amount(&draft, AMOUNT_DIRECTION, known(call->row->variant));
  finish_event(&draft);
}

static void mark_used(Thread *thread, Object *object, void *unused) {
  if (object->life)
    object->life->is_used_by_cuda = true;
}

static void mark_filled(Thread *thread, Object *object, void *unused) {
  int device = current_device(thread);
  object->is_written = true;
  if (object->twin)
    object->twin->is_written = true;
  if (!object->life)
    return;
  object->life->filled = object->life->written = spot_of(thread);
  object->life->uploaded_on |= device >= 0 && device < 32 && !thread->blind ? 1U << device : UINT32_MAX;
}

typedef struct {
  Call *call;
  Value destination;
  int count;
} Sending;

static void record_sent(Thread *thread, Object *object, void *data) {
  Sending *sending = data;
  Draft draft;
  if (object->storage != STORAGE_STAND_IN || ++sending->count > MOST_SENT ||
      !begin_event(&draft, thread, EVENT_SENT, object->serial))
    return;
  draft.event->first = pointer_argument(&draft, sending->call, 'f', address_in(object, 0));
  draft.event->second = pointer_argument(&draft, sending->call, 'y', sending->destination);
  finish_event(&draft);
}

static void order_transfer(Call *call, Value destination, Value source, Value size) {
  Thread *thread = call->thread;
  Stream *stream = stream_argument(call);
  bool has_rows = argument_as(call, 'h') != NULL;
  start_work(thread, stream);
  if (is_seen_by_device(source.object))
    work_touches_bytes(thread, stream, source, has_rows ? known(1) : size, READS);
  if (is_seen_by_device(destination.object))
    work_touches_bytes(thread, stream, destination, has_rows ? known(1) : size, WRITES);
  /* What lands in pageable memory is there when the call returns. A memset of device memory never waits. */
  bool is_set = argument_as(call, 'v') && destination.object && is_on_device(destination.object->storage);
  if (argument_as(call, 's')
          ? !is_seen_by_device(destination.object) && !is_number(value_as(call, 'k'), HOST_TO_DEVICE)
          : !is_set)
    wait_for_stream(thread, stream);
}

static bool is_unwritten(Value source) {
  return source.object && source.object->storage == STORAGE_DEVICE && !source.object->is_written &&
         !source.object->is_blamed && !source.object->life->is_freed;
}

static bool overruns(Value address, Value size) {
  return address.object && !address.term && is_known(size) && is_known(address.object->size) &&
         size.number > address.object->size.number - address.number;
}

static void move_bytes(Call *call, Value destination, Value source) {
  Thread *thread = call->thread;
  Value size = argument_as(call, 'h') ? opaque(1, 0) : value_as(call, 'n');
  bool is_to_host = destination.object && !is_on_device(destination.object->storage);
  order_transfer(call, destination, source, size);
  if (source.object && destination.object && !is_to_host)
    each_held_target(thread, source, size, record_sent, &(Sending){call, destination, 0});
  if (overruns(destination, size) || overruns(source, size) || is_capturing(thread)) {
    escape_held(thread, source, size);
    escape(thread, destination, false);
  } else if (is_to_host && is_unwritten(source) && !is_number(size, 0)) {
    Cell contents = unknown_contents(thread, false);
    contents.value = unwritten_value(thread, source, contents.value, false);
    fill_bytes(thread, destination, size, contents);
  } else {
    copy_bytes(thread, destination, source, size);
  }
  each_target(thread, source, mark_used, NULL);
  each_target(thread, destination, mark_used, NULL);
  each_target(thread, destination, mark_filled, NULL);
}

/* With the two sides swapped, the call fails, and what it should have filled is no further fault. */
static bool is_swapped(Call *call, Value destination, Value source) {
  Value kind = argument_as(call, 'k') ? value_as(call, 'k') : known(call->row->variant);
  return is_number(kind, HOST_TO_DEVICE) && source.object && is_on_device(source.object->storage) &&
         !is_seen_by_device(destination.object);
}

/* `&p` for `p` misses the buffer that was meant. */
static void excuse_held(Call *call, char role) {
  const Argument *argument = argument_as(call, role);
  if (argument && argument->extent == scalar_size(SCALAR_POINTER) && value_as(call, role).object)
    each_held_target(call->thread, value_as(call, role), known(argument->extent), mark_filled, NULL);
}

static void copy(Call *call) {
  Value destination = value_as(call, 'd'), source = value_as(call, 'f');
  if (call->thread->lane) {
    call_unknown_library(call);
    return;
  }
  record_transfer(call, EVENT_COPY, destination, source);
  excuse_held(call, 'd');
  if (is_swapped(call, destination, source))
    escape(call->thread, source, false);
  move_bytes(call, destination, source);
}

static void set(Call *call) {
  Thread *thread = call->thread;
  Value destination = value_as(call, 'd'), size = argument_as(call, 'h') ? opaque(1, 0) : value_as(call, 'n');
  if (thread->lane) {
    call_unknown_library(call);
    return;
  }
  record_transfer(call, EVENT_SET, destination, known(0));
  excuse_held(call, 'd');
  order_transfer(call, destination, known(0), size);
  bool is_cleared = is_number(value_as(call, 'v'), 0) && destination.object &&
                    !is_pageable(destination.object->storage) && !is_capturing(thread);
  fill_bytes(thread, destination, size,
             is_cleared ? (Cell){.kind = CELL_ZEROS} : unknown_contents(thread, false));
  each_target(thread, destination, mark_filled, NULL);
}

static void upload(Call *call) {
  Value symbol = symbol_of(call);
  record_transfer(call, EVENT_UPLOAD, symbol, value_as(call, 'f'));
  if (!is_symbol(symbol))
    forget_symbols(call->thread);
  move_bytes(call,
             is_symbol(symbol) ? arithmetic(call, OPERATION_ADD, symbol, value_as(call, 'x')) : opaque(1, 0),
             value_as(call, 'f'));
}

static void download(Call *call) {
  Value symbol = symbol_of(call);
  record_transfer(call, EVENT_DOWNLOAD, value_as(call, 'd'), symbol);
  move_bytes(call, value_as(call, 'd'),
             is_symbol(symbol) ? arithmetic(call, OPERATION_ADD, symbol, value_as(call, 'x')) : opaque(1, 0));
}

/* A graph's node copies at some other time. */
static void plan_upload(Call *call) {
  record_transfer(call, EVENT_UPLOAD, symbol_of(call), value_as(call, 'f'));
  call_unknown_cuda(call);
}

static void plan_download(Call *call) {
  record_transfer(call, EVENT_DOWNLOAD, value_as(call, 'd'), symbol_of(call));
  call_unknown_cuda(call);
}

static void locate(Call *call) {
  Value symbol = symbol_of(call);
  record_transfer(call, EVENT_QUERY, known(0), symbol);
  if (!is_symbol(symbol))
    forget_symbols(call->thread);
  set_output(call, 'o', SCALAR_POINTER,
             is_symbol(symbol) ? symbol : unknown_value(call->thread, SCALAR_POINTER, false));
}

static void measure(Call *call) {
  Value symbol = symbol_of(call);
  record_transfer(call, EVENT_QUERY, known(0), symbol);
  Value size = is_symbol(symbol) ? symbol.object->size : unknown_value(call->thread, SCALAR_U64, false);
  size.marks |= MARK_SIZE;
  set_output(call, 'o', SCALAR_U64, size);
}

const LibraryRow copy_rows[] = {
    {"", "cudaMemcpy", copy, "dfnk", 0},
    {"", "cudaMemcpyAsync", copy, "dfnks", 0},
    {"", "cudaMemcpy2D", copy, "dDfFnhk", 0},
    {"", "cudaMemcpy2DAsync", copy, "dDfFnhks", 0},
    {"", "cudaMemcpyPeer", copy, "d.f.n", DEFAULT_DIRECTION},
    {"", "cudaMemcpyPeerAsync", copy, "d.f.ns", DEFAULT_DIRECTION},
    {"", "cuMemcpy", copy, "dfn", DEFAULT_DIRECTION},
    {"", "cuMemcpyAsync", copy, "dfns", DEFAULT_DIRECTION},
    {"", "cuMemcpyHtoD", copy, "dfn", HOST_TO_DEVICE},
    {"", "cuMemcpyHtoDAsync", copy, "dfns", HOST_TO_DEVICE},
    {"", "cuMemcpyDtoH", copy, "dfn", DEVICE_TO_HOST},
    {"", "cuMemcpyDtoHAsync", copy, "dfns", DEVICE_TO_HOST},
    {"", "cuMemcpyDtoD", copy, "dfn", DEVICE_TO_DEVICE},
    {"", "cuMemcpyDtoDAsync", copy, "dfns", DEVICE_TO_DEVICE},
    {"", "cudaMemset cuMemsetD8", set, "dvn", 0},
    {"", "cudaMemsetAsync cuMemsetD8Async", set, "dvns", 0},
    {"", "cudaMemset2D", set, "dDvnh", 0},
    {"", "cudaMemset2DAsync", set, "dDvnhs", 0},
    {"", "cudaMemcpyToSymbol", upload, "yfnxk", 0},
    {"", "cudaMemcpyToSymbolAsync", upload, "yfnxks", 0},
    {"", "cudaMemcpyFromSymbol", download, "dynxk", 0},
    {"", "cudaMemcpyFromSymbolAsync", download, "dynxks", 0},
    {"", "cudaGraphAddMemcpyNodeToSymbol", plan_upload, "....yfnxk", 0},
    {"", "cudaGraphAddMemcpyNodeFromSymbol", plan_download, "....dynxk", 0},
    {"", "cudaGraphMemcpyNodeSetParamsToSymbol", plan_upload, ".yfnxk", 0},
    {"", "cudaGraphMemcpyNodeSetParamsFromSymbol", plan_download, ".dynxk", 0},
    {"", "cudaGraphExecMemcpyNodeSetParamsToSymbol", plan_upload, "..yfnxk", 0},
    {"", "cudaGraphExecMemcpyNodeSetParamsFromSymbol", plan_download, "..dynxk", 0},
    {"", "cudaGetSymbolAddress", locate, "oy", 0},
    {"", "cudaGetSymbolSize", measure, "oy", 0},
    {0},
};
