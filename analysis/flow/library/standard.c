/* Roles: d a destination, f a source, n bytes, c a count of them, v a value. For an algorithm, r is an
 * iterator that it reads through and w one that it writes through. */
#include "analysis/flow/library/standard.h"
#include "analysis/flow/checks/access.h"
#include "analysis/flow/checks/garbage.h"
#include "analysis/flow/checks/order.h"
#include "analysis/flow/library/unknown.h"
#include "analysis/flow/machine/memory.h"
#include <string.h>

static void end_program(Call *call) {
  call->ends_path = true;
}

static void give_input(Call *call) {
  give_unknown(call, true);
}

static void print(Call *call) {
  for (uint32_t i = 0; i < call->callee->arguments.count; i++)
    use_value(call->thread, call->values[i], NULL);
  give_unknown(call, false);
}

/* `out << x` gives `out` back. Thrust and the standard library shift nothing else. */
static void print_to_stream(Call *call) {
  print(call);
  call->result =
      call->scalar == SCALAR_POINTER && call->callee->arguments.count ? call->values[0] : call->result;
}

static void copy_memory(Call *call) {
  Thread *thread = call->thread;
  Value destination = call->result = value_as(call, 'd'), source = value_as(call, 'f'),
        size = value_as(call, 'n');
  if (thread->lane && is_known(size) && size.number > 0) {
    copy_between(thread, destination, source, size.number, 1);
  } else if (thread->lane) {
    escape_held(thread, source, size);
    escape(thread, destination, false);
  } else {
    bool can_read = touch_on_host(thread, source, size, READS);
    if (touch_on_host(thread, destination, size, WRITES) && can_read)
      copy_bytes(thread, destination, source, size);
    else
      escape(thread, destination, false);
  }
}

static void set_memory(Call *call) {
  Thread *thread = call->thread;
  Value destination = call->result = value_as(call, 'd'), size = value_as(call, 'n');
  bool is_own = thread->lane ? destination.object && destination.object->storage == STORAGE_PRIVATE
                             : touch_on_host(thread, destination, size, WRITES);
  if (is_own)
    fill_bytes(thread, destination, size,
               is_number(value_as(call, 'v'), 0) ? (Cell){.kind = CELL_ZEROS}
                                                 : unknown_contents(thread, false));
  else
    escape(thread, destination, false);
}

static void read_file(Call *call) {
  Value size = argument_as(call, 'c')
                   ? arithmetic(call, OPERATION_MULTIPLY, value_as(call, 'n'), value_as(call, 'c'))
                   : value_as(call, 'n');
  if (!call->thread->lane && touch_on_host(call->thread, value_as(call, 'd'), size, WRITES))
    forget_bytes(call->thread, value_as(call, 'd'), size, true);
  else
    escape(call->thread, value_as(call, 'd'), false);
  give_unknown(call, false);
}

/* The address in an iterator, if it is one of those that only wrap an address. */
static Value address_at(Call *call, uint32_t position) {
  const Argument *argument = &call->callee->arguments.items[position];
  const CodeType *type = argument_type(call, position);
  if (!argument->is_record)
    return call->values[position];
  Value held = type->size == scalar_size(SCALAR_POINTER) && call->values[position].object
                   ? read_cell(call->thread, call->values[position], SCALAR_I64)
                   : known(0);
  return held.object && !is_on_device(held.object->storage) ? held : known(0);
}

static void run_algorithm(Call *call) {
  Thread *thread = call->thread;
  const char *roles = call->row->roles;
  bool writes = strchr(roles, 'w') || call->row->variant, has_callback = false;
  for (uint32_t i = 0; i < call->callee->arguments.count; i++) {
    has_callback |= argument_type(call, i)->call ||
                    (call->values[i].object && call->values[i].object->storage == STORAGE_CODE);
    if (!thread->lane && i < strlen(roles) && roles[i] != '.')
      touch_on_host(thread, address_at(call, i), opaque(1, 0), roles[i] == 'w' ? WRITES : READS);
  }
  if (writes || has_callback || thread->lane)
    call_unknown_library(call);
  else
    give_unknown(call, false);
}

