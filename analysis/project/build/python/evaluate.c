#include "analysis/project/build/python/evaluate.h"

#include "analysis/project/build/python/library.h"
#include "analysis/project/build/python/syntax.h"
#include "base/strings.h"

typedef struct PyScope {
  Map variables;
  struct PyScope *outer;
} PyScope;

typedef struct {
  Python *python;
  PyScope *scope;
  Value *collected; /* by the comprehension that is being worked out */
  Value *returned;
  const char *jump; /* "break" or "continue" */
} Frame;

static Value *evaluate(Frame *frame, const Node *node);

static Value *part(Frame *frame, const Node *node, uint32_t index) {
  return index < node->parts.count ? evaluate(frame, node->parts.items[index])
                                   : py_string(frame->python, NULL);
}

static Value *look_up(Frame *frame, const char *name) {
  Value *value = NULL;
  for (const PyScope *scope = frame->scope; scope && !value; scope = scope->outer)
    value = map_get(&scope->variables, hash_string(name));
  return value ? value : py_foreign(frame->python, name);
}

static void assign(Frame *frame, const Node *target, Value *value) {
  Python *python = frame->python;
  if (target->kind == NODE_NAME || target->kind == NODE_KEYWORD) {
    map_put(python->arena, &frame->scope->variables, hash_string(target->text), value);
  } else if (target->kind == NODE_INDEX || target->kind == NODE_ATTRIBUTE) {
    Value *object = part(frame, target, 0);
    py_store(python, object,
             target->kind == NODE_INDEX ? part(frame, target, 1) : py_string(python, target->text), value);
  } else if (target->kind == NODE_LIST) {
    for (uint32_t i = 0; i < target->parts.count; i++)
      assign(frame, target->parts.items[i],
             i < value->items.count ? value->items.items[i] : py_string(python, UNTOLD));
  }
}

/* The node's parts from `first` on, with stars spread out. */
static PyArguments evaluate_items(Frame *frame, const Node *node, uint32_t first) {
  Python *python = frame->python;
  Value *list = py_make(python, VALUE_LIST, NULL), *keywords = py_make(python, VALUE_DICT, NULL);
  for (uint32_t i = first; i < node->parts.count; i++) {
    const Node *item = node->parts.items[i];
    Value *value =
        item->kind == NODE_STAR || item->kind == NODE_KEYWORD ? part(frame, item, 0) : evaluate(frame, item);
    if (item->kind == NODE_KEYWORD)
      py_store(python, keywords, py_string(python, item->text), value);
    else if (item->kind != NODE_STAR || py_is_untold(value))
      py_append(python, list, value);
    else if (item->text[1])
      py_call_method(python, keywords, "update", (PyArguments){{&value, 1, 0}, keywords});
    else
      py_call_method(python, list, "extend", (PyArguments){{&value, 1, 0}, keywords});
  }
  return (PyArguments){list->items, keywords};
}

static Value *call_function(Python *python, const Value *function, PyArguments arguments) {
  const Node *definition = function->definition;
  Frame frame = {.python = python, .scope = NEW(python->arena, PyScope)};
  frame.scope->outer = function->scope;
  Values rest = arguments.positional;
  for (uint32_t i = 1; i < definition->parts.count; i++) {
    const Node *parameter = definition->parts.items[i];
    Value *value = parameter->text ? py_lookup(arguments.keywords, parameter->text) : NULL;
    if (parameter->kind == NODE_STAR && parameter->text) {
      value = parameter->text[1] ? arguments.keywords : py_make(python, VALUE_LIST, NULL);
      for (; !parameter->text[1] && rest.count; rest.count--)
        py_append(python, value, *rest.items++);
      parameter = parameter->parts.items[0];
    } else if (rest.count) {
      value = *rest.items++;
      rest.count--;
    }
    assign(&frame, parameter, value ? value : part(&frame, parameter, 0));
  }
  if (reader_spend(python->reader, 1024))
    part(&frame, definition, 0);
  return frame.returned ? frame.returned : py_string(python, NULL);
}

static Value *apply(Python *python, const Value *callee, PyArguments arguments) {
  if (callee->kind == VALUE_FUNCTION)
    return call_function(python, callee, arguments);
  if (callee->kind != VALUE_FOREIGN)
    return py_string(python, UNTOLD);
  if (!is_word_in(callee->text, "map filter") || arguments.positional.count != 2)
    return py_call_foreign(python, callee->text, arguments);
  Value *results = py_make(python, VALUE_LIST, NULL);
  Values items = py_sequence(arguments.positional.items[1]);
  EACH (item, items) {
    Value *result =
        apply(python, arguments.positional.items[0], (PyArguments){{&item, 1, 0}, arguments.keywords});
    if (*callee->text == 'm' || py_is_true(result))
      py_append(python, results, *callee->text == 'm' ? result : item);
  }
  return results;
}

static Value *call(Frame *frame, const Node *node) {
  const Node *callee = node->parts.items[0];
  Value *value = callee->kind == NODE_ATTRIBUTE ? part(frame, callee, 0) : evaluate(frame, callee);
  PyArguments arguments = evaluate_items(frame, node, 1);
  frame->python->place.line = node->line;
  return callee->kind == NODE_ATTRIBUTE ? py_call_method(frame->python, value, callee->text, arguments)
                                        : apply(frame->python, value, arguments);
}

