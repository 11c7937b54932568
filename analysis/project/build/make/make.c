#include "analysis/project/build/make/make.h"

#include "analysis/project/build/make/text.h"
#include "analysis/project/option.h"
#include "base/file.h"
#include "base/strings.h"

enum { LONGEST_CHAIN = 2 };

static const char built_in_rules[] = "%.o: %.c\n\t$(COMPILE.c) -o $@ $<\n"
                                     "%.o: %.cc\n\t$(COMPILE.cc) -o $@ $<\n"
                                     "%.o: %.cpp\n\t$(COMPILE.cpp) -o $@ $<\n"
                                     "%: %.o\n\t$(LINK.o) $^ $(LOADLIBES) $(LDLIBS) -o $@\n"
                                     "%: %.c\n\t$(LINK.c) $^ $(LOADLIBES) $(LDLIBS) -o $@\n"
                                     "%: %.cpp\n\t$(LINK.cpp) $^ $(LOADLIBES) $(LDLIBS) -o $@\n";

/* How one target is made. */
typedef struct {
  const char *stem;
  Strings prerequisites, order_only;
  Words recipe;
} Plan;

/* The name under which a file is found, through VPATH if need be; NULL if it is not. */
static const char *locate(Makefile *makefile, const char *name) {
  MakeState *state = &makefile->state;
  Arena *arena = state->arena;
  if (reader_spend(state->reader, 512) && reader_sees(state->reader, path_join(arena, state->folder, name)))
    return name;
  const char *all = make_value(state, "VPATH");
  EACH (path, makefile->search_paths)
    if (pattern_stem(arena, path.pattern, name))
      all = arena_printf(arena, "%s %s", all, path.folders);
  Strings folders = strings_split(arena, all, " \t:");
  EACH (folder, folders) {
    const char *found = arena_printf(arena, "%s/%s", folder, name);
    if (reader_spend(state->reader, 512) &&
        reader_sees(state->reader, path_join(arena, state->folder, found)))
      return found;
  }
  return NULL;
}

static void add_names(Makefile *makefile, Strings *names, Strings written, const char *folder,
                      const char *stem) {
  MakeState *state = &makefile->state;
  EACH (text, written) {
    text = stem ? pattern_fill(state->arena, text, stem) : text;
    Strings words = make_words(state->arena, make_expand(state, text));
    EACH (word, words) {
      word = arena_printf(state->arena, "%s%s", folder, word);
      Strings paths =
          strpbrk(word, "*?[") ? reader_glob_as_written(state->reader, state->folder, word) : (Strings){0};
      EACH (path, paths)
        PUSH(state->arena, *names, path);
      if (!paths.count && reader_spend(state->reader, strlen(word)))
        PUSH(state->arena, *names, word);
    }
  }
}

static bool find_pattern_rule(Makefile *makefile, const char *target, int chain, Plan *best);

static bool can_be_had(Makefile *makefile, const char *name, int chain) {
  return map_get(&makefile->rules, hash_string(name)) || locate(makefile, name) ||
         (chain < LONGEST_CHAIN && find_pattern_rule(makefile, name, chain + 1, &(Plan){0}));
}

/* A pattern with no slash is matched against the file's name, and its folder is put back afterwards. */
static bool try_pattern(Makefile *makefile, const MakeRule *rule, const char *pattern, const char *target,
                        int chain, Plan *plan) {
  MakeState *state = &makefile->state;
  const char *name = strchr(pattern, '/') ? target : path_name(target);
  const char *stem = pattern_stem(state->arena, pattern, name);
  if (!stem || !*stem || (chain && string_equal(pattern, "%")))
    return false;
  const char *folder = arena_strndup(state->arena, target, (size_t)(name - target));
  *plan = (Plan){.stem = arena_printf(state->arena, "%s%s", folder, stem), .recipe = rule->recipe};
  if (!chain && state->scope != &state->global)
    make_bind(state, state->scope, "*", plan->stem);
  EACH_REF (written, rule->prerequisites)
    add_names(makefile, &plan->prerequisites, (Strings){written, 1, 0}, strchr(*written, '%') ? folder : "",
              stem);
  add_names(makefile, &plan->order_only, rule->order_only, "", stem);
  EACH (prerequisite, plan->prerequisites)
    if (!can_be_had(makefile, prerequisite, chain))
      return false;
  return true;
}

