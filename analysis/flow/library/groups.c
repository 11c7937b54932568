/* A group is held as its number of threads, or 0 for a block and -1 for the grid. One of CUB's collectives is
 * held as the address of its storage. */
#include "analysis/flow/library/groups.h"
#include "analysis/flow/checks/access.h"
#include "analysis/flow/library/intrinsics.h"
#include "analysis/flow/library/unknown.h"
#include "analysis/flow/machine/memory.h"
#include "base/strings.h"

enum { BLOCK = 0, GRID = -1, OTHER = -2 };

static int64_t kind_of_type(const CodeType *type) {
  if (strstr(type->name, "_tile"))
    return type->count > 0 && type->count <= WARP_SIZE ? type->count : OTHER;
  return ends_with(type->name, "::thread_block") ? BLOCK
         : ends_with(type->name, "::grid_group") ? GRID
                                                 : OTHER;
}

static int64_t group_of(Call *call) {
  if (!call->thread->lane)
    return OTHER;
  int64_t kind = kind_of_type(call->callee->owner_type ? &call->body->types.items[call->callee->owner_type]
                                                       : argument_type(call, 0));
  if (kind != OTHER || call->callee->owner_type || !call->callee->arguments.count || !call->values[0].object)
    return kind;
  Value held = read_cell(call->thread, call->values[0], SCALAR_I32);
  return is_known(held) && held.number >= GRID && held.number <= WARP_SIZE ? held.number : OTHER;
}

static void make_group(Call *call) {
  const CodeType *type = &call->body->types.items[call->callee->result_type];
  give_unknown(call, false);
  if (call->slot.object && type->size >= scalar_size(SCALAR_I32))
    store_scalar(call->thread, call->slot, SCALAR_I32, known(kind_of_type(type)));
}

static Value product_of(Call *call, const Value extent[3]) {
  return arithmetic(call, OPERATION_MULTIPLY, extent[0],
                    arithmetic(call, OPERATION_MULTIPLY, extent[1], extent[2]));
}

static Value rank_in(Call *call, const Value index[3], const Value extent[3]) {
  Value rank = index[2];
  for (int axis = 1; axis >= 0; axis--)
    rank = arithmetic(call, OPERATION_ADD, arithmetic(call, OPERATION_MULTIPLY, rank, extent[axis]),
                      index[axis]);
  return rank;
}

typedef enum { ASK_RANK, ASK_SIZE, ASK_TILE, ASK_TILES } Question;

static void ask(Call *call) {
  int64_t group = group_of(call);
  Question question = (Question)call->row->variant;
  if (group == OTHER || (group <= BLOCK && question >= ASK_TILE)) {
    give_unknown(call, false);
    return;
  }
  Value(*figures)[3] = call->thread->lane->figures;
  Value rank = rank_in(call, figures[THREAD_INDEX], figures[BLOCK_EXTENT]),
        size = product_of(call, figures[BLOCK_EXTENT]);
  if (group == GRID) {
    rank = arithmetic(
        call, OPERATION_ADD,
        arithmetic(call, OPERATION_MULTIPLY, rank_in(call, figures[BLOCK_INDEX], figures[GRID_EXTENT]), size),
        rank);
    size = arithmetic(call, OPERATION_MULTIPLY, size, product_of(call, figures[GRID_EXTENT]));
  }
  if (group <= BLOCK)
    call->result = question == ASK_RANK ? rank : size;
  else if (question >= ASK_TILE)
    call->result =
        arithmetic(call, OPERATION_DIVIDE, question == ASK_TILE ? rank : plus(size, group - 1), known(group));
  else
    call->result =
        question == ASK_RANK ? arithmetic(call, OPERATION_REMAINDER, rank, known(group)) : known(group);
}

static void give_figure(Call *call) {
  for (int64_t axis = 0; axis < 3 && call->thread->lane; axis++)
    store_scalar(call->thread, plus(call->slot, 4 * axis), SCALAR_U32,
                 call->thread->lane->figures[call->row->variant][axis]);
}

