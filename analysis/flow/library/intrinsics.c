/* Roles: m a mask, v a value, l a lane or a distance, w a width, p an address. */
#include "analysis/flow/library/intrinsics.h"
#include "analysis/flow/checks/access.h"
#include "analysis/flow/checks/garbage.h"
#include "analysis/flow/library/unknown.h"
#include "analysis/flow/machine/memory.h"
#include "base/strings.h"
#include <string.h>

static void synchronise_block(Call *call) {
  wait_at_barrier(call, (BarrierKind)call->row->variant, value_as(call, 'v'));
}

void wait_in_warp(Call *call, WarpOperation operation, Value mask, Value value, Value source, Value width) {
  Thread *thread = call->thread;
  Lane *lane = thread->lane;
  give_unknown(call, false);
  if (!lane)
    return;
  /* A vote, or a shuffle from one lane, gives the whole warp one value. */
  call->result.marks |= (operation >= WARP_UP && operation <= WARP_XOR) ||
                                (operation == WARP_SHUFFLE && source.marks & MARK_LANE)
                            ? MARK_LANE
                            : 0;
  lane->launch->cooperates = true;
  thread->syncs++;
  lane->wait = (Wait){(int)operation, value, mask, source, width, call->callee->name, {0}};
  if (lane->kind == RUNS_IN_BLOCK)
    thread->state = AT_WARP_OPERATION;
}

static void operate_in_warp(Call *call) {
  Value mask = argument_as(call, 'm') ? value_as(call, 'm') : opaque(1, 0);
  wait_in_warp(call, (WarpOperation)call->row->variant, mask,
               call->scalar ? value_as(call, 'v') : opaque(1, 0), value_as(call, 'l'),
               argument_as(call, 'w') ? value_as(call, 'w') : known(WARP_SIZE));
}

enum { FOR_ANY_MEMORY, FOR_OTHER_BLOCKS };

static void fence(Call *call) {
  Launch *launch = call->thread->lane ? call->thread->lane->launch : NULL;
  if (launch)
    *(call->row->variant == FOR_OTHER_BLOCKS ? &launch->has_global_fences : &launch->has_fences) = true;
  call_unknown_library(call);
}

/* An exchange whose result is dropped sets a flag, and takes no lock. */
static bool is_result_read(const Thread *thread) {
  const Frame *frame = top_frame(thread);
  const Instruction *call = frame->instructions + frame->at;
  for (const Instruction *next = call + 1; next->opcode != OP_RETURN; next++) {
    unsigned uses = opcode_uses(next->opcode);
    if ((uses & READS_A && next->a == call->result) || (uses & READS_B && next->b == call->result))
      return true;
    if (uses & SETS_RESULT && next->result == call->result)
      return false;
  }
  return call->result == RESULT_REGISTER;
}

enum { ACCUMULATES, LOCKS };

static void update_atomically(Call *call) {
  Thread *thread = call->thread;
  int64_t size = argument_type(call, 0)->size;
  if (!thread->lane || size <= 0 || !argument_as(call, 'v')) {
    call_unknown_library(call);
    return;
  }
  MemoryAccess access = {value_as(call, 'p'), size, size <= 8 ? size : 1, UPDATES_ATOMICALLY,
                         call->row->variant == LOCKS ? BY_SWAPPING : PLAINLY};
  Value old =
      call->row->variant == ACCUMULATES && call->scalar ? load_from(thread, access, call->scalar) : known(0);
  give_unknown(call, false);
  Value stored = inheriting(unknown_value(thread, call->scalar ? call->scalar : SCALAR_WIDE, false), old,
                            value_as(call, 'v'));
  store_to(thread, access, stored);
  thread->lane->launch->has_global_fences |= ends_with(call->callee->name, "_system"); /* the host joins in */
  /* What it returns may be a ticket or a lock, which orders other accesses. */
  call->result.marks |= MARK_LANE | MARK_LOADED | MARK_REWRITTEN;
  thread->lane->launch->has_fences |= call->row->variant == LOCKS && thread->loops.count &&
                                      scalar_is_integer(call->scalar) && is_known(value_as(call, 'v')) &&
                                      is_result_read(thread);
}

static void load(Call *call) {
  const CodeType *type = argument_type(call, 0);
  if (call->scalar)
    call->result = load_from(call->thread,
                             (MemoryAccess){value_as(call, 'p'), scalar_size(call->scalar),
                                            scalar_size(call->scalar), READS, PLAINLY},
                             call->scalar);
  else if (type->size > 0)
    copy_between(call->thread, call->slot, value_as(call, 'p'), type->size, type->alignment);
}

static void store(Call *call) {
  const CodeType *type = argument_type(call, 0);
  if (type->size <= 0 || !argument_as(call, 'v'))
    call_unknown_library(call);
  else if (type->is_record)
    copy_between(call->thread, value_as(call, 'p'), value_as(call, 'v'), type->size, type->alignment);
  else
    store_to(call->thread, (MemoryAccess){value_as(call, 'p'), type->size, type->size, WRITES, PLAINLY},
             value_as(call, 'v'));
}