/* The rule with the shortest stem wins. */
static bool find_pattern_rule(Makefile *makefile, const char *target, int chain, Plan *best) {
  bool is_found = false;
  for (uint32_t i = 0; i < makefile->pattern_rules.count && reader_spend(makefile->state.reader, 0); i++) {
    const MakeRule *rule = makefile->pattern_rules.items[i];
    Plan plan;
    EACH (pattern, rule->targets)
      if (rule->recipe.count && try_pattern(makefile, rule, pattern, target, chain, &plan) &&
          (!is_found || strlen(plan.stem) < strlen(best->stem))) {
        *best = plan;
        is_found = true;
      }
  }
  return is_found;
}

static void add_rule(Makefile *makefile, Plan *plan, const MakeRule *rule, const char *target) {
  const char *stem =
      rule->static_pattern ? pattern_stem(makefile->state.arena, rule->static_pattern, target) : NULL;
  plan->stem = stem ? stem : plan->stem;
  add_names(makefile, &plan->prerequisites, rule->prerequisites, "", stem);
  add_names(makefile, &plan->order_only, rule->order_only, "", stem);
}

/* The rule that has the recipe names the first prerequisite. */
static Plan plan_for(Makefile *makefile, const char *target) {
  const MakeRules *found = map_get(&makefile->rules, hash_string(target));
  MakeRules rules = found ? *found : (MakeRules){0};
  const MakeRule *main = NULL;
  EACH (rule, rules)
    main = rule->recipe.count ? rule : main;
  Plan plan = {
      .stem = arena_strndup(makefile->state.arena, target, strlen(target) - strlen(path_extension(target)))};
  if (main) {
    plan.recipe = main->recipe;
    add_rule(makefile, &plan, main, target);
  } else if (!is_cuda_source(target) && !is_host_source(target) && !is_header(target)) {
    find_pattern_rule(makefile, target, 0, &plan);
  }
  EACH (rule, rules)
    if (rule != main)
      add_rule(makefile, &plan, rule, target);
  return plan;
}

static void bind_automatic(MakeState *state, const char *name, const char *value) {
  make_bind(state, state->scope, name, value);
  make_bind(state, state->scope, arena_printf(state->arena, "%sD", name),
            strchr(value, '/') ? path_folder(state->arena, value) : ".");
  make_bind(state, state->scope, arena_printf(state->arena, "%sF", name), path_name(value));
}

static void run_sub_make(const Shell *shell, Strings words);

static void run_recipe(Makefile *makefile, const char *target, Plan plan) {
  MakeState *state = &makefile->state;
  Arena *arena = state->arena;
  Strings names = {0};
  Map seen = {0};
  EACH (name, plan.prerequisites)
    if (map_add(arena, &seen, hash_string(name))) {
      const char *found = locate(makefile, name);
      PUSH(arena, names, found ? found : name);
    }
  bind_automatic(state, "@", target);
  bind_automatic(state, "*", plan.stem);
  bind_automatic(state, "<", names.count ? names.items[0] : "");
  for (const char *sign = "^+?"; *sign; sign++)
    make_bind(state, state->scope, arena_strndup(arena, sign, 1), strings_join(arena, names, " "));
  EACH (line, plan.recipe) {
    state->place = line.from;
    state->trail = NULL;
    const char *script = make_expand(state, line.text);
    Strings commands = strings_split(arena, replace_all(arena, script, "\\\n", " "), "\n");
    Shell shell = make_shell(state);
    shell.run_make = run_sub_make;
    EACH (command, commands)
      shell_run(shell, command + strspn(command, " \t@+-"));
  }
}

