/* Roles: k the kernel, g the grid, b the block, a an array of the arguments' addresses, m shared bytes, s a
 * stream, c a cudaLaunchConfig_t. */
#include "analysis/flow/library/launches.h"
#include "analysis/flow/checks/access.h"
#include "analysis/flow/library/unknown.h"
#include "analysis/flow/machine/memory.h"

/* Of cudaLaunchConfig_t. */
enum { CONFIGURED_BLOCK = 12, CONFIGURED_SHARED = 24, CONFIGURED_STREAM = 32 };

static LaunchRequest *begin_request(Call *call, Value kernel, Value grid, Value block) {
  Thread *thread = call->thread;
  LaunchRequest *request = &thread->machine->state->request;
  *request =
      (LaunchRequest){.kernel = kernel,
                      .shared_bytes = value_as(call, 'm'),
                      .stream = value_as(call, 's'),
                      .written = {argument_as(call, 'g'), argument_as(call, 'b'), argument_as(call, 'm')}};
  for (int64_t axis = 0; axis < 3; axis++) {
    request->grid[axis] = load_scalar(thread, plus(grid, 4 * axis), SCALAR_U32);
    request->block[axis] = load_scalar(thread, plus(block, 4 * axis), SCALAR_U32);
  }
  thread->state = AT_LAUNCH;
  return request;
}

static const Body *body_of_kernel(Value kernel) {
  const Linked *routine =
      kernel.object && kernel.object->storage == STORAGE_CODE ? kernel.object->detail : NULL;
  return routine ? routine->code->body : NULL;
}

/* A kernel that a kernel launches may write all that it is given. */
static bool is_nested(Call *call) {
  if (call->thread->lane) {
    for (uint32_t i = 0; i < call->callee->arguments.count; i++)
      escape(call->thread, call->values[i], false);
    call->thread->lane->launch->has_unknown_code = true;
  }
  return call->thread->lane != NULL;
}

void launch_by_chevrons(Call *call, Value kernel) {
  static const LibraryRow row = {.roles = "gbms"};
  call->row = &row;
  if (is_nested(call))
    return;
  LaunchRequest *request = begin_request(call, kernel, value_as(call, 'g'), value_as(call, 'b'));
  for (uint32_t i = LAUNCH_ARGUMENTS; i < call->callee->arguments.count; i++)
    PUSH(&call->thread->realm->arena, request->arguments,
         (KernelArgument){call->values[i], &call->callee->arguments.items[i]});
}

static void add_arguments_from_array(Call *call, LaunchRequest *request) {
  Thread *thread = call->thread;
  const Body *body = body_of_kernel(request->kernel);
  if (!body) {
    escape(thread, value_as(call, 'a'), false);
    return;
  }
  for (uint32_t i = 0; i < body->parameters.count; i++) {
    Value address =
        load_scalar(thread, plus(value_as(call, 'a'), i * scalar_size(SCALAR_POINTER)), SCALAR_POINTER);
    Scalar scalar = body->parameters.items[i].scalar;
    PUSH(&thread->realm->arena, request->arguments,
         (KernelArgument){scalar ? load_scalar(thread, address, scalar) : address, NULL});
  }
}

static void launch_with_array(Call *call) {
  if (!is_nested(call))
    add_arguments_from_array(
        call, begin_request(call, value_as(call, 'k'), value_as(call, 'g'), value_as(call, 'b')));
}

static void launch_as_configured(Call *call) {
  Thread *thread = call->thread;
  Value configuration = value_as(call, 'c');
  if (is_nested(call))
    return;
  LaunchRequest *request =
      begin_request(call, value_as(call, 'k'), configuration, plus(configuration, CONFIGURED_BLOCK));
  const Body *body = body_of_kernel(request->kernel);
  request->shared_bytes = load_scalar(thread, plus(configuration, CONFIGURED_SHARED), SCALAR_U64);
  request->stream = load_scalar(thread, plus(configuration, CONFIGURED_STREAM), SCALAR_POINTER);
  if (argument_as(call, 'a'))
    add_arguments_from_array(call, request);
  for (uint32_t i = 2; i < call->callee->arguments.count && !argument_as(call, 'a'); i++) {
    Scalar wanted =
               body && i - 2 < body->parameters.count ? body->parameters.items[i - 2].scalar : SCALAR_NONE,
           given = argument_type(call, i)->scalar;
    Value value = wanted && !argument_type(call, i)->is_array
                      ? convert(terms_of(thread), given ? given : wanted, wanted, number_at(call, i))
                      : call->values[i];
    PUSH(&thread->realm->arena, request->arguments, (KernelArgument){value, NULL});
  }
}

const LibraryRow launch_rows[] = {
    {"", "cudaLaunchKernel cudaLaunchCooperativeKernel", launch_with_array, "kgbams", 0},
    {"", "cudaLaunchKernelEx", launch_as_configured, "ck", 0},
    {"", "cudaLaunchKernelExC", launch_as_configured, "cka", 0},
    {0},
};