/* A warp moves a whole tile, for which the first lane's access to the first element stands. */
static void move_tile(Call *call) {
  Thread *thread = call->thread;
  Value first = value_as(call, 'p'),
        other = arithmetic(call, OPERATION_ADD, first, unknown_value(thread, SCALAR_I64, false));
  bool is_first_lane = thread->lane && thread->lane->number % WARP_SIZE == 0;
  if (call->row->variant == READS) {
    forget_bytes(thread, call->values[0], known(argument_type(call, 0)->size), false);
    load_scalar(thread, is_first_lane ? first : other, SCALAR_I8);
  } else {
    store_scalar(thread, other, SCALAR_I8, unknown_value(thread, SCALAR_I8, false));
    if (is_first_lane)
      store_scalar(thread, first, SCALAR_I8, unknown_value(thread, SCALAR_I8, false));
  }
  wait_in_warp(call, WARP_SYNC, opaque(1, 0), opaque(1, 0), known(0), known(WARP_SIZE));
}

/* The first word stands for a generator's state. A Mersenne Twister's is made for a block to share. */
static void step_generator(Call *call) {
  Thread *thread = call->thread;
  uint32_t last = call->callee->arguments.count - 1, position = call->row->variant == WRITES ? last : 0;
  Value state = call->callee->arguments.count ? call->values[position] : known(0);
  if (!thread->lane || !state.object || state.object->storage == STORAGE_PRIVATE ||
      is_shared_memory(state.object->storage) || strstr(argument_type(call, position)->name, "Mtgp32")) {
    call_unknown_library(call);
    return;
  }
  Value seed = call->row->variant == WRITES ? known(0) : load_scalar(thread, state, SCALAR_I32);
  use_value(thread, seed, NULL);
  for (uint32_t i = 0; i < position; i++)
    seed = opaque(mix(identity_of(seed), identity_of(call->values[i])), 0);
  store_scalar(thread, state, SCALAR_I32, position ? seed : unknown_value(thread, SCALAR_I32, false));
  give_unknown(call, false);
  call->result.marks |= call->scalar ? MARK_LANE | MARK_LOADED | MARK_REWRITTEN : 0;
}

static void write_surface(Call *call) {
  use_value(call->thread, value_as(call, 'v'), NULL);
  call_unknown_library(call);
}

const LibraryRow intrinsic_rows[] = {
    {"", "__syncthreads", synchronise_block, "", SYNC_BARRIER},
    {"", "__syncthreads_count", synchronise_block, "v", SYNC_COUNT},
    {"", "__syncthreads_and", synchronise_block, "v", SYNC_ALL},
    {"", "__syncthreads_or", synchronise_block, "v", SYNC_ANY},
    {"", "__barrier_sync __barrier_sync_count __nvvm_bar* __builtin_amdgcn_s_barrier", synchronise_block, "",
     SYNC_PERHAPS},
    {"", "__syncwarp", operate_in_warp, "m", WARP_SYNC},
    {"", "__shfl_sync", operate_in_warp, "mvlw", WARP_SHUFFLE},
    {"", "__shfl_up_sync", operate_in_warp, "mvlw", WARP_UP},
    {"", "__shfl_down_sync", operate_in_warp, "mvlw", WARP_DOWN},
    {"", "__shfl_xor_sync", operate_in_warp, "mvlw", WARP_XOR},
    {"", "__shfl", operate_in_warp, "vlw", WARP_SHUFFLE},
    {"", "__shfl_up", operate_in_warp, "vlw", WARP_UP},
    {"", "__shfl_down", operate_in_warp, "vlw", WARP_DOWN},
    {"", "__shfl_xor", operate_in_warp, "vlw", WARP_XOR},
    {"", "__ballot_sync", operate_in_warp, "mv", WARP_BALLOT},
    {"", "__all_sync", operate_in_warp, "mv", WARP_ALL},
    {"", "__any_sync", operate_in_warp, "mv", WARP_ANY},
    {"", "__ballot", operate_in_warp, "v", WARP_BALLOT},
    {"", "__activemask", operate_in_warp, "", WARP_ACTIVE},
    {"", "__reduce_*", operate_in_warp, "mv", WARP_REDUCE},
    {"", "__match_any_sync", operate_in_warp, "mv", WARP_MATCH},
    {"", "__threadfence __threadfence_system", fence, "", FOR_OTHER_BLOCKS},
    {"", "__threadfence_block __nv_atomic* __pipeline* __mbarrier*", fence, "", 0},
    {"cuda:: cuda::std::", "atomic* __atomic* binary_semaphore* counting_semaphore*", fence, "", 0},
    {"", "atomicCAS*", update_atomically, "p.v", LOCKS},
    {"", "atomicExch*", update_atomically, "pv", LOCKS},
    {"", "atomicAdd* atomicSub* atomicMin* atomicMax* atomicInc* atomicDec* atomicAnd* atomicOr* atomicXor*",
     update_atomically, "pv", ACCUMULATES},
    {"", "__ldg __ldcs __ldca __ldcg __ldlu", load, "p", 0},
    {"", "__stcs __stcg __stwb __stwt", store, "pv", 0},
    {"nvcuda::wmma::", "load_matrix_sync", move_tile, ".p", READS},
    {"nvcuda::wmma::", "store_matrix_sync", move_tile, "p", WRITES},
    {"", "curand_init", step_generator, "", WRITES},
    {"", "curand curand4 curand_uniform* curand_normal* curand_log_normal* curand_poisson*", step_generator,
     "", READS},
    {"", "surf1Dwrite surf2Dwrite surf3Dwrite", write_surface, "v", 0},
    {0},
};