static void synchronise(Call *call) {
  int64_t group = group_of(call);
  if (group > BLOCK)
    wait_in_warp(call, WARP_SYNC, opaque(1, 0), known(0), known(0), known(group));
  else
    wait_at_barrier(call, group == BLOCK ? SYNC_BARRIER : group == GRID ? SYNC_GRID : SYNC_PERHAPS, known(0));
  if (group == OTHER && call->thread->lane)
    call->thread->lane->launch->has_fences |=
        strstr(argument_type(call, 0)->name, "cluster") != NULL || call->callee->owner_type;
}

static void exchange_in_tile(Call *call) {
  if (call->thread->lane && group_of(call) <= BLOCK &&
      !strstr(argument_type(call, 0)->name, "coalesced_group"))
    call_unknown_cuda(call);
  else
    wait_in_warp(call, WARP_MATCH, opaque(1, 0), opaque(1, 0), known(0), known(WARP_SIZE));
}

static void hold_storage(Call *call) {
  store_scalar(call->thread, call->values[0], SCALAR_POINTER,
               call->callee->arguments.count > 1 ? call->values[1] : known(0));
}

/* Each warp writes its part of the storage, and the first thread reads them all after a barrier. */
static void run_collective(Call *call) {
  Thread *thread = call->thread;
  Lane *lane = thread->lane;
  Value storage =
      lane && call->callee->arguments.count ? load_scalar(thread, call->values[0], SCALAR_POINTER) : known(0);
  for (uint32_t i = 1; i < call->callee->arguments.count; i++)
    if (call->values[i].object && !call->callee->arguments.items[i].is_read_only)
      escape(thread, call->values[i], false);
  if (storage.object && (lane->number == WARP_SIZE || lane->kind == STANDS_FOR_ALL))
    store_scalar(thread, storage, SCALAR_I8, unknown_value(thread, SCALAR_I8, false));
  give_unknown(call, false);
  wait_at_barrier(call, SYNC_PERHAPS, known(0));
  if (storage.object)
    lane->wait.storage = storage;
}

#define GROUPS                                                                                               \
  "cooperative_groups:: cooperative_groups::thread_block:: cooperative_groups::grid_group:: "                \
  "cooperative_groups::thread_group:: " TILES
#define TILES                                                                                                \
  "cooperative_groups::thread_block_tile:: cooperative_groups::details::thread_block_tile_impl:: "           \
  "cooperative_groups::details::thread_block_tile_base:: "                                                   \
  "cooperative_groups::thread_block_tile_base:: cooperative_groups::__single_warp_thread_block_tile:: "      \
  "cooperative_groups::__static_parent_thread_block_tile_base:: "                                            \
  "cooperative_groups::__static_size_thread_block_tile_base:: "                                              \
  "cooperative_groups::__static_size_tile_base:: cooperative_groups::coalesced_group::"

const LibraryRow group_rows[] = {
    {"cooperative_groups::", "this_thread_block this_grid tiled_partition coalesced_threads", make_group, "",
     0},
    {TILES, "operator~T", make_group, "", 0},
    {GROUPS, "sync", synchronise, "", 0},
    {GROUPS, "thread_rank", ask, "", ASK_RANK},
    {GROUPS, "size num_threads group_size", ask, "", ASK_SIZE},
    {TILES, "meta_group_rank", ask, "", ASK_TILE},
    {TILES, "meta_group_size", ask, "", ASK_TILES},
    {"cooperative_groups::thread_block::", "thread_index", give_figure, "", THREAD_INDEX},
    {"cooperative_groups::thread_block::", "group_index", give_figure, "", BLOCK_INDEX},
    {"cooperative_groups::thread_block::", "group_dim dim_threads", give_figure, "", BLOCK_EXTENT},
    {GROUPS, "shfl shfl_up shfl_down shfl_xor any all ballot reduce inclusive_scan exclusive_scan",
     exchange_in_tile, "", 0},
    {"cub::BlockReduce:: cub::BlockScan::", "(construct)", hold_storage, "", 0},
    {"cub::BlockReduce:: cub::BlockScan::",
     "Sum Reduce ExclusiveSum InclusiveSum ExclusiveScan InclusiveScan", run_collective, "", 0},
    {GROUPS, "(destroy)", call_unknown_library, "", 0},
    {"cooperative_groups:: nvcuda::", "*", call_unknown_cuda, "", 0},
    {0},
};
