#include "analysis/project/build/python/values.h"

#include "base/strings.h"

Value *py_make(Python *python, ValueKind kind, const char *text) {
  Value *value = NEW(python->arena, Value);
  bool is_paid = reader_spend(python->reader, sizeof *value + (text ? strlen(text) : 0));
  *value = (Value){.kind = kind, .text = text && is_paid ? text : "", .from = python->place};
  return value;
}

Value *py_string(Python *python, const char *text) {
  return py_make(python, text ? VALUE_STRING : VALUE_NONE, text);
}

Value *py_number(Python *python, double number) {
  Value *value = py_make(python, VALUE_NUMBER, NULL);
  value->number = number;
  return value;
}

void py_append(Python *python, Value *list, Value *item) {
  if (reader_spend(python->reader, 0))
    PUSH(python->arena, list->items, item);
}

Value *py_list(Python *python, Strings texts) {
  Value *list = py_make(python, VALUE_LIST, NULL);
  EACH (text, texts)
    py_append(python, list, py_string(python, text));
  return list;
}

Value *py_copy(Python *python, const Value *value) {
  Value *copy = py_make(python, value->kind, NULL);
  *copy = *value;
  copy->items = copy->keys = (Values){0};
  for (uint32_t i = 0; i < value->items.count && reader_spend(python->reader, 0); i++) {
    PUSH(python->arena, copy->items, value->items.items[i]);
    if (value->kind == VALUE_DICT)
      PUSH(python->arena, copy->keys, value->keys.items[i]);
  }
  return copy;
}

const char *py_text(Python *python, const Value *value) {
  return value->kind == VALUE_STRING   ? value->text
         : value->kind == VALUE_NUMBER ? arena_printf(python->arena, "%.15g", value->number)
         : value->kind == VALUE_NONE   ? "None"
                                       : UNTOLD;
}

bool py_is_untold(const Value *value) {
  return value->kind == VALUE_FOREIGN || (value->kind == VALUE_STRING && is_untold(value->text));
}

bool py_is_true(const Value *value) {
  return *value->text || value->number != 0 || value->items.count || value->kind == VALUE_FUNCTION;
}

Values py_sequence(const Value *value) {
  return value->kind == VALUE_DICT ? value->keys : value->items;
}

Value *py_lookup(const Value *dict, const char *key) {
  for (uint32_t i = 0; i < dict->keys.count; i++)
    if (string_equal(dict->keys.items[i]->text, key))
      return dict->items.items[i];
  return NULL;
}

void py_store(Python *python, Value *dict, Value *key, Value *value) {
  if (dict->kind != VALUE_DICT || !reader_spend(python->reader, dict->keys.count))
    return;
  key = py_string(python, py_text(python, key));
  for (uint32_t i = 0; i < dict->keys.count; i++)
    if (string_equal(dict->keys.items[i]->text, key->text)) {
      dict->items.items[i] = value;
      return;
    }
  PUSH(python->arena, dict->keys, key);
  PUSH(python->arena, dict->items, value);
}

/* An untold value is taken to be the larger: it is mostly a version. */
static int order_of(Python *python, const Value *left, const Value *right) {
  if (py_is_untold(left) || py_is_untold(right))
    return py_is_untold(left) ? 1 : -1;
  int order = left->kind != right->kind    ? 1
              : left->kind == VALUE_NUMBER ? ORDER(left->number, right->number)
                                           : strcmp(left->text, right->text);
  if (order || !reader_descend(python->reader))
    return order;
  for (uint32_t i = 0; !order && i < left->items.count && i < right->items.count; i++)
    order = order_of(python, left->items.items[i], right->items.items[i]);
  reader_ascend(python->reader);
  return order ? order : ORDER(left->items.count, right->items.count);
}

static bool contains(Python *python, const Value *whole, const Value *part) {
  Values items = py_sequence(whole);
  EACH (item, items)
    if (!order_of(python, item, part))
      return true;
  if (string_equal(whole->text, "os.environ"))
    return environment_folder(part->text) != NULL;
  return whole->kind == VALUE_STRING && part->kind == VALUE_STRING && strstr(whole->text, part->text);
}

