#include "analysis/source/wording.h"
#include "protocol/report/memory.h"
#include "protocol/report/places.h"
#include "protocol/report/terminal.h"

enum { BAR_WIDTH = 32 };

static SymbolSummaries chosen_symbols(Arena *arena, const Program *program, const char *name) {
  SymbolSummaries all = program_symbols(arena, program), chosen = {0};
  EACH (summary, all)
    if (!name || name_matches(summary.copy->variable->qualified_name, name))
      PUSH(arena, chosen, summary);
  return chosen;
}

static void put_line(Buffer *output, Arena *arena, int indent, const char *text) {
  buffer_printf(output, "%*s%s\n", indent, "", terminal_line(arena, text));
}

uint32_t symbols_text(Buffer *output, Arena *arena, const Analysis *analysis, const char *name) {
  Path root = analysis->project->root;
  uint32_t count = 0;
  EACH (program, analysis->programs) {
    SymbolSummaries symbols = chosen_symbols(arena, program, name);
    if (!symbols.count)
      continue;
    put_line(output, arena, 0, program_title(arena, program));
    EACH_REF (symbol, symbols) {
      put_line(output, arena, 2,
               arena_printf(arena, "%s · %s", symbol->declaration,
                            bytes_text(arena, symbol->copy->variable->type->size)));
      put_line(output, arena, 6, usage_text(arena, analysis, symbol));
    }
    Banks banks = program_banks(arena, program);
    EACH (bank, banks)
      put_line(output, arena, 2,
               arena_printf(arena, "%s %s of constant memory, %s",
                            terminal_bar(arena, bank.bytes, CONSTANT_BANK_BYTES, BAR_WIDTH),
                            bytes_text(arena, bank.bytes), bank_text(arena, root, program, bank.module)));
    buffer_putc(output, '\n');
    count += symbols.count;
  }
  return count;
}

static void add_sites(cJSON *object, const char *key, const Analysis *analysis, UsePlaces sites) {
  cJSON *array = cJSON_AddArrayToObject(object, key);
  EACH (site, sites) {
    cJSON *item = json_append_object(array);
    json_add_place(item, analysis->sources, analysis->project->root, site.span);
    json_add_string(item, "function", site.function);
  }
}

static void describe_variable(cJSON *item, const Analysis *analysis, const Variable *variable) {
  json_add_string(item, "name", variable->qualified_name);
  json_add_size(item, "size", variable->type->size);
  json_add_place(item, analysis->sources, analysis->project->root, principal_span(variable->declarations));
}

static void describe_symbol(cJSON *item, const Analysis *analysis, const SymbolSummary *symbol) {
  const Variable *variable = symbol->copy->variable;
  describe_variable(item, analysis, variable);
  json_add_string(item, "space", space_keyword(variable->space));
  json_add_string(item, "type", variable->type_name);
  json_add_size(item, "alignment", variable->alignment);
  cJSON *copies = cJSON_AddArrayToObject(item, "copies");
  EACH (copy, symbol->copies) {
    cJSON *entry = json_append_object(copies);
    json_add_string(entry, "unit", path_display(analysis->project->root, copy.copy->module->unit->path));
    cJSON_AddBoolToObject(entry, "written", copy.is_written);
    cJSON_AddBoolToObject(entry, "read", copy.is_read);
  }
  add_sites(item, "writers", analysis, symbol->writers);
  add_sites(item, "readers", analysis, symbol->readers);
}

cJSON *bank_json(const Analysis *analysis, Bank bank) {
  cJSON *json = cJSON_CreateObject();
  json_add_string(json, "program", bank.program->name);
  json_add_string(json, "unit",
                  bank.module->has_rdc ? NULL
                                       : path_display(analysis->project->root, bank.module->unit->path));
  json_add_size(json, "bytes", bank.bytes);
  json_add_size(json, "limit", CONSTANT_BANK_BYTES);
  cJSON *symbols = cJSON_AddArrayToObject(json, "symbols");
  EACH (copy, bank.copies)
    describe_variable(json_append_object(symbols), analysis, copy->variable);
  return json;
}

uint32_t symbols_json(cJSON *object, Arena *arena, const Analysis *analysis, const char *name) {
  cJSON *programs = cJSON_AddArrayToObject(object, "programs");
  uint32_t count = 0;
  EACH (program, analysis->programs) {
    SymbolSummaries symbols = chosen_symbols(arena, program, name);
    if (!symbols.count)
      continue;
    cJSON *item = json_append_object(programs);
    json_add_string(item, "name", program->name);
    cJSON *list = cJSON_AddArrayToObject(item, "symbols"),
          *bank_list = cJSON_AddArrayToObject(item, "constantMemory");
    EACH_REF (symbol, symbols)
      describe_symbol(json_append_object(list), analysis, symbol);
    Banks banks = program_banks(arena, program);
    EACH (bank, banks)
      cJSON_AddItemToArray(bank_list, bank_json(analysis, bank));
    count += symbols.count;
  }
  return count;
}