/* A target's own variables also hold while its prerequisites are made. */
static void make_target(Makefile *makefile, const char *target) {
  MakeState *state = &makefile->state;
  /* A rule may be written for a name that a program's output completes, as in app-$(shell uname). */
  bool is_known = !is_untold(target) || map_get(&makefile->rules, hash_string(target));
  if (!is_known || !map_add(state->arena, &makefile->made, hash_string(target)) ||
      !reader_spend(state->reader, makefile->assignments.count) || !reader_descend(state->reader))
    return;
  MakeScope *outer = state->scope, inherited = {.outer = outer}, own = {.outer = &inherited};
  state->scope = &own;
  bind_automatic(state, "@", target);
  for (uint32_t i = 0; i < makefile->assignments.count; i++) {
    TargetAssignment assignment = makefile->assignments.items[i];
    state->place = assignment.from;
    if (pattern_stem(state->arena, assignment.pattern, target))
      make_assign(state, &inherited, assignment.name, assignment.sign, assignment.value, assignment.strength);
  }
  Plan plan = plan_for(makefile, target);
  state->scope = &inherited;
  EACH (name, plan.order_only)
    make_target(makefile, name);
  EACH (name, plan.prerequisites)
    make_target(makefile, name);
  state->scope = &own;
  if (plan.recipe.count && reader_spend(state->reader, 2048))
    run_recipe(makefile, target, plan);
  state->scope = outer;
  reader_ascend(state->reader);
}

static void make_default_goal(Makefile *makefile) {
  const char *chosen = trimmed(makefile->state.arena, make_value(&makefile->state, ".DEFAULT_GOAL"));
  if (*chosen || makefile->targets.count)
    make_target(makefile, *chosen ? chosen : makefile->targets.items[0]);
}

static void set_on_command_line(Makefile *makefile, const char *assignment) {
  MakeState *state = &makefile->state;
  const char *name = arena_strndup(state->arena, assignment, strcspn(assignment, ":+="));
  make_assign(state, &state->global, name, "=", strchr(assignment, '=') + 1, SET_BY_COMMAND);
  strings_add(state->arena, &state->exported, name);
}

Makefile *make_start(BuildReader *reader, const char *folder) {
  Makefile *makefile = makefile_create(reader, folder);
  EACH (choice, reader->choices)
    set_on_command_line(makefile, choice);
  return makefile;
}

static void add_built_in_rules(Makefile *makefile, Provenance from) {
  uint32_t first = makefile->pattern_rules.count;
  makefile_read_text(makefile, built_in_rules, from);
  for (uint32_t i = first; i < makefile->pattern_rules.count; i++)
    makefile->pattern_rules.items[i]->recipe.items[0].from = from;
}

static void inherit(Makefile *child, MakeState *parent) {
  Strings names = parent->exports_all ? parent->names : parent->exported;
  EACH (name, names) {
    const char *value = make_value(parent, name);
    child->state.place = parent->trail ? parent->trail->written.from : parent->place;
    if (!starts_with(name, "MAKE") && *name != '.' && !is_word_in(name, "CURDIR PWD"))
      make_assign(&child->state, &child->state.global, name, "=",
                  replace_all(parent->arena, value, "$", "$$"), SET_BY_ENVIRONMENT);
    PUSH(parent->arena, child->state.exported, name);
  }
}