/* "-DSIZE=%d" % size */
static const char *percent_format(Python *python, const char *format, Value *given) {
  Values values = given->kind == VALUE_LIST ? given->items : (Values){&given, 1, 0};
  Buffer text = {0};
  for (uint32_t next = 0; *format; format += *format != '\0') {
    bool is_marked = *format == '%' && format[1];
    format += is_marked;
    if (!is_marked || *format == '%') {
      buffer_putc(&text, *format);
    } else {
      format += strspn(format, "0123456789.-");
      buffer_puts(&text, next < values.count ? py_text(python, values.items[next++]) : UNTOLD);
    }
  }
  return buffer_finish(&text, python->arena);
}

static Value *calculate(Python *python, char sign, double left, double right) {
  return sign == '+' || sign == '-' ? py_number(python, sign == '+' ? left + right : left - right)
         : sign == '*'              ? py_number(python, left * right)
                                    : py_string(python, UNTOLD);
}

Value *py_operate(Python *python, const char *sign, Value *left, Value *right) {
  if (ends_with(sign, "in"))
    return py_number(python, contains(python, right, left) == (*sign == 'i'));
  if (is_word_in(sign, "== != < > <= >=")) {
    int order = order_of(python, left, right);
    return py_number(python, is_word_in(sign, order < 0 ? "< <= !=" : order ? "> >= !=" : "== <= >="));
  }
  if (left->kind == VALUE_NUMBER && right->kind == VALUE_NUMBER)
    return calculate(python, (char)(sign[1] ? 0 : *sign), left->number, right->number);
  if (*sign == '+' && (left->kind == VALUE_LIST || right->kind == VALUE_LIST)) {
    Value *sum = py_make(python, VALUE_LIST, NULL), *sides[] = {left, right};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
      Values items = sides[i]->kind == VALUE_LIST ? sides[i]->items : (Values){&sides[i], 1, 0};
      EACH (item, items)
        py_append(python, sum, item);
    }
    return sum;
  }
  const char *one = py_text(python, left), *other = py_text(python, right);
  return py_string(python, *sign == '%'   ? percent_format(python, one, right)
                           : *sign == '+' ? arena_printf(python->arena, "%s%s", one, other)
                           : *sign == '/' && path_is_absolute(other) ? other
                           : *sign == '/' ? arena_printf(python->arena, "%s/%s", one, other)
                                          : UNTOLD);
}

static size_t place_of(const Value *index, size_t length, size_t otherwise) {
  double place = index->number < 0 ? index->number + (double)length : index->number;
  return index->kind != VALUE_NUMBER ? otherwise
         : !(place > 0)              ? 0
         : place > (double)length    ? length
                                     : (size_t)place;
}

Value *py_index(Python *python, Value *object, Values indexes) {
  Value *first = indexes.items[0],
        *found = object->kind == VALUE_DICT ? py_lookup(object, py_text(python, first)) : NULL;
  if (string_equal(object->text, "os.environ") && environment_folder(first->text))
    return py_string(python, environment_folder(first->text));
  if (py_is_untold(object) || py_is_untold(first) || object->kind == VALUE_DICT)
    return found ? found : py_string(python, UNTOLD);
  size_t length = object->kind == VALUE_LIST ? object->items.count : strlen(object->text),
         from = place_of(first, length, 0);
  size_t to = indexes.count > 1 ? place_of(indexes.items[1], length, length) : from + (from < length);
  if (object->kind != VALUE_LIST)
    return py_string(python, arena_strndup(python->arena, object->text + from, to > from ? to - from : 0));
  if (indexes.count == 1)
    return from < length ? object->items.items[from] : py_string(python, UNTOLD);
  Value *slice = py_make(python, VALUE_LIST, NULL);
  for (size_t i = from; i < to; i++)
    py_append(python, slice, object->items.items[i]);
  return slice;
}
