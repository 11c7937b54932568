#include "base/strings.h"
#include "protocol/report/memory.h"
#include "protocol/report/places.h"
#include "protocol/report/terminal.h"

#include <inttypes.h>

enum { MAP_WIDTH = 16, MAP_BYTES = 512, VIEW_WIDTH = 2 * MAP_WIDTH + 4 };

/* Each outermost member has a letter, the same in every view. */
static char letter_for(Arena *arena, Strings *legend, Map *letters, const LayoutRow *row) {
  static const char alphabet[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  const char *letter = map_get(letters, row->key);
  if (!letter) {
    map_put(arena, letters, row->key, letter = &alphabet[legend->count % (sizeof alphabet - 1)]);
    PUSH(arena, *legend, arena_printf(arena, "%c %s", *letter, *row->name ? row->name : row->label));
  }
  return *letter;
}

static const char *paint_bytes(Arena *arena, const Layout *layout, Strings *legend, Map *letters) {
  int64_t size = layout->type->size < MAP_BYTES ? layout->type->size : MAP_BYTES;
  char *cells = memset(arena_alloc(arena, MAP_BYTES + 1), ' ', MAP_BYTES);
  memset(cells, '.', size > 0 ? (size_t)size : 0);
  EACH_REF (row, layout->rows) {
    bool is_padding = row->kind == ROW_PADDING;
    if (row->bit_offset == UNKNOWN || row->bit_size == UNKNOWN || (row->depth && !is_padding))
      continue;
    char cell = is_padding ? (char)'.' : letter_for(arena, legend, letters, row);
    int64_t end = (row->bit_offset + row->bit_size + (is_padding ? 0 : 7)) / 8;
    for (int64_t byte = (row->bit_offset + (is_padding ? 7 : 0)) / 8; byte < end && byte < size; byte++)
      cells[byte] = cell;
  }
  /* Only an array's first element has rows. Backwards, so that inner arrays are whole before they are
   * repeated. */
  for (uint32_t i = layout->rows.count; i-- > 0;) {
    LayoutRow row = layout->rows.items[i];
    int64_t stride = row.elements ? row.bit_size / 8 / row.elements : 0, begin = row.bit_offset / 8;
    for (int64_t byte = begin + stride; byte < begin + stride * row.elements && byte < size; byte++)
      cells[byte] = cells[byte - stride];
  }
  return cells;
}

static void end_line(Buffer *text) {
  while (text->bytes[text->length - 1] == ' ')
    text->length--;
  buffer_putc(text, '\n');
}

static void put_byte_map(Buffer *text, Arena *arena, Layouts layouts) {
  Strings legend = {0}, views = {0};
  Map letters = {0};
  int64_t size = 0;
  buffer_puts(text, "        ");
  EACH_REF (layout, layouts) {
    PUSH(arena, views, paint_bytes(arena, layout, &legend, &letters));
    size = layout->type->size > size ? layout->type->size : size;
    buffer_printf(text, "%-*s", VIEW_WIDTH, layout->label);
  }
  end_line(text);
  for (int64_t start = 0; start < size && start < MAP_BYTES; start += MAP_WIDTH) {
    buffer_printf(text, "%6" PRId64 "  ", start);
    EACH (cells, views)
      for (int column = 0; column < VIEW_WIDTH / 2; column++)
        buffer_printf(text, "%c ", column < MAP_WIDTH ? cells[start + column] : ' ');
    end_line(text);
  }
  if (size > MAP_BYTES)
    buffer_printf(text, "        … %" PRId64 " more bytes\n", size - MAP_BYTES);
  PUSH(arena, legend, ". padding");
  buffer_printf(text, "        %s\n", strings_join(arena, legend, "   "));
}

const char *layout_text(Arena *arena, const Analysis *analysis, const NamedLayout *layout) {
  Buffer text = {0};
  const char *place =
      layout->span.path ? span_label(arena, analysis->sources, analysis->project->root, layout->span) : NULL;
  const char *name = layout->copy ? declaration_text(arena, layout->copy->variable) : layout->name;
  buffer_printf(&text, "%s · %s%s%s\n\n%s\n\n", name, layout_size_text(arena, layout->layouts),
                place ? " · " : "", terminal_line(arena, place ? place : ""),
                layout_table(arena, layout->layouts, (TableOptions){0}));
  put_byte_map(&text, arena, layout->layouts);
  return terminal_lines(arena, buffer_finish(&text, arena));
}

static void describe_row(cJSON *item, const Analysis *analysis, const LayoutRow *row) {
  static const char *const kinds[] = {"member", "base", "padding", "vtable"};
  json_add_string(item, "kind", kinds[row->kind]);
  json_add_string(item, "name", row->name);
  json_add_string(item, "label", row->label);
  cJSON_AddNumberToObject(item, "depth", row->depth);
  json_add_size(item, "offset", row->bit_offset == UNKNOWN ? UNKNOWN : row->bit_offset / 8);
  json_add_size(item, "size", row->bit_size == UNKNOWN ? UNKNOWN : (row->bit_size + 7) / 8);
  json_add_size(item, "bitOffset", row->bit_offset);
  json_add_size(item, "bitSize", row->bit_size);
  if (row->elements)
    json_add_size(item, "elements", row->elements);
  json_add_place(item, analysis->sources, analysis->project->root, row->span);
}

cJSON *layout_json(Arena *arena, const Analysis *analysis, const NamedLayout *layout) {
  cJSON *json = cJSON_CreateObject();
  json_add_string(json, "name", layout->name);
  json_add_string(json, "kind", layout->copy ? "symbol" : "type");
  json_add_place(json, analysis->sources, analysis->project->root, layout->span);
  cJSON *views = cJSON_AddArrayToObject(json, "views");
  EACH (view, layout->layouts) {
    cJSON *item = json_append_object(views);
    json_add_string(item, "label", view.label);
    cJSON_AddBoolToObject(item, "host", view.sides & SIDE_HOST);
    cJSON_AddBoolToObject(item, "device", view.sides & SIDE_DEVICE);
    json_add_size(item, "size", view.type->size);
    json_add_size(item, "alignment", view.type->alignment);
    json_add_size(item, "padding", view.padding_bits / 8);
    cJSON *rows = cJSON_AddArrayToObject(item, "members");
    EACH_REF (row, view.rows)
      describe_row(json_append_object(rows), analysis, row);
  }
  if (layout->copy && layout->copy->variable->space == SPACE_CONSTANT)
    cJSON_AddItemToObject(json, "constantMemory",
                          bank_json(analysis, constant_bank(arena, layout->program, layout->copy->module)));
  return json;
}
