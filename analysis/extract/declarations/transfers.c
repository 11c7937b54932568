/* Calls that copy, and the same again for the callers of the wrappers around them. */
#include "analysis/extract/declarations/body.h"
#include "analysis/extract/declarations/forms.h"
#include "analysis/extract/declarations/functions.h"
#include "analysis/extract/declarations/runtime.h"
#include "analysis/extract/declarations/sent_pointers.h"
#include "analysis/extract/declarations/values.h"
#include "base/strings.h"

/* A Transfer whose arguments may still lead to parameters. */
typedef struct Draft {
  Transfer transfer;
  Traced destination, source, held;
  Counted count, offset;
  uint32_t number;    /* 1 + its index in the facts */
  struct Draft *next; /* in the same wrapper */
} Draft;

static const Traced no_operand = {.operand = {.name = "", .size = UNKNOWN}, .parameter = NO_PARAMETER};
static const Counted no_quantity = {.quantity = {.value = UNKNOWN}, .parameter = NO_PARAMETER};

CallSite call_site(Tree *tree, Node *call) {
  CXCursor name = call->first ? node_operand(call->first)->cursor : call->cursor;
  return (CallSite){.function = call->function,
                    .span = node_span(tree, call),
                    .name = locate_name(&tree->pass->locator, name, "("),
                    .sides = node_sides(tree, call),
                    .is_dead = call->is_dead || call->is_doubtful};
}

static Node *argument_at(Node *call, int position) {
  return position == NO_ARGUMENT ? NULL : call_argument(call, (uint32_t)position);
}

static Counted read_quantity(Tree *tree, Node *argument, Node *data) {
  if (!argument)
    return no_quantity;
  Counted counted = trace_count(tree, argument);
  counted.quantity.form = form_of(tree, argument, data);
  return counted;
}

/* The C++ overloads take the symbol by reference, and pass on the address of whatever they are given. */
static Traced read_symbol(Tree *tree, Node *argument, Traced *held) {
  Traced traced = trace_object(tree, argument);
  OldOrigin origin = traced.operand.origin;
  bool is_host_global = origin == OLD_ORIGIN_VARIABLE && traced.operand.variable->space == SPACE_HOST;
  if (origin == OLD_ORIGIN_TEMPORARY || ((origin == OLD_ORIGIN_LOCAL || is_host_global) &&
                                         cursor_type(argument->cursor).kind == CXType_Pointer))
    *held = trace_pointer(tree, argument);
  return traced;
}

static Traced read_operand(Tree *tree, Node *call, int position, Traced *held) {
  Node *argument = argument_at(call, position);
  if (!argument)
    return no_operand;
  CXType parameter =
      clang_getArgType(cursor_type(clang_getCursorReferenced(call->cursor)), (unsigned)position);
  return type_is_reference(parameter) ? read_symbol(tree, argument, held) : trace_pointer(tree, argument);
}

static Quantity settled(Counted counted) {
  if (counted.parameter != NO_PARAMETER)
    counted.quantity.value = UNKNOWN;
  return counted.quantity;
}

static void publish(Tree *tree, Node *call, Draft draft) {
  Pass *pass = tree->pass;
  Transfer *transfer = &draft.transfer;
  transfer->destination = draft.destination.operand;
  transfer->source = draft.source.operand;
  transfer->held = draft.held.operand;
  /* A pointer that is passed by value is at fault whatever it points to, but a string is the nearer cause. */
  bool may_be_string = draft.held.operand.type && string_equal(draft.held.operand.type->name, "char");
  draft.held.parameter = draft.held.is_reference || may_be_string ? draft.held.parameter : NO_PARAMETER;
  transfer->count = settled(draft.count);
  transfer->offset = settled(draft.offset);
  PUSH(pass->arena, pass->facts->transfers, *transfer);
  bool is_open = draft.destination.parameter != NO_PARAMETER || draft.source.parameter != NO_PARAMETER ||
                 draft.held.parameter != NO_PARAMETER || draft.count.parameter != NO_PARAMETER ||
                 draft.offset.parameter != NO_PARAMETER;
  /* A wrapper that chooses at run time may never make this call for that caller. */
  if (!is_open || call->is_conditional || transfer->site.is_dead || !call->function ||
      transfer->kind > TRANSFER_COPY)
    return;
  draft.number = pass->facts->transfers.count;
  draft.next = map_get(&tree->collector->new_wrappers, POINTER_KEY(call->function));
  Draft *kept = NEW(&pass->scratch, Draft);
  *kept = draft;
  map_put(&pass->scratch, &tree->collector->new_wrappers, POINTER_KEY(call->function), kept);
}

