/* The user's choices, from .cudalens.json, an editor or the command line. A zeroed Settings chooses nothing.
 */
#pragma once
#include "analysis/project/unit.h"
#include "base/error.h"

#include <cjson/cJSON.h>

#define SETTINGS_FILE ".cudalens.json"

typedef enum { SEVERITY_OFF, SEVERITY_HINT, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct {
  const char *rule;
  Severity severity;
} RuleSetting;

typedef struct {
  const char *name;
  Strings patterns; /* of its source files */
} ProgramSetting;

typedef struct {
  const char *compile_commands, *cuda_path; /* "none", or a path: absolute, or relative to the workspace */
  HostCompiler host_compiler;
  Choice rdc, companion;
  Strings include, define, exclude;
  LIST(ProgramSetting) programs;
  LIST(RuleSetting) rules; /* the last for a rule wins */
  Strings select, ignore;  /* rule names; an empty `select` selects all */
} Settings;

/* Adds what `json` says to `settings`. An unknown key or rule goes to `warnings`; a wrong value fails.
 * `origin` names the source in messages. */
bool settings_read(Arena *arena, Settings *settings, const cJSON *json, const char *origin,
                   Strings rule_names, Strings *warnings, Error *error);

/* Copies what `stronger` chooses over `settings`. Lists add up, except `select` and `programs`. */
void settings_override(Arena *arena, Settings *settings, const Settings *stronger);

const char *severity_name(Severity severity);
bool severity_parse(const char *name, Severity *severity);
