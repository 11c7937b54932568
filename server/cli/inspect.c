/* The commands that only show things. */
#include "analysis/source/wording.h"
#include "base/strings.h"
#include "protocol/report/doctor.h"
#include "protocol/report/dump.h"
#include "protocol/report/memory.h"
#include "protocol/report/places.h"
#include "server/cli/commands.h"
#include "server/engine/installation.h"

static const Analysis *analyse_here(Session *session, Error *error) {
  return session_open(session, (Strings){0}, error) && session_has_cuda(session, error) &&
                 session_has_parsed(session, error)
             ? session_analysis(session)
             : NULL;
}

static cJSON *versioned_object(void) {
  cJSON *json = cJSON_CreateObject();
  cJSON_AddNumberToObject(json, "version", 1);
  return json;
}

static int fail_on_name(Arena *arena, const Analysis *analysis, const char *name, bool counts_types,
                        Error *error) {
  Strings names = {0};
  EACH (program, analysis->programs)
    EACH (copy, program->copies)
      PUSH(arena, names, copy->variable->name);
  EACH (parsed, analysis->units)
    if (parsed->facts && counts_types)
      EACH (type, parsed->facts->types)
        if (type->span.path)
          PUSH(arena, names, type->name);
  fail_unknown(error, counts_types ? "type or symbol" : "symbol", name, names);
  return STATUS_FAILED;
}

int run_symbols(Session *session, Buffer *output, Error *error) {
  const Analysis *analysis = analyse_here(session, error);
  if (!analysis)
    return STATUS_FAILED;
  const char *name = session->options->operands.count ? session->options->operands.items[0] : NULL;
  uint32_t count;
  if (session->options->format == FORMAT_JSON) {
    cJSON *json = versioned_object();
    count = symbols_json(json, session->arena, analysis, name);
    json_finish(output, json);
  } else {
    count = symbols_text(output, session->arena, analysis, name);
  }
  if (!count && name)
    return fail_on_name(session->arena, analysis, name, false, error);
  if (!count)
    say(session->arena, "The workspace has no __constant__, __device__ or __managed__ variable.");
  return STATUS_CLEAN;
}

int run_layout(Session *session, Buffer *output, Error *error) {
  const Analysis *analysis = analyse_here(session, error);
  if (!analysis)
    return STATUS_FAILED;
  const char *name = session->options->operands.items[0];
  NamedLayouts layouts = layouts_named(session->arena, analysis, name);
  if (!layouts.count)
    return fail_on_name(session->arena, analysis, name, true, error);
  if (session->options->format == FORMAT_TEXT) {
    EACH_REF (layout, layouts)
      buffer_printf(output, "%s%s", layout == layouts.items ? "" : "\n",
                    layout_text(session->arena, analysis, layout));
    return STATUS_CLEAN;
  }
  cJSON *json = versioned_object(), *list = cJSON_AddArrayToObject(json, "layouts");
  EACH_REF (layout, layouts)
    cJSON_AddItemToArray(list, layout_json(session->arena, analysis, layout));
  json_finish(output, json);
  return STATUS_CLEAN;
}

int run_explain(Session *session, Buffer *output, Error *error) {
  Strings operands = session->options->operands;
  const Rule *chosen = operands.count ? rule_find(operands.items[0]) : NULL;
  if (operands.count && !chosen) {
    fail_unknown(error, "rule", operands.items[0], rule_names(session->arena));
    return STATUS_FAILED;
  }
  if (session->options->format == FORMAT_JSON) {
    cJSON *json = versioned_object(), *list = cJSON_AddArrayToObject(json, "rules");
    EACH (rule, all_rules) {
      if (chosen && rule != chosen)
        continue;
      cJSON *item = json_append_object(list);
      json_add_string(item, "name", rule->name);
      json_add_string(item, "severity", severity_name(rule->severity));
      json_add_string(item, "summary", rule->summary);
      json_add_string(item, "manual", rule_manual(session->arena, rule));
    }
    json_finish(output, json);
  } else if (chosen) {
    buffer_puts(output, rule_manual(session->arena, chosen));
  } else {
    EACH (rule, all_rules)
      buffer_printf(output, "%-23s %-9s%s\n", rule->name, severity_name(rule->severity), rule->summary);
  }
  return STATUS_CLEAN;
}

int run_doctor(Session *session, Buffer *output, Error *error) {
  if (!session_open(session, session->options->operands, error))
    return STATUS_FAILED;
  Checkup checkup = {session_analysis(session), libclang_version(session->arena), session->cache.folder};
  if (session->options->format == FORMAT_JSON)
    json_finish(output, doctor_json(session->arena, checkup));
  else
    buffer_puts(output,
                doctor_text(session->arena, checkup, session->paths.count ? session->paths.items[0] : NULL));
  return STATUS_CLEAN;
}

int run_dump(Session *session, Buffer *output, Error *error) {
  if (!session_open(session, session->options->operands, error) || !session_has_parsed(session, error))
    return STATUS_FAILED;
  dump_text(output, session->arena, session_analysis(session), session->paths.items[0]);
  return STATUS_CLEAN;
}