static void read_transfer(Tree *tree, Node *call, const RuntimeCall *runtime) {
  tree->site = call;
  Draft draft = {.transfer = {.site = call_site(tree, call),
                              .kind = runtime->kind,
                              .callee = cursor_name(tree->pass->arena, call->cursor)},
                 .held = no_operand};
  Node *data = argument_at(call, runtime->kind == TRANSFER_UPLOAD ? runtime->source : runtime->destination);
  draft.destination = read_operand(tree, call, runtime->destination, &draft.held);
  draft.source = read_operand(tree, call, runtime->source, &draft.held);
  draft.count = read_quantity(tree, argument_at(call, runtime->count), data);
  draft.offset = read_quantity(tree, argument_at(call, runtime->offset), NULL);
  draft.transfer.direction = settled(read_quantity(tree, argument_at(call, runtime->direction), NULL));
  if (runtime->kind == TRANSFER_UPLOAD && data)
    read_uploaded_pointers(tree, data, &draft.transfer.pointers);
  publish(tree, call, draft);
}

void extract_transfers(Tree *tree) {
  EACH (node, tree->nodes) {
    if (node->cursor.kind != CXCursor_CallExpr || node->is_pattern || !(node_sides(tree, node) & SIDE_HOST))
      continue;
    CXCursor callee = clang_getCursorReferenced(node->cursor);
    const RuntimeCall *runtime = find_runtime_call(callee);
    if (runtime)
      read_transfer(tree, node, runtime);
    else if (looks_up_symbols(callee))
      PUSH(tree->pass->arena, tree->pass->facts->remarks, (Remark){.kind = REMARK_MODULE_LOOKUP, .name = ""});
  }
}

static void bind_operand(Tree *tree, Node *call, Traced *inner, Traced *held) {
  Node *argument = argument_at(call, inner->parameter);
  inner->parameter = NO_PARAMETER;
  if (!argument)
    return;
  Traced outer = inner->is_reference ? read_symbol(tree, argument, held) : trace_pointer(tree, argument);
  int64_t *offset = &outer.operand.offset;
  if (*offset == UNKNOWN || inner->operand.offset == UNKNOWN ||
      __builtin_add_overflow(*offset, inner->operand.offset, offset))
    *offset = UNKNOWN;
  if (inner->operand.type)
    outer.operand.type = inner->operand.type;
  *inner = outer;
}

static void bind_quantity(Tree *tree, Node *call, Counted *inner, Node *data) {
  if (inner->parameter == NO_PARAMETER)
    return;
  int64_t factor = inner->quantity.value;
  *inner = read_quantity(tree, argument_at(call, inner->parameter), factor == 1 ? data : NULL);
  int64_t *value = &inner->quantity.value;
  if (*value != UNKNOWN && __builtin_mul_overflow(*value, factor, value))
    *value = UNKNOWN;
  if (factor != 1)
    inner->quantity.source = (Span){0};
}

static void bind(Tree *tree, Node *call, Draft draft) {
  tree->site = call;
  bool is_upload = draft.transfer.kind == TRANSFER_UPLOAD;
  const Traced *passed = is_upload ? &draft.source : &draft.destination;
  Node *data = argument_at(call, passed->parameter);
  if (data && is_upload && passed->operand.offset == 0)
    (passed->is_reference ? read_sent_pointers : read_uploaded_pointers)(tree, data,
                                                                         &draft.transfer.pointers);
  Traced unused;
  draft.transfer.site = call_site(tree, call);
  draft.transfer.site.inner = draft.number;
  bind_quantity(tree, call, &draft.count, data && !passed->is_reference ? data : NULL);
  bind_quantity(tree, call, &draft.offset, NULL);
  bind_operand(tree, call, &draft.held, &unused);
  bind_operand(tree, call, &draft.destination, is_upload ? &draft.held : &unused);
  bind_operand(tree, call, &draft.source, is_upload ? &unused : &draft.held);
  publish(tree, call, draft);
}

static void bind_calls_in(Collector *collector, CXCursor body, const Map *wrappers) {
  Tree tree;
  tree_build(&tree, collector, body);
  EACH (node, tree.nodes) {
    if (node->cursor.kind != CXCursor_CallExpr || node->is_pattern || !(node_sides(&tree, node) & SIDE_HOST))
      continue;
    CXCursor callee = clang_getCursorReferenced(node->cursor);
    const Function *function = cursor_is_function(callee) ? extract_function(collector, callee) : NULL;
    if (function && !function->is_virtual)
      for (const Draft *draft = map_get(wrappers, POINTER_KEY(function)); draft; draft = draft->next)
        bind(&tree, node, *draft);
  }
  tree_release(&tree);
}

void extract_wrapped_transfers(Collector *collector) {
  enum { DEEPEST_WRAPPER = 3 };
  for (int depth = 0; depth < DEEPEST_WRAPPER && collector->new_wrappers.count; depth++) {
    Map wrappers = collector->new_wrappers, done = {0};
    collector->new_wrappers = (Map){0};
    EACH (call, collector->pass->facts->calls) {
      const CXCursor *body = map_get(&wrappers, POINTER_KEY(call.callee))
                                 ? map_get(&collector->bodies, POINTER_KEY(call.caller))
                                 : NULL;
      if (body && map_add(&collector->pass->scratch, &done, POINTER_KEY(body->data[0])))
        bind_calls_in(collector, *body, &wrappers);
    }
  }
}