/* std::move is an algorithm too, with three arguments. */
static void give_first(Call *call) {
  if (call->callee->arguments.count == 1 || call->callee->arguments.count == 2)
    call->result = call->values[0];
  else
    call_unknown_library(call);
}

static void swap(Call *call) {
  Thread *thread = call->thread;
  int64_t size = argument_type(call, 0)->size;
  if (call->callee->arguments.count != 2 || size <= 0) {
    call_unknown_library(call);
    return;
  }
  Value spare = address_in(
      new_object_of(thread, thread->lane ? STORAGE_PRIVATE : STORAGE_TEMPORARY, known(size), CELL_UNSET), 0);
  copy_between(thread, spare, call->values[0], size, 1);
  copy_between(thread, call->values[0], call->values[1], size, 1);
  copy_between(thread, call->values[1], spare, size, 1);
}

static void exchange(Call *call) {
  if (!call->scalar || call->callee->arguments.count != 2) {
    call_unknown_library(call);
    return;
  }
  call->result = load_scalar(call->thread, call->values[0], call->scalar);
  store_scalar(call->thread, call->values[0], call->scalar, number_at(call, 1));
}

/* It is settled at compile time, but libclang does not say how. */
static void compare_types(Call *call) {
  give_unknown(call, false);
  call->result.marks |= MARK_ADDRESS;
}

const LibraryRow standard_rows[] = {
    {"std:: ",
     "exit _Exit _exit abort quick_exit terminate __assert_fail __assertfail _wassert __trap __builtin_trap "
     "__builtin_unreachable",
     end_program, "", 0},
    {"std:: ", "atoi atol atoll strtol strtoul strtoll strtoull stoi stol stoul stoll stoull ftell",
     give_input, "", 0},
    {"std:: ", "printf fprintf puts fputs putchar perror fflush", print, "", 0},
    {"std:: std::basic_ostream::", "operator<<", print_to_stream, "", 0},
    {"std:: ", "memcpy memmove __builtin_memcpy", copy_memory, "dfn", 0},
    {"std:: ", "memset __builtin_memset", set_memory, "dvn", 0},
    {"std:: ", "fread", read_file, "dnc", 0},
    {"std::basic_istream:: ", "read", read_file, ".dn", 0},
    {"std:: ", "fwrite accumulate reduce count count_if all_of any_of none_of", run_algorithm, "r", 0},
    {"std::basic_ostream::", "write", run_algorithm, ".r", 0},
    {"std:: ", "memcmp", run_algorithm, "rr", 0},
    {"std::", "equal inner_product", run_algorithm, "r.r", 0},
    {"std::", "max_element min_element minmax_element find find_if is_sorted", run_algorithm, "r", 0},
    {"std:: ", "fill fill_n iota generate generate_n sort stable_sort reverse shuffle qsort", run_algorithm,
     "w", 0},
    {"std::", "copy copy_n partial_sum", run_algorithm, "r.w", 0},
    {"std::", "transform for_each", run_algorithm, "r", true},
    {"std:: cuda::std:: ",
     "forward addressof as_const move launder __builtin_expect __builtin_assume_aligned", give_first, "", 0},
    {"std:: thrust:: cuda::std::", "swap", swap, "", 0},
    {"std::type_info::", "operator== operator!=", compare_types, "", 0},
    {"std::", "exchange", exchange, "", 0},
    {"std::function:: std::thread:: std::future:: std::jthread::", "operator() join get wait",
     call_unknown_code, "", 0},
    {"", "pthread_create pthread_join cudaLaunchHostFunc cudaStreamAddCallback", call_unknown_code, "", 0},
    {0},
};
