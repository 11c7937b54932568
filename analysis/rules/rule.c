#include "analysis/rules/rule.h"

#include "base/strings.h"

#define RULE(name) extern const Rule rule_##name;
#include "rule_list.inc"
#undef RULE

static const Rule *table[] = {
#define RULE(name) &rule_##name,
#include "rule_list.inc"
#undef RULE
};

const Rules all_rules = {.items = table, .count = COUNT_OF(table)};

const Rule *rule_find(const char *name) {
  EACH (rule, all_rules)
    if (string_equal(rule->name, name))
      return rule;
  return NULL;
}

Strings rule_names(Arena *arena) {
  Strings names = {0};
  EACH (rule, all_rules)
    PUSH(arena, names, rule->name);
  return names;
}

const char *rule_manual(Arena *arena, const Rule *rule) {
  return arena_printf(arena,
                      "# %s\n\n%s\n\nSeverity: %s.\n\n%s\n\n## "
                      "Example\n\n```cuda\n%s```\n\nMended:\n\n```cuda\n%s```\n\n## Fix\n\n%s\n",
                      rule->name, rule->summary, severity_name(rule->severity), rule->details, rule->faulty,
                      rule->mended,
                      rule->fix ? rule->fix : "None is offered, since only you can tell what was meant.");
}
