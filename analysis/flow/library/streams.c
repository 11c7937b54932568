/* Roles: o where a handle goes, s a stream, e and E events, g flags. */
#include "analysis/flow/library/streams.h"
#include "analysis/flow/library/allocations.h"
#include "analysis/flow/library/unknown.h"
#include "analysis/flow/machine/memory.h"

enum { NON_BLOCKING = 1 };

void check_handle(Thread *thread, Value handle) {
  const Object *object = handle.object;
  Draft draft;
  if (object && (object->storage == STORAGE_STREAM || object->storage == STORAGE_EVENT) &&
      object->life->is_freed && begin_event(&draft, thread, EVENT_HANDLE, object->serial)) {
    draft.event->first = describe_pointer(&draft, handle);
    finish_event(&draft);
  }
}

static Value handle_as(Call *call, char role) {
  check_handle(call->thread, value_as(call, role));
  return value_as(call, role);
}

Stream *stream_argument(Call *call) {
  return stream_for(call->thread, handle_as(call, 's'));
}

static void create(Call *call) {
  Thread *thread = call->thread;
  Value flags = value_as(call, 'g');
  uint32_t wrappers;
  if (thread->lane || !argument_as(call, 'o')) {
    call_unknown_library(call);
    return;
  }
  Object *handle = new_buffer(call, (Storage)call->row->variant, known(0), CELL_UNKNOWN);
  handle->life->holder = argument_site(thread, argument_as(call, 'o'), &wrappers, NULL);
  if (handle->storage == STORAGE_STREAM && !thread->blind)
    handle->detail = create_stream(thread, !is_known(flags) || !(flags.number & NON_BLOCKING));
  set_output(call, 'o', SCALAR_POINTER, address_in(handle, 0));
}

static void destroy(Call *call) {
  Value handle = handle_as(call, 'e');
  if (handle.object && handle.object->storage == (Storage)call->row->variant)
    end_life(call, handle.object);
}

static void wait_for_its_stream(Call *call) {
  if (!call->thread->lane)
    wait_for_stream(call->thread, stream_argument(call));
}

static void wait_for_device(Call *call) {
  if (!call->thread->lane)
    wait_for_stream(call->thread, NULL);
}

static void record(Call *call) {
  if (!call->thread->lane)
    record_event(call->thread, handle_as(call, 'e'), stream_argument(call));
}

static void wait_for_its_event(Call *call) {
  wait_for_event(call->thread, handle_as(call, 'e'));
}

static void make_stream_wait(Call *call) {
  if (!call->thread->lane)
    stream_waits_for_event(call->thread, stream_argument(call), handle_as(call, 'e'));
}

static void measure_time(Call *call) {
  handle_as(call, 'e');
  handle_as(call, 'E');
  set_output(call, 'o', SCALAR_F32, unknown_value(call->thread, SCALAR_F32, false));
}

static void capture(Call *call) {
  call_unknown_cuda(call);
  set_capturing(call->thread, call->row->variant);
}

static void excuse_buffer(Thread *thread, Object *object) {
  if (!is_pageable(object->storage) && object->storage < STORAGE_STREAM)
    forget_numbers(thread, object);
}

/* A graph or a module's kernel may write any buffer whose address it was ever given. */
static void run_unseen_work(Call *call) {
  call_unknown_cuda(call);
  if (call->thread->lane)
    return;
  EACH (buffer, call->thread->machine->buffers)
    excuse_buffer(call->thread, buffer);
  forget_symbols(call->thread);
}

const LibraryRow stream_rows[] = {
    {"",
     "cudaStreamCreate cudaStreamCreateWithFlags cudaStreamCreateWithPriority cuStreamCreate "
     "cuStreamCreateWithPriority",
     create, "og", STORAGE_STREAM},
    {"", "cudaEventCreate cudaEventCreateWithFlags cuEventCreate", create, "o", STORAGE_EVENT},
    {"", "cudaStreamDestroy cuStreamDestroy", destroy, "e", STORAGE_STREAM},
    {"", "cudaEventDestroy cuEventDestroy", destroy, "e", STORAGE_EVENT},
    {"", "cudaStreamSynchronize cudaStreamQuery cuStreamSynchronize cuStreamQuery", wait_for_its_stream, "s",
     0},
    {"", "cudaDeviceSynchronize cudaThreadSynchronize cuCtxSynchronize", wait_for_device, "", 0},
    {"", "cudaEventRecord cudaEventRecordWithFlags cuEventRecord", record, "es", 0},
    {"", "cudaEventSynchronize cudaEventQuery cuEventSynchronize cuEventQuery", wait_for_its_event, "e", 0},
    {"", "cudaStreamWaitEvent cuStreamWaitEvent", make_stream_wait, "se", 0},
    {"", "cudaEventElapsedTime cuEventElapsedTime", measure_time, "oeE", 0},
    {"", "cudaStreamBeginCapture cudaStreamBeginCaptureToGraph cuStreamBeginCapture", capture, "", true},
    {"", "cudaStreamEndCapture cuStreamEndCapture", capture, "", false},
    {"",
     "cudaGraphLaunch cuGraphLaunch cuLaunchKernel cuLaunchKernelEx cuLaunchCooperativeKernel optixLaunch",
     run_unseen_work, "", 0},
    {0},
};
