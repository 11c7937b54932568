/* Roles: o where a result goes, i a device, a an attribute, v its value, k a kernel, g and b where a grid's
 * and a block's size goes. */
#include "analysis/flow/library/devices.h"
#include "analysis/flow/checks/order.h"
#include "analysis/flow/library/allocations.h"
#include "analysis/flow/library/unknown.h"
#include "analysis/flow/machine/memory.h"
#include "base/strings.h"

enum { DEVICES = 2, MAX_DYNAMIC_SHARED_ATTRIBUTE = 8 };

static const struct {
  const char *member;
  int attribute;
  int64_t number;
} properties[] = {{"maxThreadsPerBlock", 1, MOST_THREADS},
                  {"sharedMemPerBlock", 8, 49152},
                  {"totalConstMem", 9, 65536},
                  {"warpSize", 10, WARP_SIZE},
                  {"pageableMemoryAccess", 88, 0}};

bool read_property(const char *member, Value *value) {
  for (size_t i = 0; i < COUNT_OF(properties); i++)
    if (string_equal(member, properties[i].member)) {
      *value = known(properties[i].number);
      return true;
    }
  return false;
}

static void describe_device(Call *call) {
  Cell contents = unknown_contents(call->thread, false);
  contents.kind = CELL_PROPERTIES;
  fill_bytes(call->thread, value_as(call, 'o'), known(argument_type(call, 0)->size), contents);
}

static void give_attribute(Call *call) {
  Value value = unknown_value(call->thread, SCALAR_I32, false);
  for (size_t i = 0; i < COUNT_OF(properties); i++)
    value = is_number(value_as(call, 'a'), properties[i].attribute) ? known(properties[i].number) : value;
  set_output(call, 'o', SCALAR_I32, value);
}

static void count_devices(Call *call) {
  set_output(call, 'o', SCALAR_I32, known(DEVICES));
}

static void choose_device(Call *call) {
  Value device = value_as(call, 'i');
  HostState *state = call->thread->machine->state;
  bool is_sure = is_known(device) && device.number >= 0 && device.number < 32 && !call->thread->blind;
  if (is_sure && current_device(call->thread) == device.number)
    return;
  state->device = is_sure ? (int)device.number : UNKNOWN;
  state->device_guard = call->thread->guard;
}

static void give_device(Call *call) {
  int device = current_device(call->thread);
  set_output(call, 'o', SCALAR_I32,
             device == UNKNOWN ? unknown_value(call->thread, SCALAR_I32, false) : known(device));
}

static void lose_device(Call *call) {
  call_unknown_cuda(call);
  call->thread->machine->state->device = UNKNOWN;
}

static void enable_peers(Call *call) {
  call->thread->machine->state->has_peers = true;
}

static void reset(Call *call) {
  Machine *machine = call->thread->machine;
  wait_for_stream(call->thread, NULL);
  EACH (buffer, machine->buffers)
    if (!is_pageable(buffer->storage) && buffer->life->device == current_device(call->thread) &&
        buffer->life->device != UNKNOWN)
      end_life(call, buffer);
  forget_symbols(call->thread);
}

static void set_attribute(Call *call) {
  Machine *machine = call->thread->machine;
  Value kernel = value_as(call, 'k'), *allowed = NEW(&machine->host.arena, Value);
  *allowed = value_as(call, 'v');
  if (is_known(value_as(call, 'a')) && value_as(call, 'a').number != MAX_DYNAMIC_SHARED_ATTRIBUTE)
    return;
  if (kernel.object && kernel.object->storage == STORAGE_CODE)
    map_put(&machine->host.arena, &machine->state->allowed_shared, POINTER_KEY(kernel.object), allowed);
  else
    machine->state->has_lost_attributes = true;
}

static void succeed(Call *call) {}

/* These touch no buffer and order no work. */
static void answer(Call *call) {
  for (uint32_t i = 0; i < call->callee->arguments.count; i++)
    if (call->callee->arguments.items[i].extent && !call->callee->arguments.items[i].is_read_only &&
        !call->thread->lane)
      forget_bytes(call->thread, call->values[i], known(call->callee->arguments.items[i].extent), false);
  if (!call->body->types.items[call->callee->result_type].is_enum)
    give_unknown(call, false);
}

/* It is up to the device, so the program must work with any. */
static void suggest_shape(Call *call) {
  set_output(call, 'g', SCALAR_I32, unknown_value(call->thread, SCALAR_I32, false));
  set_output(call, 'b', SCALAR_I32, unknown_value(call->thread, SCALAR_I32, true));
}

const LibraryRow device_rows[] = {
    {"", "cudaOccupancyMaxPotentialBlockSize", suggest_shape, "gb", 0},
    {"", "cudaGetDeviceProperties", describe_device, "o", 0},
    {"", "cudaDeviceGetAttribute cuDeviceGetAttribute", give_attribute, "oa", 0},
    {"", "cudaGetDeviceCount cuDeviceGetCount", count_devices, "o", 0},
    {"", "cudaSetDevice", choose_device, "i", 0},
    {"", "cudaGetDevice", give_device, "o", 0},
    {"", "cuCtxCreate* cuCtxSetCurrent cuCtxPushCurrent cuCtxPopCurrent cudaGLSetGLDevice", lose_device, "",
     0},
    {"", "cudaDeviceEnablePeerAccess cuCtxEnablePeerAccess cudaMemPoolSetAccess cuMemSetAccess", enable_peers,
     "", 0},
    {"", "cudaDeviceReset cudaThreadExit", reset, "", 0},
    {"", "cudaFuncSetAttribute", set_attribute, "kav", 0},
    {"",
     "cudaGetLastError cudaPeekAtLastError cudaSetDeviceFlags cudaProfilerStart cudaProfilerStop "
     "cudaFuncSetCacheConfig cudaDeviceSetCacheConfig cudaDeviceSetLimit cudaMemAdvise cudaMemPrefetchAsync "
     "cudaStreamAttachMemAsync",
     succeed, "", 0},
    {"",
     "cudaGetErrorString cudaGetErrorName cudaMemGetInfo cudaOccupancy* cudaFuncGetAttributes "
     "cudaDeviceCanAccessPeer cudaDeviceGetStreamPriorityRange cudaDriverGetVersion cudaRuntimeGetVersion "
     "cudaCreateChannelDesc nvtx*",
     answer, "", 0},
    {"",
     "cuda* cublas* cufft* curand* cusparse* cusolver* cudnn* cutensor* cuMem* cuStream* cuModule* "
     "cuLibrary* cuCtx* cuDevice* cuGraph* cuInit nccl* npp* nvjpeg* nvrtc* optix* thrust::* at::* c10::*",
     call_unknown_cuda, "", NEVER_WAITS},
    {"", "nvshmem* cub::* cutlass::* cute::* cuda::*", call_unknown_cuda, "", 0},
    {0},
};