static Value *operate(Frame *frame, const Node *node) {
  Python *python = frame->python;
  Value *left = part(frame, node, 0);
  if (is_word_in(node->text, "and or"))
    return py_is_true(left) == (*node->text == 'o') ? left : part(frame, node, 1);
  if (node->parts.count == 1)
    return *node->text == 'n' ? py_number(python, !py_is_true(left))
                              : py_operate(python, node->text, py_number(python, 0), left);
  return py_operate(python, node->text, left, part(frame, node, 1));
}

static Value *run_assignment(Frame *frame, const Node *node) {
  Value *value = part(frame, node, 1), *old = node->text ? part(frame, node, 0) : NULL;
  /* += changes a list in place, for all who hold it. */
  if (old && old->kind == VALUE_LIST)
    return py_call_method(frame->python, old, "extend", (PyArguments){{&value, 1, 0}, NULL});
  value = old ? py_operate(frame->python, node->text, old, value) : value;
  assign(frame, node->parts.items[0], value);
  return value;
}

static void run_loop(Frame *frame, const Node *node) {
  Value *sequence = part(frame, node, 1);
  Values items = py_is_untold(sequence) ? (Values){&sequence, 1, 0} : py_sequence(sequence);
  for (uint32_t i = 0; i < items.count && !frame->returned && !string_equal(frame->jump, "break"); i++) {
    frame->jump = NULL;
    assign(frame, node->parts.items[0], items.items[i]);
    part(frame, node, 2);
  }
  frame->jump = NULL;
}

static Value *build_dict(Frame *frame, const Node *node) {
  PyArguments items = evaluate_items(frame, node, 0);
  for (uint32_t i = 0; i + 1 < items.positional.count; i += 2)
    py_store(frame->python, items.keywords, items.positional.items[i], items.positional.items[i + 1]);
  return items.keywords;
}

static Value *concatenate(Frame *frame, const Node *node) {
  Value *text = py_string(frame->python, "");
  for (uint32_t i = 0; i < node->parts.count; i++)
    text = py_string(frame->python, arena_printf(frame->python->arena, "%s%s", text->text,
                                                 py_text(frame->python, part(frame, node, i))));
  text->from.line = node->line;
  return text;
}

/* NULL for a statement. */
static Value *evaluate_node(Frame *frame, const Node *node) {
  Python *python = frame->python;
  Value *value;
  switch (node->kind) {
  case NODE_UNTOLD:
  case NODE_KEYWORD:
  case NODE_STAR:
    return py_string(python, UNTOLD);
  case NODE_NAME:
    return look_up(frame, node->text);
  case NODE_NUMBER:
    return py_number(python, strtod(node->text, NULL));
  case NODE_STRING:
    return py_string(python, node->text);
  case NODE_CONCATENATION:
    return concatenate(frame, node);
  case NODE_LIST:
    value = py_make(python, VALUE_LIST, NULL);
    value->items = evaluate_items(frame, node, 0).positional;
    return value;
  case NODE_DICT:
    return build_dict(frame, node);
  case NODE_ATTRIBUTE:
    return py_attribute(python, part(frame, node, 0), node->text);
  case NODE_INDEX:
    value = part(frame, node, 0);
    Values indexes = evaluate_items(frame, node, 1).positional;
    return indexes.count ? py_index(python, value, indexes) : value;
  case NODE_CALL:
    return call(frame, node);
  case NODE_OPERATOR:
    return operate(frame, node);
  case NODE_IF:
    return part(frame, node, py_is_true(part(frame, node, 0)) ? 1 : 2);
  case NODE_COMPREHENSION:
    value = py_make(python, VALUE_LIST, NULL);
    PyScope *scope = NEW(python->arena, PyScope);
    scope->outer = frame->scope;
    part(&(Frame){.python = python, .scope = scope, .collected = value}, node, 0);
    return value;
  case NODE_ASSIGN:
    return run_assignment(frame, node);
  case NODE_FUNCTION:
    value = py_make(python, VALUE_FUNCTION, NULL);
    value->definition = node;
    value->scope = frame->scope;
    return value;
  case NODE_IMPORT:
    return py_foreign(python, node->text);
  case NODE_BLOCK:
    for (uint32_t i = 0; i < node->parts.count && !frame->returned && !frame->jump; i++)
      part(frame, node, i);
    break;
  case NODE_FOR:
    run_loop(frame, node);
    break;
  case NODE_YIELD:
    py_append(python, frame->collected, part(frame, node, 0));
    break;
  case NODE_RETURN:
    frame->returned = part(frame, node, 0);
    break;
  case NODE_JUMP:
    frame->jump = node->text;
    break;
  }
  return NULL;
}

static Value *evaluate(Frame *frame, const Node *node) {
  Python *python = frame->python;
  if (!reader_descend(python->reader))
    return py_string(python, UNTOLD);
  python->place.line = node->line;
  Value *value = evaluate_node(frame, node);
  reader_ascend(python->reader);
  return value ? value : py_string(python, NULL);
}

void python_run(Python *python, const char *text) {
  evaluate(&(Frame){.python = python, .scope = NEW(python->arena, PyScope)},
           python_parse(python->reader, text));
}