static void run_sub_make(const Shell *shell, Strings words) {
  Arena *arena = shell->reader->arena;
  const char *folder = shell->folder, *file = NULL;
  Strings goals = {0}, assignments = {0};
  Words arguments = words_from(arena, words, shell->from);
  for (OptionCursor cursor = {.words = arguments, .next = 1}; option_advance(&cursor);)
    if (option_take(&cursor, "--directory -C", SEPARATE | AFTER_EQUALS | GLUED))
      folder = path_join(arena, folder, cursor.value);
    else if (option_take(&cursor, "--file --makefile -f", SEPARATE | AFTER_EQUALS | GLUED))
      file = cursor.value;
    else if (*cursor.word != '-' && strchr(cursor.word, '='))
      PUSH(arena, assignments, cursor.word);
    else if (*cursor.word != '-' && cursor.word[strspn(cursor.word, "0123456789" UNTOLD)])
      PUSH(arena, goals, cursor.word);
  if (!reader_spend(shell->reader, 1 << 16) || !reader_descend(shell->reader))
    return;
  Makefile *makefile = make_start(shell->reader, folder);
  if (shell->owner)
    inherit(makefile, shell->owner);
  makefile->state.place = shell->from;
  EACH (assignment, assignments)
    set_on_command_line(makefile, assignment);
  make_bind(&makefile->state, &makefile->state.global, "MAKECMDGOALS", strings_join(arena, goals, " "));
  if (file ? makefile_read(makefile, file)
           : makefile_read(makefile, "GNUmakefile") || makefile_read(makefile, "makefile") ||
                 makefile_read(makefile, "Makefile")) {
    add_built_in_rules(makefile, shell->from);
    EACH (goal, goals)
      make_target(makefile, goal);
    if (!goals.count)
      make_default_goal(makefile);
  }
  reader_ascend(shell->reader);
}

/* First the goals that no other needs, since they may set variables for the rest. */
static void make_other_goals(Makefile *makefile) {
  MakeState *state = &makefile->state;
  Strings goals = makefile->targets;
  Map needed = {0};
  MAP_EACH (entry, &makefile->rules)
    EACH (rule, *(const MakeRules *)entry->value)
      if (!is_word_in(rule->targets.items[0], ".PHONY .SECONDARY .PRECIOUS") &&
          map_add(state->arena, &needed, POINTER_KEY(rule)))
        EACH (name, rule->prerequisites)
          map_add(state->arena, &needed, hash_string(name));
  for (int takes_needed = 0; takes_needed < 2; takes_needed++)
    EACH (goal, goals)
      if ((takes_needed || !map_get(&needed, hash_string(goal))) && !strstr(goal, "clean"))
        make_target(makefile, goal);
}

/* `make foo` builds foo.cu by a pattern rule, though no rule names it. */
static void make_unnamed_sources(Makefile *makefile) {
  MakeState *state = &makefile->state;
  Strings sources = reader_glob_as_written(state->reader, state->folder, "*.cu");
  EACH (source, sources)
    for (int wants_object = 0; wants_object < 2 && !map_get(&makefile->made, hash_string(source));
         wants_object++) {
      const char *target =
          arena_printf(state->arena, "%s%s", path_stem(state->arena, source), wants_object ? ".o" : "");
      Plan plan = {0};
      if (find_pattern_rule(makefile, target, 0, &plan) && strings_contain(plan.prerequisites, source))
        make_target(makefile, target);
    }
}

void make_everything(Makefile *makefile) {
  Build *build = &makefile->state.reader->build;
  add_built_in_rules(makefile, (Provenance){build->files.count ? build->files.items[0] : NULL, 1});
  make_default_goal(makefile);
  uint32_t by_default = build->steps.count;
  make_other_goals(makefile);
  make_unnamed_sources(makefile);
  for (uint32_t i = by_default; i < build->steps.count; i++)
    build->steps.items[i].is_optional = true;
}

void read_make(BuildReader *reader, Path file) {
  Makefile *makefile = make_start(reader, path_folder(reader->arena, file));
  makefile_read(makefile, path_name(file));
  make_everything(makefile);
}

void read_shell_script(BuildReader *reader, Path file) {
  const char *text = reader_text(reader, file);
  if (text && strstr(text, "nvcc"))
    shell_run((Shell){.reader = reader,
                      .folder = path_folder(reader->arena, file),
                      .from = {file, 1},
                      .counts_lines = true},
              text);
}
